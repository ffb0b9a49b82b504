#pragma once

#include <cstdint>
#include <string_view>

namespace inputbus {

// Why the library cancelled a touch, or made up the release of a key or button.
enum class CancelReason : std::uint8_t {
  None,
  ListenerPaused,
  ListenerDisabled,
  LeftScene,
  DispatcherDisabled,
  Stopped,        // An earlier listener stopped the event that ended it.
  Swallowed,      // An earlier claimer turned swallowing on.
  ListenerThrew,  // An earlier listener threw from the event that ended it.
  Restarted,      // The same touch ID began again.
  HandedOver,     // Another claimer took the touch.
  Requested,      // cancelAllTouches().
  Background,
  FocusLost,
  DeviceLost,     // The producer went, or called cancelInput().
  EventsDropped,  // The kernel dropped events, and the device's state cannot be read back.
  Overflow,       // Presses alone filled the device's lane.
  BusStopped,
  Missed,  // The button came up outside the node of a listener that has hit testing on.
  Palm,    // The device has found that the contact is no finger.
};

// The name in logs and JSON, such as "device_lost".
std::string_view toString(CancelReason reason);

}  // namespace inputbus
