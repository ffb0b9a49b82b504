#include "core/routing/snapshot.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "core/scene/node_internals.h"
#include "inputbus/core/listeners/event_listener_touch.h"

namespace inputbus::detail {
namespace {

using Type = EventListener::Type;

using Areas = std::unordered_map<const Node*, Rect>;

Dump::Listener describe(const Registration& registration, const Areas& areas) {
  const auto area = areas.find(registration.node);
  const EventListener& listener = *registration.listener;
  return {.label = listener.getLabel(),
          .number = listener.getRegistrationNumber(),
          .hasNode = registration.node != nullptr,
          .nodeName = registration.node != nullptr ? registration.node->getName() : "",
          .priority = registration.priority,
          .isEnabled = listener.isEnabled(),
          .isPaused = registration.has(Registration::kPaused),
          .isHeld = registration.has(Registration::kHeld),
          .swallows = listener.getType() == Type::TOUCH_ONE_BY_ONE &&
                      static_cast<const EventListenerTouchOneByOne&>(listener).isSwallowTouches(),
          .hitTests = listener.isHitTestEnabled(),
          .boundsInView = area != areas.end() ? std::optional(area->second) : std::nullopt};
}

Dump::Channel describe(Channel& channel, const CameraList& cameras, const Areas& areas) {
  const Channel::Pin order(channel);
  std::vector<Registration*> entries = order->entries;
  const Type type = channel.getType();
  if (type == Type::TOUCH_ONE_BY_ONE || type == Type::TOUCH_ALL_AT_ONCE || type == Type::MOUSE) {
    std::ranges::stable_sort(
        entries.begin() + order->sceneBegin, entries.begin() + order->sceneEnd, {},
        [&](const Registration* entry) { return firstCameraToSee(cameras, *entry->node); });
  }
  Dump::Channel described{type, channel.getId()};
  for (const Registration* entry : entries) described.listeners.push_back(describe(*entry, areas));
  return described;
}

Dump::OpenTouch describe(const OpenTouch& touch, const PrivateNodes& hidden) {
  Dump::OpenTouch described{touch.copy.getID(), touch.getTouch().getLocationInView(),
                            touch.device != nullptr ? touch.device->name : ""};
  for (const auto* group : {&touch.claimers, &touch.viewers}) {
    for (const Member& member : *group) {
      if (member.isListening() && !hidden.contains(member.getRegistration().node))
        described.audience.push_back(member.getRegistration().listener->getLabel());
    }
  }
  return described;
}

// It also finds the areas of the nodes that have listeners.
std::vector<Dump::NamedNode> describeNamedNodes(Node& root, const CameraList& cameras, float viewHeight,
                                                Areas& areas) {
  struct Ancestor {
    const Node* node;
    Transform toWorld;
    bool isVisible;
  };
  std::vector<Ancestor> path{{root.getParent(), {}, true}};
  std::vector<Dump::NamedNode> named;
  forEachNode(root, true, [&](const Node& node) {
    while (path.back().node != node.getParent()) path.pop_back();
    path.push_back(
        {&node, path.back().toWorld * transformOf(node), path.back().isVisible && node.isVisible()});
    if (node.getName().empty() && linksOf(node).firstListener == nullptr) return;

    const std::size_t camera = firstCameraToSee(cameras, node);
    const bool isSeen = camera < cameras.size();
    const Transform worldToScreen = isSeen ? viewOf(*cameras[camera]).inverse() : Transform{};
    const Transform toView = Transform{.d = -1, .ty = viewHeight} * worldToScreen * path.back().toWorld;
    const Rect bounds = toView.boundsOf(node.getContentSize());
    const bool isVisible = isSeen && path.back().isVisible;
    if (!node.getName().empty()) named.push_back({node.getName(), bounds, isVisible});
    if (isVisible && bounds.size.width > 0 && bounds.size.height > 0) areas.emplace(&node, bounds);
  });
  return named;
}

}  // namespace

Dump takeSnapshot(Engine& engine) {
  Dump dump{engine.view.getFrameSize(), engine.view.getDesignResolutionSize()};
  const CameraList& cameras = *engine.cameras.getList();
  Areas areas;
  if (Node* root = engine.listeners.drawing.getRoot())
    dump.nodes = describeNamedNodes(*root, cameras, dump.designSize.height, areas);
  for (Channel* channel : engine.listeners.channels.getAll()) {
    if (!channel->isEmpty())
      dump.channels.push_back(describe(engine.listeners.sorted(*channel), cameras, areas));
  }
  for (const auto& touch : engine.touches.audiences.getAll()) {
    if (!touch->isOver && !touch->isPrivate)
      dump.touches.push_back(describe(*touch, engine.stack.secrecy.nodes));
  }
  return dump;
}

}  // namespace inputbus::detail
