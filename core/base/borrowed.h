#pragma once

#include <concepts>
#include <memory>

namespace inputbus {

// A parameter that takes a raw pointer or a std::shared_ptr, and no ownership.
template <class T>
class Borrowed {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Borrowed(T* pointer) : _pointer(pointer) {}
  Borrowed(std::nullptr_t) : _pointer(nullptr) {}

  template <class U>
    requires std::convertible_to<U*, T*>
  Borrowed(const std::shared_ptr<U>& handle) : _pointer(handle.get()) {}
  // NOLINTEND(google-explicit-constructor)

  T* get() const { return _pointer; }
  T* operator->() const { return _pointer; }
  explicit operator bool() const { return _pointer != nullptr; }

 private:
  T* _pointer;
};

}  // namespace inputbus
