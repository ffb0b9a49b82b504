#include "core/routing/name_table.h"

#include <utility>

namespace inputbus::detail {

Channel& NameTable::insert(std::unique_ptr<Channel> channel) {
  if (2 * (_size + 1) > _slots.size()) {
    auto former = std::exchange(_slots, std::vector<Slot>(2 * _slots.size()));
    --_shift;
    for (Slot& slot : former) {
      if (slot.channel) place(std::move(slot));
    }
  }
  Channel& inserted = *channel;
  place({Key::of(inserted.getId()), std::move(channel)});
  ++_size;
  return inserted;
}

void NameTable::erase(const Channel& channel) {
  std::size_t i = homeOf(Key::of(channel.getId()));
  while (_slots[i].channel.get() != &channel) i = after(i);
  _slots[i] = {};
  --_size;
  // A search ends at an empty slot, so the rest of this run must find its place again.
  for (i = after(i); _slots[i].channel; i = after(i)) place(std::exchange(_slots[i], {}));
}

std::vector<Channel*> NameTable::getAll() const {
  std::vector<Channel*> all;
  all.reserve(_size);
  for (const Slot& slot : _slots) {
    if (slot.channel) all.push_back(slot.channel.get());
  }
  return all;
}

void NameTable::place(Slot slot) {
  std::size_t i = homeOf(slot.key);
  while (_slots[i].channel) i = after(i);
  _slots[i] = std::move(slot);
}

}  // namespace inputbus::detail
