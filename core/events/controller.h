#pragma once

#include <string>
#include <unordered_map>
#include <utility>

#include "inputbus/core/events/hide_key_macros.inc"

namespace inputbus {

// A game controller and the state of its keys. Use it on the dispatch thread. A producer's controller keeps
// its address from onConnected until onDisconnected returns.
class Controller {
 public:
  // A button or an axis with no name here keeps Linux's code: as it is for a button, and added to
  // kOtherAxis for an axis.
  enum Key {
    KEY_NONE = 0,
    JOYSTICK_LEFT_X = 1000,
    JOYSTICK_LEFT_Y,
    JOYSTICK_RIGHT_X,
    JOYSTICK_RIGHT_Y,
    BUTTON_A,
    BUTTON_B,
    BUTTON_C,
    BUTTON_X,
    BUTTON_Y,
    BUTTON_Z,
    BUTTON_DPAD_UP,
    BUTTON_DPAD_DOWN,
    BUTTON_DPAD_LEFT,
    BUTTON_DPAD_RIGHT,
    BUTTON_DPAD_CENTER,
    BUTTON_LEFT_SHOULDER,
    BUTTON_RIGHT_SHOULDER,
    AXIS_LEFT_TRIGGER,
    AXIS_RIGHT_TRIGGER,
    BUTTON_LEFT_THUMBSTICK,
    BUTTON_RIGHT_THUMBSTICK,
    BUTTON_START,
    BUTTON_SELECT,
    BUTTON_PAUSE,
    KEY_MAX,
  };

  static constexpr int kOtherAxis = 2000;

  struct KeyStatus {
    bool isPressed = false;
    float value = 0;  // -1 to 1 for a stick; 0 to 1 for a trigger or a button.
    bool isAnalog = false;
  };

  Controller() = default;
  Controller(int deviceId, std::string deviceName)
      : _deviceId(deviceId), _deviceName(std::move(deviceName)) {}

  int getDeviceId() const { return _deviceId; }
  const std::string& getDeviceName() const { return _deviceName; }

  KeyStatus getKeyStatus(int code) const {
    const auto found = _keys.find(code);
    return found == _keys.end() ? KeyStatus{} : found->second;
  }
  void setKeyStatus(int code, KeyStatus status) { _keys[code] = status; }

 private:
  int _deviceId = 0;
  std::string _deviceName;
  std::unordered_map<int, KeyStatus> _keys;
};

}  // namespace inputbus

#include "inputbus/core/events/restore_key_macros.inc"
