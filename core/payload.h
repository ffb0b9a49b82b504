#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace inputbus::detail {

// What a lane needs in order to hold a payload whose type it does not know.
struct PayloadType {
  const std::type_info* info;
  std::size_t size;
  std::size_t alignment;
  void (*moveTo)(void* storage, void* object);
  void (*destroy)(void* object);
};

template <class T>
inline constexpr PayloadType kPayloadType = {
    &typeid(T), sizeof(T), alignof(T),
    [](void* storage, void* object) { ::new (storage) T(std::move(*static_cast<T*>(object))); },
    [](void* object) { std::destroy_at(static_cast<T*>(object)); }};

// A payload that somebody else owns. `type` is null when there is none.
struct PayloadRef {
  const PayloadType* type = nullptr;
  void* object = nullptr;

  template <class T>
  static PayloadRef to(T& value) {
    return {&kPayloadType<T>, std::addressof(value)};
  }

  // Null if the payload has another type. Each shared library has its own PayloadType, hence the second test.
  template <class T>
  T* get() const {
    using Plain = std::remove_cv_t<T>;
    const bool matches = type == &kPayloadType<Plain> || (type != nullptr && *type->info == typeid(Plain));
    return matches ? std::launder(static_cast<T*>(object)) : nullptr;
  }
};

// cocos2d-x's borrowed user data travels as a payload of this type.
struct UserData {
  void* pointer;
};

// The type that an argument is kept as: a C string or a char array becomes a std::string.
template <class Argument>
using StoredPayload = std::conditional_t<std::is_same_v<std::decay_t<Argument>, const char*> ||
                                             (std::is_array_v<std::remove_reference_t<Argument>> &&
                                              std::is_same_v<std::decay_t<Argument>, char*>),
                                         std::string, std::decay_t<Argument>>;

}  // namespace inputbus::detail
