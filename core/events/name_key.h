#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace inputbus::detail {

// Hashes and compares a short name as two words, with no call. It tells apart any two names of up to
// kExactSize bytes. For a longer one, `head` is a hash.
struct NameKey {
  static constexpr std::size_t kExactSize = 16;

  [[gnu::always_inline]] static NameKey of(std::string_view name) {
    if (name.size() > kExactSize) return ofLong(name);
    if (name.size() >= 8) return fromEnds<std::uint64_t>(name);
    if (name.size() >= 4) return fromEnds<std::uint32_t>(name);
    if (name.size() >= 2) return fromEnds<std::uint16_t>(name);
    return name.empty() ? NameKey{} : fromEnds<std::uint8_t>(name);
  }

  // Its upper bits are the best.
  std::uint64_t hash() const { return mix(mix(head + size) ^ tail); }

  bool operator==(const NameKey&) const = default;

  std::uint64_t head = 0;
  std::uint64_t tail = 0;
  std::size_t size = 0;

 private:
  template <class Word>
  static NameKey fromEnds(std::string_view name) {
    Word first = 0;
    Word last = 0;
    std::memcpy(&first, name.data(), sizeof(Word));
    std::memcpy(&last, name.data() + name.size() - sizeof(Word), sizeof(Word));
    return {first, last, name.size()};
  }

  static NameKey ofLong(std::string_view name) {
    NameKey key = fromEnds<std::uint64_t>(name);
    for (std::size_t at = 8; at + 8 < name.size(); at += 8) {
      key.head = mix(key.head) ^ fromEnds<std::uint64_t>({name.data() + at, 8}).head;
    }
    return key;
  }

  static std::uint64_t mix(std::uint64_t word) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    return (word ^ (word >> 32)) * kGoldenRatio;
  }
};

}  // namespace inputbus::detail
