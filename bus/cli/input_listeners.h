#pragma once

#include <functional>
#include <string>

#include "inputbus/core/event_dispatcher.h"

namespace inputbus::cli {

using EventCallback = std::function<void(const Event&)>;

// Both add listeners with this name, for as long as the dispatcher lives. They come first in their channels,
// and claim and stop nothing. Touches that a one-by-one listener swallows are not heard.
void listenToInput(EventDispatcher& dispatcher, const std::string& name, const EventCallback& callback);
void listenToDevices(EventDispatcher& dispatcher, const std::string& name, const EventCallback& callback);

}  // namespace inputbus::cli
