#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <new>
#include <string_view>
#include <utility>

#include "inputbus/bus/lane/lane_counters.h"
#include "inputbus/core/events/name_key.h"

namespace inputbus::detail {

// A name that was posted as a string. Its characters follow it.
struct StoredName {
  NameKey key;

  std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), key.size}; }
};

// Reusable storage for what does not fit in a lane's messages: names, large payloads and touch frames.
//
// Only the lane's producer calls it. Messages are finished in order, so a chunk is free again once the last
// message that used it is; the consumer has nothing to hand back. Only large items come from the heap.
class Arena {
 public:
  // `taken` counts the messages that the consumer has finished with.
  explicit Arena(const Counter& taken) : _taken(taken) {}

  // Lets go of its chunks as they fall free, and makes the next ones for a lane of so many places.
  void renew(std::size_t places);

  // Storage for the lane's `number`th message, counting from 1.
  void* allocate(std::size_t size, std::size_t alignment, std::uint64_t number) {
    if (isOnHeap(size, alignment)) [[unlikely]] {
      return ::operator new(size, std::align_val_t{alignment});
    }
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (size > _left) [[unlikely]] {
      nextChunk(size);
    }
    _lastUser = number;
    _left -= size;
    return std::exchange(_next, _next + size);
  }

  // The same for a copy of a name. Posts of one name mostly share their copy.
  const StoredName* storeName(std::string_view text, std::uint64_t number);

  // A quick way to that shared copy, or null.
  [[gnu::always_inline]] const StoredName* findShortName(std::string_view text, std::uint64_t number) {
    if (text.size() > NameKey::kExactSize) return nullptr;
    const NameKey key = NameKey::of(text);
    if (key != _lastKey) {
      const StoredName* known = knownName(key);
      if (known == nullptr || known->key != key) [[unlikely]]
        return nullptr;
      _lastKey = key;
      _lastName = known;
    }
    _lastUser = number;
    return _lastName;
  }

  static bool isNameOnHeap(std::string_view text) {
    return isOnHeap(sizeof(StoredName) + text.size(), alignof(StoredName));
  }

  // From any thread.
  static void release(const void* storage, std::size_t size, std::size_t alignment) noexcept {
    if (isOnHeap(size, alignment)) ::operator delete(const_cast<void*>(storage), std::align_val_t{alignment});
  }

 private:
  static constexpr std::size_t kAlignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
  static constexpr std::size_t kLargestItem = 1024;  // A frame of 64 fingers.
  static constexpr int kKnownNameBits = 7;
  static constexpr NameKey kNoKey = {.size = SIZE_MAX};

  struct Chunk {
    std::unique_ptr<std::byte[]> bytes;  // NOLINT(*-avoid-c-arrays): left uninitialised, so untouched.
    std::size_t size = 0;
    std::uint64_t lastUser = 0;
  };

  static bool isOnHeap(std::size_t size, std::size_t alignment) {
    return size > kLargestItem || alignment > kAlignment;
  }
  const StoredName*& knownName(const NameKey& key) {
    return _knownNames[key.hash() >> (64 - kKnownNameBits)];
  }
  void nextChunk(std::size_t itemSize);
  void leaveChunk();

  std::byte* _next = nullptr;
  std::size_t _left = 0;
  std::uint64_t _lastUser = 0;
  NameKey _lastKey = kNoKey;  // Saves the hash while one name is posted again and again.
  const StoredName* _lastName = nullptr;
  std::array<const StoredName*, 1 << kKnownNameBits> _knownNames{};  // In the chunk that is being filled.
  std::list<Chunk> _chunks;        // Oldest first; the last is being filled.
  std::list<Chunk> _formerChunks;  // From before renew().
  std::size_t _places = 0;
  const Counter& _taken;
};

}  // namespace inputbus::detail
