#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "inputbus/core/events/event.h"

namespace inputbus {
class EventMouse;
class EventTouch;
}  // namespace inputbus

namespace inputbus::cli {

// The counts and sums that --summary prints. Use it from one thread at a time.
class Summary {
 public:
  void add(const Event& event);

  // Neither ends in a newline.
  std::string toJson() const;
  std::string toTable() const;

 private:
  void addTouch(const EventTouch& event);
  void addMouse(const EventMouse& event);
  std::vector<std::pair<std::string_view, std::string>> rows() const;

  std::int64_t _touchBegan = 0;
  std::int64_t _touchEnded = 0;
  std::int64_t _touchCancelled = 0;
  std::int64_t _maxTouches = 0;
  std::int64_t _keyPressed = 0;
  std::int64_t _keyRepeated = 0;
  std::int64_t _keyReleased = 0;
  std::int64_t _mouseDown = 0;
  std::int64_t _mouseUp = 0;
  double _mouseDx = 0;
  double _mouseDy = 0;
  double _wheelSteps = 0;  // In the kernel's fine steps, whose sums a double holds exactly.
  double _hwheelSteps = 0;
  std::int64_t _controllerDown = 0;
  std::int64_t _controllerUp = 0;
  std::int64_t _controllerAxis = 0;
  std::int64_t _acceleration = 0;
  std::int64_t _custom = 0;
};

}  // namespace inputbus::cli
