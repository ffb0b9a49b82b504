#include "inputbus/core/inspect/routing_observer.h"

namespace inputbus {

std::string_view toString(SkipReason reason) {
  switch (reason) {
    case SkipReason::None:
      return "none";
    case SkipReason::Disabled:
      return "disabled";
    case SkipReason::Paused:
      return "paused";
    case SkipReason::Held:
      return "held";
    case SkipReason::Missed:
      return "missed";
    case SkipReason::Hidden:
      return "hidden";
    case SkipReason::BehindSwallower:
      return "behind_swallower";
    case SkipReason::Stopped:
      return "stopped";
    case SkipReason::OtherCamera:
      return "other_camera";
    case SkipReason::TooManyTouches:
      return "too_many_touches";
    case SkipReason::Cancelled:
      return "cancelled";
    case SkipReason::NoCallback:
      return "no_callback";
  }
  return "unknown";
}

RoutingObserver::~RoutingObserver() {
  if (_host != nullptr) _host->remove(*this);
}

}  // namespace inputbus
