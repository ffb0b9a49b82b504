#pragma once

#include <cstddef>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "core/channels/channel.h"
#include "inputbus/core/events/name_key.h"

namespace inputbus::detail {

// Owns the custom channels, and finds one by its name.
//
// Every event that is posted by string is looked up here, on the dispatch thread.
class NameTable {
 public:
  NameTable() = default;
  NameTable(const NameTable&) = delete;
  NameTable& operator=(const NameTable&) = delete;
  ~NameTable();

  Channel* find(std::string_view name) const {
    const NameKey key = NameKey::of(name);
    for (std::size_t i = homeOf(key); _slots[i] != nullptr; i = after(i)) {
      Entry& entry = *_slots[i];
      if (entry.key == key && (name.size() <= NameKey::kExactSize || entry.channel.getId() == name))
          [[likely]] {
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
  // All that a dispatch reads of one is in its first cache line.
  struct alignas(64) Entry {
    explicit Entry(std::string_view name)
        : key(NameKey::of(name)), channel(EventListener::Type::CUSTOM, std::string(name)) {}

    NameKey key;
    Channel channel;
  };

  std::size_t homeOf(const NameKey& key) const { return key.hash() >> _shift; }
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
