#pragma once

#include <string_view>

namespace inputbus {

// The names of the three life-cycle events. They pass a disabled dispatcher, and removeAllEventListeners
// spares their listeners. Going to the background cancels touches and releases keys, whoever raises it.
inline constexpr const char* EVENT_COME_TO_FOREGROUND = "event_come_to_foreground";
inline constexpr const char* EVENT_COME_TO_BACKGROUND = "event_come_to_background";
inline constexpr const char* EVENT_RENDERER_RECREATED = "event_renderer_recreated";

constexpr bool isLifeCycleEvent(std::string_view name) {
  return name == EVENT_COME_TO_FOREGROUND || name == EVENT_COME_TO_BACKGROUND ||
         name == EVENT_RENDERER_RECREATED;
}

}  // namespace inputbus
