// The service beside NATS, Mosquitto and a bare echo. The runs are interleaved, and each ratio is the median
// of the ratios of neighbouring runs. It exits with 1 if a target is missed.

#include <mosquitto.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <future>
#include <nlohmann/json.hpp>
#include <vector>

#include "bus/service/unix_socket.h"
#include "inputbus/bus/service/client.h"
#include "inputbus/bus/service/server.h"
#include "inputbus/inputbus.h"
#include "tests/bench/service/line_flood.h"
#include "tests/bench/service/peers.h"

namespace inputbus::bench {
namespace {

using service::UnixSocket;

constexpr int kRuns = 15;
constexpr int kMessages = 100'000;
constexpr int kRoundTrips = 2000;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void runService(const std::string& path) {
  Director director;
  Bus bus(*director.getEventDispatcher());
  director.getEventDispatcher()->addCustomEventListener("ping", [](EventCustom*) {});
  const Server server(bus, *director.getEventDispatcher(), {.socketPath = path});
  bus.start();
  pause();
}

// Both ends use Client, so each event is also built, parsed and checked as a JSON value.
double serviceThroughput(const std::string& path) {
  Client subscriber(path);
  Client publisher(path);
  subscriber.call("subscribe", {{"names", {"score"}}});

  const auto start = Clock::now();
  auto publishing = std::async(std::launch::async, [&publisher] {
    nlohmann::json event = {{"type", "custom"}, {"name", "score"}, {"data", {{"points", 0}}}};
    for (int number = 0; number < kMessages; ++number) {
      event["data"]["points"] = number;
      publisher.enqueue(event);
    }
    publisher.flush();
  });
  for (int number = 0; number < kMessages; ++number) {
    const auto heard = subscriber.nextEvent(std::chrono::seconds(60));
    require(heard && heard->at("event").at("data").at("points") == number, "the service lost a message");
  }
  publishing.get();
  return kMessages / secondsSince(start);
}

double serviceLineThroughput(const std::string& path) {
  const LineFlood flood(
      [](const std::string& event) {
        return R"({"jsonrpc":"2.0","method":"post","params":{"event":)" + event + "}}\n";
      },
      1);
  const UnixSocket subscriber(0);
  const UnixSocket publisher(0);
  require(subscriber.connect(path) == 0 && publisher.connect(path) == 0, "the service has gone");
  converse(subscriber.descriptor(),
           R"({"jsonrpc":"2.0","id":1,"method":"subscribe","params":{"names":["score"]}})"
           "\n",
           "\n");
  converse(publisher.descriptor(),
           R"({"jsonrpc":"2.0","id":1,"method":"sync"})"
           "\n",
           "\n");
  return flood.run(publisher.descriptor(), subscriber.descriptor());
}

// The median, in microseconds, of writing a request and reading a line that holds `expected`.
double roundTrip(const UnixSocket& socket, std::string_view expected) {
  constexpr std::string_view kRequest =
      R"({"jsonrpc":"2.0","id":1,"method":"post","params":{"event":{"type":"custom","name":"ping","data":{"points":10}}}})"
      "\n";
  std::array<char, 4096> reply{};
  std::vector<double> times(kRoundTrips);
  for (double& time : times) {
    const auto start = Clock::now();
    require(write(socket.descriptor(), kRequest.data(), kRequest.size()) > 0, "cannot send a request");
    const ssize_t count = read(socket.descriptor(), reply.data(), reply.size());
    time = secondsSince(start) * 1e6;
    const std::string_view line(reply.data(), std::max<ssize_t>(count, 0));
    require(line.ends_with('\n') && line.find(expected) != std::string_view::npos, "a reply is wrong");
  }
  return median(times);
}

// Prints both medians, and returns the median ratio.
double compare(const char* unit, const char* peerName, const std::function<double()>& ours,
               const std::function<double()>& peer) {
  std::vector<double> ourRuns;
  std::vector<double> peerRuns;
  std::vector<double> ratios;
  for (int run = 0; run < kRuns; ++run) {
    if (run % 2 == 0) ourRuns.push_back(ours());
    peerRuns.push_back(peer());
    if (run % 2 != 0) ourRuns.push_back(ours());
    ratios.push_back(ourRuns.back() / peerRuns.back());
  }
  const auto [lowest, highest] = std::ranges::minmax(ratios);
  std::printf("  %-10s %10.1f %s\n  %-10s %10.1f %s\n", "inputbus", median(ourRuns), unit, peerName,
              median(peerRuns), unit);
  std::printf("  ratio      %10.2f (from %.2f to %.2f in %d runs)\n", median(ratios), lowest, highest, kRuns);
  return median(ratios);
}

bool meetsTargets(const std::string& folder) {
  const std::string servicePath = folder + "/service";
  const std::string echoPath = folder + "/echo";
  const int port = findFreePort();
  const test::Process server([&] { runService(servicePath); });
  const test::Process echo([&] { runEcho(echoPath); });
  const test::Process broker = startMosquitto(folder, port);
  const UnixSocket toService(0);
  const UnixSocket toEcho(0);
  retryUntil([&] { return toService.connect(servicePath) == 0; }, "the service did not start");
  retryUntil([&] { return toEcho.connect(echoPath) == 0; }, "the echo did not start");

  const int natsPort = findFreePort();
  const test::Process nats = startNats(folder, natsPort);
  std::puts("Client to subscriber, in ready bytes (target: a ratio of at least 1)");
  const double beside = compare(
      "thousand messages a second", "NATS", [&] { return serviceLineThroughput(servicePath) / 1e3; },
      [&] { return natsThroughput(natsPort) / 1e3; });
  std::puts("Client to subscriber, through client libraries (target: a ratio of at least 2)");
  const double speedUp = compare(
      "thousand messages a second", "Mosquitto", [&] { return serviceThroughput(servicePath) / 1e3; },
      [&] { return mosquittoThroughput(port, kMessages) / 1e3; });
  std::puts("An answered post (target: a ratio of at most 4)");
  const double slowDown = compare(
      "us at the median", "bare echo", [&] { return roundTrip(toService, "claimed"); },
      [&] { return roundTrip(toEcho, "ping"); });
  return beside >= 1 && speedUp >= 2 && slowDown <= 4;
}

}  // namespace
}  // namespace inputbus::bench

int main() {
  std::string folder = "/tmp/inputbus-bench-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return 2;
  mosquitto_lib_init();
  int status = 2;
  try {
    status = inputbus::bench::meetsTargets(folder) ? 0 : 1;
    std::puts(status == 0 ? "All targets are met." : "A target is missed.");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  std::filesystem::remove_all(folder);
  return status;
}
