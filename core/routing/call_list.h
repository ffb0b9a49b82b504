#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/routing/registration.h"

namespace inputbus::detail {

// A custom channel's callbacks in one array, in their order, so that a dispatch reads no listener.
//
// A small callback lives here, not in its listener, until the next pack() or its removal. So the array never
// changes under a walk: while there is one, a stale list stays stale, and the caller walks the order instead.
class CallList {
 public:
  bool isFresh() const { return _isFresh; }
  void markStale() { _isFresh = false; }

  // Makes it fresh. It must not be being walked, and no entry of `order` may be a removed one.
  void pack(std::span<Registration* const> order);

  // Of a fresh list. After the last call comes one whose word is kEnd, which saves the walk a test.
  PackedCall* getFirst() { return _calls.data(); }
  static constexpr std::uint64_t kEnd = Registration::kRemoved;

  // Not for a call whose listener has been removed.
  Registration& getRegistration(const PackedCall& call) const {
    return *_registrations[&call - _calls.data()];
  }

  // Gives the callback back to its listener, if it is in a list.
  static void unpack(Registration& registration);

  // Runs a custom listener's callback, wherever that lives.
  static void run(const Registration& registration, EventCustom& event);

  // For a call that is marked kBoxed.
  static void runBoxed(PackedCall& call, EventCustom& event) { call.inlined.get<Boxed>()(&event); }

 private:
  struct Boxed {
    void operator()(EventCustom* event) const { (*function)(event); }

    const CustomCallback::Function* function;
  };

  bool _isFresh = false;
  std::vector<PackedCall> _calls;
  std::vector<Registration*> _registrations;
};

}  // namespace inputbus::detail
