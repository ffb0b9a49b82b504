#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "core/routing/channel.h"

namespace inputbus::detail {

// Owns the custom channels, and finds one by its name.
//
// Dispatch by string must cost little more than a std::unordered_map look-up alone, so the look-up has to be
// cheaper than that. This one hashes and compares a name of up to 16 bytes as two words, with no call.
class NameTable {
 public:
  Channel* find(std::string_view name) const {
    const Key key = Key::of(name);
    for (std::size_t i = homeOf(key); _slots[i].channel; i = after(i)) {
      const Slot& slot = _slots[i];
      if (slot.key == key && (name.size() <= Key::kExactSize || slot.channel->getId() == name)) {
        return slot.channel.get();
      }
    }
    return nullptr;
  }

  // Its name must be new.
  Channel& insert(std::unique_ptr<Channel> channel);
  void erase(const Channel& channel);

  // In no particular order.
  std::vector<Channel*> getAll() const;

 private:
  // Tells apart any two names of up to kExactSize bytes. For a longer one, `head` is a hash.
  struct Key {
    static constexpr std::size_t kExactSize = 16;

    static Key of(std::string_view name) {
      if (name.size() > kExactSize) return ofLong(name);
      if (name.size() >= 8) return fromEnds<std::uint64_t>(name);
      if (name.size() >= 4) return fromEnds<std::uint32_t>(name);
      if (name.size() >= 2) return fromEnds<std::uint16_t>(name);
      return name.empty() ? Key{} : fromEnds<std::uint8_t>(name);
    }

    template <class Word>
    static Key fromEnds(std::string_view name) {
      Word head = 0;
      Word tail = 0;
      std::memcpy(&head, name.data(), sizeof(Word));
      std::memcpy(&tail, name.data() + name.size() - sizeof(Word), sizeof(Word));
      return {head, tail, name.size()};
    }

    static Key ofLong(std::string_view name) {
      Key key = fromEnds<std::uint64_t>(name);
      for (std::size_t at = 8; at + 8 < name.size(); at += 8) {
        key.head = mix(key.head) ^ fromEnds<std::uint64_t>({name.data() + at, 8}).head;
      }
      return key;
    }

    bool operator==(const Key&) const = default;

    std::uint64_t head = 0;
    std::uint64_t tail = 0;
    std::size_t size = 0;
  };

  struct Slot {
    Key key;
    std::unique_ptr<Channel> channel;
  };

  static std::uint64_t mix(std::uint64_t word) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    return (word ^ (word >> 32)) * kGoldenRatio;
  }

  std::size_t homeOf(const Key& key) const { return mix(mix(key.head + key.size) ^ key.tail) >> _shift; }
  std::size_t after(std::size_t index) const { return (index + 1) & (_slots.size() - 1); }
  void place(Slot slot);

  // Linear probing, in a power of two of slots that is at most half full.
  std::vector<Slot> _slots = std::vector<Slot>(16);
  int _shift = 64 - 4;
  std::size_t _size = 0;
};

}  // namespace inputbus::detail
