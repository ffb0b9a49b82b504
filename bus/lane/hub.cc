#include "bus/lane/hub.h"

#include <algorithm>
#include <vector>

#include "inputbus/core/base/process_wide.h"

namespace inputbus::detail {

// Its lock is taken before a hub's own.
using ServedHubs = ReadMostly<std::vector<const Hub*>>;

void Hub::beginService() const {
  processWide<ServedHubs>().write([this](auto& hubs) { hubs.push_back(this); });
}

void Hub::endService() const {
  processWide<ServedHubs>().write([this](auto& hubs) { std::erase(hubs, this); });
}

bool Hub::isAnyDispatchThread() {
  return processWide<ServedHubs>().read(
      [](const auto& hubs) { return std::ranges::any_of(hubs, &Hub::isDispatchThread); });
}

}  // namespace inputbus::detail
