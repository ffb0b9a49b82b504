#include "bus/service/route_catcher.h"

namespace inputbus::service {

void RouteCatcher::begin(int producer) {
  _routes[producer] = {};
  if (_explainer) return;
  _explainer.emplace(_dispatcher, [this](const Event& /*event*/, Route route) {
    const Device* current = _bus.getCurrentProducer();
    if (!route.info.isQueued || current == nullptr) return;
    if (const auto wanted = _routes.find(current->id); wanted != _routes.end())
      wanted->second = std::move(route);
  });
}

Route RouteCatcher::end(int producer) {
  auto caught = _routes.extract(producer);
  if (_routes.empty()) _explainer.reset();
  return caught ? std::move(caught.mapped()) : Route{};
}

void RouteCatcher::clear() {
  _routes.clear();
  _explainer.reset();
}

}  // namespace inputbus::service
