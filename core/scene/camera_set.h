#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "core/scene/visiting_camera.h"
#include "inputbus/core/scene/camera.h"

namespace inputbus::detail {

// The visible cameras in the order of hearing. Never changes, and keeps them alive for a walk or a gesture.
using CameraList = std::vector<std::shared_ptr<Camera>>;

inline bool sees(const Camera& camera, const Node& node) {
  return (node.getCameraMask() & static_cast<unsigned short>(camera.getCameraFlag())) != 0;
}

// The list's size if none sees the node.
inline std::size_t firstCameraToSee(const CameraList& cameras, const Node& node) {
  return std::ranges::find_if(cameras, [&](const auto& camera) { return sees(*camera, node); }) -
         cameras.begin();
}

// The cameras of the running scene.
class CameraSet {
 public:
  void add(Camera& camera);
  void remove(Camera& camera);
  void onChanged() { _list.reset(); }

  const std::shared_ptr<const CameraList>& getList();

 private:
  std::vector<Camera*> _cameras;
  std::shared_ptr<const CameraList> _list;
};

}  // namespace inputbus::detail
