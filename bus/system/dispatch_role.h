#pragma once

#include "inputbus/core/base/mutex.h"

namespace inputbus::detail {

// Being a bus's dispatch thread, as a capability that clang's -Wthread-safety follows. It costs nothing at
// run time, and does not tell one bus from another.
class INPUTBUS_CHECKED(capability("role")) DispatchRole {};
inline constexpr DispatchRole kDispatchRole;

// Marks a function, or state, that only the dispatch thread may use.
#define INPUTBUS_CONSUMER INPUTBUS_REQUIRES(kDispatchRole)
#define INPUTBUS_CONSUMER_STATE INPUTBUS_GUARDED_BY(kDispatchRole)

// The caller has made sure that it is the dispatch thread, or that there is none any more.
inline void assumeDispatchRole() INPUTBUS_CHECKED(assert_capability(kDispatchRole)) {}

}  // namespace inputbus::detail
