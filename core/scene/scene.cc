#include "inputbus/core/scene/scene.h"

namespace inputbus {

std::shared_ptr<Scene> Scene::create() { return std::make_shared<Scene>(); }

Scene::Scene() : _defaultCamera(Camera::create()) {
  fillView();
  addChild(_defaultCamera);
}

void Scene::removeAllChildren() { removeAllChildrenBut(_defaultCamera.get()); }

}  // namespace inputbus
