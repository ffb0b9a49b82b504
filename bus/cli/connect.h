#pragma once

#include "bus/cli/common_options.h"
#include "bus/cli/terminal.h"
#include "inputbus/bus/service/client.h"

// What the commands that are clients of the socket share.
namespace inputbus::cli {

inline Client connectTo(const ClientOptions& options) {
  const std::chrono::duration<double> timeLimit(options.timeLimit);
  return Client(options.socketPath.empty() ? defaultSocketPath() : options.socketPath,
                std::chrono::ceil<std::chrono::milliseconds>(timeLimit));
}

// Runs `requests`, whose params the user typed. If the server finds fault with those, that is bad input.
template <class Requests>
void blamingArguments(const Requests& requests) {
  constexpr int kInvalidRequest = -32600;
  constexpr int kInvalidParams = -32602;
  try {
    requests();
  } catch (const RequestError& error) {
    if (error.getCode() == kInvalidParams || error.getCode() == kInvalidRequest) throw BadInput(error.what());
    throw;
  }
}

}  // namespace inputbus::cli
