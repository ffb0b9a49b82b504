#pragma once

#include "inputbus/core/base/process_wide.h"

namespace inputbus {

class Camera;

namespace detail {

// Sets Camera::getVisitingCamera() for its scope. Null leaves it as it is.
class VisitingCamera {
 public:
  explicit VisitingCamera(Camera* camera) : _current(current()), _outer(_current) {
    if (camera != nullptr) _current = camera;
  }
  VisitingCamera(const VisitingCamera&) = delete;
  VisitingCamera& operator=(const VisitingCamera&) = delete;
  ~VisitingCamera() { _current = _outer; }

  static Camera*& current() { return perThread<Visited>().camera; }

 private:
  struct Visited {
    Camera* camera = nullptr;
  };

  Camera*& _current;
  Camera* _outer;
};

}  // namespace detail
}  // namespace inputbus
