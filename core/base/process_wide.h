#pragma once

#include <typeinfo>

// The library is static, so a program and each of its plug-ins has a copy, with variables of its own.
// Whatever must be one for the process, or for a thread, is kept through these two functions instead.
namespace inputbus::detail {

void* findOrMakeShared(const char* key, void* (*make)());

// The process's one T, for every module of this version. It is never destroyed, so static objects may use it
// as they die. T's name is the key, and its constructor must not ask for another.
template <class T>
T& processWide() {
  static T* const one = static_cast<T*>(findOrMakeShared(typeid(T).name(), []() -> void* { return new T; }));
  return *one;
}

template <class T>
struct PerThread {
  T* (*find)() = [] {
    thread_local T one;
    return &one;
  };
};

template <class T>
[[gnu::cold, gnu::noinline]] T* findForThisThread() {
  return processWide<PerThread<T>>().find();
}

// The calling thread's one T, for every module. It has no destructor, so it lasts to the thread's very end.
template <class T>
T& perThread() {
  constinit thread_local T* one = nullptr;
  if (one == nullptr) [[unlikely]]
    one = findForThisThread<T>();
  return *one;
}

}  // namespace inputbus::detail
