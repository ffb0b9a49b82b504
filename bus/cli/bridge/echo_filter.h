#pragma once

#include <optional>
#include <vector>

#include "bus/cli/bridge/payloads.h"
#include "inputbus/bus/service/client.h"

namespace inputbus::bridge {

// The bridge's subscription hears what the bridge posts like any other event, and that *echo* must not go
// back out. For one thread.
class EchoFilter {
 public:
  // Posts an event whose name is subscribed to, and takes its echo from the client. Returns the other events
  // that it had to take with it.
  std::vector<Json> post(Client& client, const Json& event);

  // Whether this is the echo of a post that lost its connection before the answer. It is so only once.
  bool isLateEcho(const Json& heard);

 private:
  std::optional<Json> _unanswered;
};

}  // namespace inputbus::bridge
