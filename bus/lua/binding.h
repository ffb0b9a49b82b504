#pragma once

#include <tuple>
#include <utility>

#include "bus/lua/event_objects.h"
#include "bus/lua/runtime.h"
#include "bus/lua/shared_objects.h"
#include "bus/lua/values.h"

// Makes Lua functions of C++ ones.
namespace inputbus::lua {

// Whatever may throw or dispatch goes to Lua in this form.
template <lua_CFunction Function>
int guarded(lua_State* state) {
  return Runtime::of(state).serve(state, Function);
}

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

  template <auto Member, class Self>
  static int call(lua_State* state) {
    int index = 1;
    std::tuple<Self&, std::remove_cvref_t<Parameters>...> arguments{read<Self>(state, index),
                                                                    read<Parameters>(state, ++index)...};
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
