#pragma once

#include <memory>

#include "inputbus/core/scene/camera.h"

namespace inputbus {

// The root of a scene graph. It starts with one child, its default camera. Node's thread rule applies.
class Scene : public Node {
 public:
  static std::shared_ptr<Scene> create();
  Scene();

  Camera* getDefaultCamera() const { return _defaultCamera.get(); }

  // Keeps the default camera.
  void removeAllChildren() override;

 private:
  Scene* asScene() final { return this; }

  std::shared_ptr<Camera> _defaultCamera;
};

}  // namespace inputbus
