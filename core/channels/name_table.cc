#include "core/channels/name_table.h"

#include <utility>

namespace inputbus::detail {

NameTable::~NameTable() {
  for (Entry* entry : _slots) {
    if (entry != nullptr) allocator().delete_object(entry);
  }
}

Channel& NameTable::insert(std::string_view name) {
  if (2 * (_size + 1) > _slots.size()) {
    const auto former = std::exchange(_slots, std::vector<Entry*>(2 * _slots.size()));
    --_shift;
    for (Entry* entry : former) {
      if (entry != nullptr) place(entry);
    }
  }
  auto* entry = allocator().new_object<Entry>(name);
  place(entry);
  ++_size;
  return entry->channel;
}

void NameTable::erase(const Channel& channel) {
  std::size_t i = homeOf(NameKey::of(channel.getId()));
  while (&_slots[i]->channel != &channel) i = after(i);
  allocator().delete_object(std::exchange(_slots[i], nullptr));
  --_size;
  // A search ends at an empty slot, so the rest of this run must find its place again.
  for (i = after(i); _slots[i] != nullptr; i = after(i)) place(std::exchange(_slots[i], nullptr));
}

std::vector<Channel*> NameTable::getAll() const {
  std::vector<Channel*> all;
  all.reserve(_size);
  for (Entry* entry : _slots) {
    if (entry != nullptr) all.push_back(&entry->channel);
  }
  return all;
}

void NameTable::place(Entry* entry) {
  std::size_t i = homeOf(entry->key);
  while (_slots[i] != nullptr) i = after(i);
  _slots[i] = entry;
}

}  // namespace inputbus::detail
