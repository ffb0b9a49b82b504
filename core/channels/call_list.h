#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/channels/registration.h"

namespace inputbus::detail {

// A custom channel's callbacks in one array, in their order, so that a dispatch reads no listener.
//
// The array never moves under a walk: while there is one, a stale list stays stale, and the caller walks the
// order instead.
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

 private:
  bool _isFresh = false;
  std::vector<PackedCall> _calls;
  std::vector<Registration*> _registrations;
};

}  // namespace inputbus::detail
