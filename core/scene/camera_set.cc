#include "core/scene/camera_set.h"

#include <functional>

namespace inputbus::detail {

void CameraSet::add(Camera& camera) {
  _cameras.push_back(&camera);
  onChanged();
}

void CameraSet::remove(Camera& camera) {
  std::erase(_cameras, &camera);
  onChanged();
}

const std::shared_ptr<const CameraList>& CameraSet::getList() {
  if (_list) return _list;
  std::ranges::sort(_cameras, std::greater{}, [](const Camera* camera) {
    return std::pair(camera->getDepth(), linksOf(*camera).firstArrival);
  });
  CameraList visible;
  for (Camera* camera : _cameras) {
    if (camera->isVisible()) visible.emplace_back(camera->shared_from_this(), camera);
  }
  _list = std::make_shared<const CameraList>(std::move(visible));
  return _list;
}

}  // namespace inputbus::detail
