#pragma once

#include "core/routing/walk.h"

namespace inputbus::detail {

// The channel of any event but a touch or a custom one.
EventListener::Type channelTypeOf(const Event& event);

// Calls whichever of the listener's callbacks fits such an event. Returns false if that one is empty.
bool notifyListener(Walk& walk, const Registration& registration, Event& event);

}  // namespace inputbus::detail
