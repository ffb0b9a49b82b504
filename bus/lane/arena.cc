#include "inputbus/bus/lane/arena.h"

#include <algorithm>

namespace inputbus::detail {

const StoredName* Arena::storeNewName(std::string_view text, std::uint64_t number) {
  const std::size_t size = sizeof(StoredName) + text.size();
  auto* stored = ::new (allocate(size, alignof(StoredName), number)) StoredName{text.size()};
  text.copy(reinterpret_cast<char*>(stored + 1), text.size());
  if (!isOnHeap(size, alignof(StoredName))) _lastName = stored;
  return stored;
}

void Arena::nextChunk(std::size_t itemSize) {
  constexpr std::size_t kSmallestChunk = 4 * kLargestItem;
  constexpr std::size_t kLargestChunk = std::size_t{1} << 20;

  _lastName = nullptr;
  if (!_chunks.empty()) _chunks.back().lastUser = _lastUser;
  if (_chunks.empty() || _chunks.front().lastUser > _taken.get()) {
    // Two chunks that each hold a full lane of such items never run out, so a steady stream allocates only
    // here.
    const std::size_t size = std::clamp((_laneCapacity + 1) * itemSize, kSmallestChunk, kLargestChunk);
    for (int count = 0; count < 2; ++count) {
      _chunks.push_front(
          {std::make_unique_for_overwrite<std::byte[]>(size), size});  // NOLINT(*-avoid-c-arrays)
    }
  }
  _chunks.splice(_chunks.end(), _chunks, _chunks.begin());
  _next = _chunks.back().bytes.get();
  _left = _chunks.back().size;
}

}  // namespace inputbus::detail
