#include "bus/lane/hub.h"

#include <algorithm>
#include <vector>

#include "inputbus/core/base/process_wide.h"

namespace inputbus::detail {
namespace {

struct ServedHubs {
  std::shared_mutex mutex;  // Taken before a hub's own.
  std::vector<const Hub*> hubs;
};

}  // namespace

void Hub::beginService() const {
  auto& served = processWide<ServedHubs>();
  const std::lock_guard lock(served.mutex);
  served.hubs.push_back(this);
}

void Hub::endService() const {
  auto& served = processWide<ServedHubs>();
  const std::lock_guard lock(served.mutex);
  std::erase(served.hubs, this);
}

bool Hub::isAnyDispatchThread() {
  auto& served = processWide<ServedHubs>();
  const std::shared_lock lock(served.mutex);
  return std::ranges::any_of(served.hubs, &Hub::isDispatchThread);
}

}  // namespace inputbus::detail
