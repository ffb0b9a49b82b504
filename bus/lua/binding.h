#pragma once

#include <tuple>
#include <utility>

#include "bus/lua/event_objects.h"
#include "bus/lua/runtime.h"
#include "bus/lua/shared_objects.h"
#include "bus/lua/values.h"

// Makes Lua functions of C++ ones.
namespace inputbus::lua {

// A script has one director and one dispatcher, so their objects hold nothing.
struct DirectorBox {
  static constexpr const char* kName = "cc.Director";
};

struct DispatcherBox {
  static constexpr const char* kName = "cc.EventDispatcher";
};

template <>
struct Reader<Director> {
  static Director& read(lua_State* state, int index) {
    checkBox<DirectorBox>(state, index);
    return Runtime::of(state).director();
  }
};

template <>
struct Reader<EventDispatcher> {
  static EventDispatcher& read(lua_State* state, int index) {
    checkBox<DispatcherBox>(state, index);
    return Runtime::of(state).dispatcher();
  }
};

template <>
struct Reader<NameRef> {
  static NameRef read(lua_State* state, int index) { return Reader<std::string_view>::read(state, index); }
};

template <class... Values>
int results(lua_State* state, const Values&... values) {
  (push(state, values), ...);
  return sizeof...(values);
}

template <class Member>
struct Signature;

template <class Result, class Class, class... Parameters>
struct Signature<Result (Class::*)(Parameters...)> {
  using Owner = Class;

  template <class Self, int... Index>
  static std::tuple<Self&, std::remove_cvref_t<Parameters>...> readAll(lua_State* state,
                                                                       std::integer_sequence<int, Index...>) {
    return {read<Self>(state, 1), read<Parameters>(state, Index + 2)...};
  }

  template <auto Member, class Self>
  static int call(lua_State* state) {
    auto arguments = readAll<Self>(state, std::make_integer_sequence<int, sizeof...(Parameters)>());
    if constexpr (std::is_void_v<Result>) {
      std::apply(Member, std::move(arguments));
      return 0;
    } else {
      return results(state, std::apply(Member, std::move(arguments)));
    }
  }
};

template <class Result, class Class, class... Parameters>
struct Signature<Result (Class::*)(Parameters...) const> : Signature<Result (Class::*)(Parameters...)> {};

// A member function with the same arguments and result. `Self` is the class that it is called on.
template <auto Member, class Self = typename Signature<decltype(Member)>::Owner>
int method(lua_State* state) {
  return guarded<Signature<decltype(Member)>::template call<Member, Self>>(state);
}

}  // namespace inputbus::lua
