#include "inputbus/core/scene/scene.h"

#include "core/routing/router.h"
#include "core/routing/transform.h"

namespace inputbus {
namespace {

void onCameraChanged(const Camera& camera) {
  if (detail::Access::links(camera).isInScene) detail::routerOf(camera)->cameras.onChanged();
}

}  // namespace

std::shared_ptr<Camera> Camera::create() { return std::make_shared<Camera>(); }

Camera::Camera() { detail::Access::links(*this).isCamera = true; }

Camera* Camera::getVisitingCamera() { return detail::VisitingCamera::current(); }

void Camera::setDepth(int depth) {
  requireDispatchThread("Camera::setDepth");
  if (std::exchange(_depth, depth) != depth) onCameraChanged(*this);
}

void Camera::setCameraFlag(CameraFlag flag) {
  requireDispatchThread("Camera::setCameraFlag");
  _flag = flag;
}

void Camera::setVisible(bool visible) {
  const bool wasVisible = isVisible();
  Node::setVisible(visible);
  if (visible != wasVisible) onCameraChanged(*this);
}

Vec2 Camera::screenToWorld(const Vec2& location) const { return detail::viewOf(*this).apply(location); }

Vec2 Camera::worldToScreen(const Vec2& worldPoint) const {
  return detail::viewOf(*this).inverse().apply(worldPoint);
}

std::shared_ptr<Scene> Scene::create() { return std::make_shared<Scene>(); }

Scene::Scene() : _defaultCamera(Camera::create()) {
  fillView();
  addChild(_defaultCamera);
}

void Scene::removeAllChildren() { removeAllChildrenBut(_defaultCamera.get()); }

}  // namespace inputbus
