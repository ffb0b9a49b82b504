#pragma once

#include "bus/service/request.h"
#include "inputbus/core/inspect/route.h"

// What a client of the limited socket may do and see. Safe on any thread.
namespace inputbus::service {

enum class Access { Full, Limited };

// Narrows the request to custom events, or makes a Refusal of it.
void limitRequest(Request& request);

// Removes the input events that listeners raised.
void limitRoute(Route& route);

}  // namespace inputbus::service
