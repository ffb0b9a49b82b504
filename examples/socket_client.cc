// Posts to a running server from another process, and says who heard.
//
//   bazel run //examples:socket_client [-- SOCKET]

#include <inputbus/bus/service/client.h>

#include <iostream>
#include <nlohmann/json.hpp>

int main(int argc, char** argv) try {
  inputbus::Client client(argc > 1 ? argv[1] : inputbus::defaultSocketPath());

  // With no reply to wait for, events leave in batches.
  for (int percent = 0; percent <= 100; percent += 25) {
    client.enqueue({{"type", "custom"}, {"name", "progress"}, {"data", percent}});
  }

  // This returns once the event has been dispatched, and so have those before it.
  const nlohmann::json route =
      client.post({{"type", "custom"}, {"name", "score"}, {"data", {{"points", 10}}}});
  std::cout << "listeners that heard the score: " << route.size() << '\n';
  for (const nlohmann::json& step : route) std::cout << "  " << step["listener"] << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << "socket_client: " << error.what() << '\n';
  return 1;
}
