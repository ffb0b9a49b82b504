#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <new>
#include <string_view>
#include <utility>

#include "inputbus/bus/lane/lane_counters.h"

namespace inputbus::detail {

// A name that was posted as a string. Its characters follow it.
struct StoredName {
  std::size_t size;

  std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), size}; }
};

// Reusable storage for what does not fit in a lane's messages: names, large payloads and touch frames.
//
// Only the lane's producer calls it. Messages are finished in order, so a chunk is free again once the last
// message that used it is; the consumer has nothing to hand back. Only large items come from the heap.
class Arena {
 public:
  // `taken` counts the messages that the consumer has finished with.
  Arena(std::size_t laneCapacity, const Counter& taken) : _laneCapacity(laneCapacity), _taken(taken) {}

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

  // The same for a copy of a name. Posts of one name in a row share their copy.
  [[gnu::always_inline]] const StoredName* storeName(std::string_view text, std::uint64_t number) {
    if (_lastName == nullptr || _lastName->text() != text) return storeNewName(text, number);
    _lastUser = number;
    return _lastName;
  }

  // From any thread.
  static void release(const void* storage, std::size_t size, std::size_t alignment) noexcept {
    if (isOnHeap(size, alignment)) ::operator delete(const_cast<void*>(storage), std::align_val_t{alignment});
  }

 private:
  static constexpr std::size_t kAlignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
  static constexpr std::size_t kLargestItem = 1024;  // A frame of 64 fingers.

  struct Chunk {
    std::unique_ptr<std::byte[]>
        bytes;  // NOLINT(modernize-avoid-c-arrays): left uninitialised, so untouched.
    std::size_t size = 0;
    std::uint64_t lastUser = 0;
  };

  static bool isOnHeap(std::size_t size, std::size_t alignment) {
    return size > kLargestItem || alignment > kAlignment;
  }
  const StoredName* storeNewName(std::string_view text, std::uint64_t number);
  void nextChunk(std::size_t itemSize);

  std::byte* _next = nullptr;
  std::size_t _left = 0;
  std::uint64_t _lastUser = 0;
  const StoredName* _lastName = nullptr;  // In the chunk that is being filled.
  std::list<Chunk> _chunks;               // Oldest first; the last is being filled.
  const std::size_t _laneCapacity;
  const Counter& _taken;
};

}  // namespace inputbus::detail
