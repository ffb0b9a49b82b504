#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <string>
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
  NameTable() = default;
  NameTable(const NameTable&) = delete;
  NameTable& operator=(const NameTable&) = delete;
  ~NameTable();

  Channel* find(std::string_view name) const {
    const Key key = Key::of(name);
    for (std::size_t i = homeOf(key); _slots[i] != nullptr; i = after(i)) {
      Entry& entry = *_slots[i];
      if (entry.key == key && (name.size() <= Key::kExactSize || entry.channel.getId() == name)) [[likely]] {
        return &entry.channel;
      }
    }
    return nullptr;
  }

  // Its name must be new.
  Channel& insert(std::string_view name);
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

  // All that a dispatch reads of one is in its first cache line.
  struct alignas(64) Entry {
    explicit Entry(std::string_view name)
        : key(Key::of(name)), channel(EventListener::Type::CUSTOM, std::string(name)) {}

    Key key;
    Channel channel;
  };

  static std::uint64_t mix(std::uint64_t word) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    return (word ^ (word >> 32)) * kGoldenRatio;
  }

  std::size_t homeOf(const Key& key) const { return mix(mix(key.head + key.size) ^ key.tail) >> _shift; }
  std::size_t after(std::size_t index) const { return (index + 1) & (_slots.size() - 1); }
  void place(Entry* entry);
  std::pmr::polymorphic_allocator<> allocator() { return &_memory; }

  // Keeps the entries side by side. Among their listeners, each would lie on a page of its own.
  std::pmr::unsynchronized_pool_resource _memory;

  // Linear probing, in a power of two of slots that is at most half full.
  std::vector<Entry*> _slots = std::vector<Entry*>(16);
  int _shift = 64 - 4;
  std::size_t _size = 0;
};

}  // namespace inputbus::detail
