#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <new>
#include <type_traits>
#include <utility>

namespace inputbus {

class EventCustom;

namespace detail {

// A small callable as plain bytes, so that a channel can keep those of its listeners side by side.
class InlineCall {
 public:
  static constexpr std::size_t kSize = 2 * sizeof(void*);

  // Most lambdas do: those that capture two references, pointers or numbers, and are not mutable.
  template <class Callable>
  static constexpr bool kFits =
      std::is_class_v<Callable> && std::is_trivially_copyable_v<Callable> && sizeof(Callable) <= kSize &&
      alignof(Callable) <= alignof(void*) && std::is_invocable_v<const Callable&, EventCustom*>;

  template <class Callable>
  void emplace(const Callable& callable) {
    ::new (static_cast<void*>(_state.data())) Callable(callable);
    _invoke = [](InlineCall& self, EventCustom* event) {
      static_cast<void>(std::invoke(self.get<Callable>(), event));
    };
  }

  // Only for the type that it holds.
  template <class Callable>
  Callable& get() {
    return *std::launder(reinterpret_cast<Callable*>(_state.data()));
  }

  explicit operator bool() const { return _invoke != nullptr; }
  void operator()(EventCustom* event) { _invoke(*this, event); }

 private:
  alignas(void*) std::array<std::byte, kSize> _state{};
  void (*_invoke)(InlineCall&, EventCustom*) = nullptr;
};

// A parameter that takes whatever a std::function<void(EventCustom*)> does. At most one member is set.
struct CustomCallback {
  using Function = std::function<void(EventCustom*)>;

  CustomCallback() = default;

  template <class Callable>
    requires std::convertible_to<Callable, Function>
  CustomCallback(Callable callable) {  // NOLINT(google-explicit-constructor)
    if constexpr (InlineCall::kFits<Callable>) {
      inlined.emplace(callable);
    } else {
      boxed = std::move(callable);
    }
  }

  InlineCall inlined;
  Function boxed;
};

}  // namespace detail
}  // namespace inputbus
