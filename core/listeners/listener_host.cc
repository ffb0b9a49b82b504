#include "inputbus/core/listeners/listener_host.h"

#include "inputbus/core/base/process_wide.h"

namespace inputbus::detail {

Mutex& labelMutex() {
  struct LabelMutex : Mutex {};
  return processWide<LabelMutex>();
}

}  // namespace inputbus::detail
