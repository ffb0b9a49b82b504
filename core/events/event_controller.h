#pragma once

#include "inputbus/core/events/controller.h"
#include "inputbus/core/events/event.h"

namespace inputbus {

// It borrows the controller, and keeps its own copy of the key's status.
class EventController : public Event {
 public:
  enum class ControllerEventType { CONNECTION, BUTTON_STATUS_CHANGED, AXIS_STATUS_CHANGED };

  // Takes the key's status from the controller, as it is now.
  EventController(ControllerEventType type, Controller* controller, int keyCode)
      : Event(Type::GAME_CONTROLLER),
        _controllerEventType(type),
        _controller(controller),
        _keyCode(keyCode),
        _status(controller != nullptr ? controller->getKeyStatus(keyCode) : Controller::KeyStatus{}) {}

  EventController(ControllerEventType type, Controller* controller, bool isConnected)
      : Event(Type::GAME_CONTROLLER),
        _controllerEventType(type),
        _controller(controller),
        _isConnected(isConnected) {}

  ControllerEventType getControllerEventType() const { return _controllerEventType; }
  Controller* getController() const { return _controller; }
  int getKeyCode() const { return _keyCode; }
  Controller::KeyStatus getKeyStatus() const { return _status; }
  void setKeyStatus(Controller::KeyStatus status) { _status = status; }
  bool isConnected() const { return _isConnected; }

  bool isRepeat() const { return _isRepeat; }
  void setRepeat(bool repeat) { _isRepeat = repeat; }

 private:
  ControllerEventType _controllerEventType;
  Controller* _controller;
  int _keyCode = 0;
  Controller::KeyStatus _status;
  bool _isConnected = true;
  bool _isRepeat = false;
};

}  // namespace inputbus
