#include "inputbus/bus/lane/arena.h"

#include <algorithm>

namespace inputbus::detail {

const StoredName* Arena::storeName(std::string_view text, std::uint64_t number) {
  const NameKey key = NameKey::of(text);
  if (const StoredName* known = knownName(key); known != nullptr && known->text() == text) {
    _lastUser = number;
    return known;
  }
  const std::size_t size = sizeof(StoredName) + text.size();
  auto* stored = ::new (allocate(size, alignof(StoredName), number)) StoredName{key};
  text.copy(reinterpret_cast<char*>(stored + 1), text.size());
  if (!isNameOnHeap(text)) knownName(key) = stored;
  return stored;
}

void Arena::renew(std::size_t places) {
  _places = places;
  for (Chunk& chunk : _chunks) chunk.lastUser = _lastUser;
  _formerChunks.splice(_formerChunks.end(), _chunks);
  leaveChunk();
}

void Arena::leaveChunk() {
  _knownNames = {};
  _lastKey = kNoKey;
  _left = 0;
  if (!_chunks.empty()) _chunks.back().lastUser = _lastUser;
  _formerChunks.remove_if([this](const Chunk& chunk) { return chunk.lastUser <= _taken.get(); });
}

void Arena::nextChunk(std::size_t itemSize) {
  constexpr std::size_t kSmallestChunk = 4 * kLargestItem;
  constexpr std::size_t kLargestChunk = std::size_t{1} << 20;

  leaveChunk();
  if (_chunks.empty() || _chunks.front().lastUser > _taken.get()) {
    // Two chunks that each hold a full lane of such items never run out, so a steady stream allocates only
    // here.
    const std::size_t size = std::clamp((_places + 1) * itemSize, kSmallestChunk, kLargestChunk);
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
