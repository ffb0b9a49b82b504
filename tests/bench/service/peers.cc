#include "tests/bench/service/peers.h"

#include <mosquitto.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <future>
#include <memory>
#include <thread>

#include "bus/service/unix_socket.h"
#include "tests/bench/service/line_flood.h"

namespace inputbus::bench {
namespace {

constexpr std::chrono::seconds kPatience{120};

struct Progress {
  int missing = 0;
  std::promise<void> subscribed;
  std::promise<void> finished;
};

struct Disconnect {
  void operator()(mosquitto* client) const {
    mosquitto_disconnect(client);
    mosquitto_loop_stop(client, false);
    mosquitto_destroy(client);
  }
};

std::unique_ptr<mosquitto, Disconnect> connectToBroker(int port, Progress& progress) {
  std::unique_ptr<mosquitto, Disconnect> client(mosquitto_new(nullptr, true, &progress));
  mosquitto_subscribe_callback_set(client.get(), [](mosquitto*, void* state, int, int, const int*) {
    static_cast<Progress*>(state)->subscribed.set_value();
  });
  mosquitto_message_callback_set(client.get(), [](mosquitto*, void* state, const mosquitto_message*) {
    auto* heard = static_cast<Progress*>(state);
    if (--heard->missing == 0) heard->finished.set_value();
  });
  retryUntil([&] { return mosquitto_connect(client.get(), "127.0.0.1", port, 60) == MOSQ_ERR_SUCCESS; },
             "Mosquitto did not start; is the mosquitto package installed?");
  mosquitto_loop_start(client.get());
  return client;
}

void await(std::promise<void>& promise, const char* what) {
  require(promise.get_future().wait_for(kPatience) == std::future_status::ready, what);
}

detail::Descriptor connectToNats(int port, const std::string& request) {
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  detail::Descriptor client(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  retryUntil(
      [&] {
        return connect(client.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
      },
      "NATS did not start; is the nats-server package installed?");
  const int on = 1;
  setsockopt(client.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
  converse(client.get(), "CONNECT {\"verbose\":false,\"pedantic\":false}\r\n" + request + "PING\r\n",
           "PONG\r\n");
  return client;
}

}  // namespace

void retryUntil(const std::function<bool()>& attempt, const char* what) {
  for (const auto start = Clock::now(); !attempt();
       std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
    require(secondsSince(start) < 20, what);
  }
}

void runEcho(const std::string& path) {
  const service::UnixSocket listener(0);
  require(listener.bind(path) == 0 && listen(listener.descriptor(), 1) == 0, "the echo cannot listen");
  const int client = accept(listener.descriptor(), nullptr, nullptr);
  std::array<char, 4096> bytes{};
  for (ssize_t count = 0; (count = read(client, bytes.data(), bytes.size())) > 0;) {
    require(write(client, bytes.data(), count) == count, "the echo cannot write");
  }
}

int findFreePort() {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof(address);
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  require(bind(probe, generic, size) == 0 && getsockname(probe, generic, &size) == 0, "no port is free");
  close(probe);
  return ntohs(address.sin_port);
}

test::Process startMosquitto(const std::string& folder, int port) {
  // With no bound on its queues it drops nothing, as the service drops nothing.
  const std::string settings = folder + "/mosquitto.conf";
  std::ofstream(settings) << "listener " << port << " 127.0.0.1\n"
                          << "allow_anonymous true\nmax_queued_messages 0\nlog_dest none\n";
  return test::Process({"/usr/sbin/mosquitto", "-c", settings});
}

double mosquittoThroughput(int port, int count) {
  Progress progress{count};
  const auto subscriber = connectToBroker(port, progress);
  const auto publisher = connectToBroker(port, progress);
  mosquitto_subscribe(subscriber.get(), nullptr, "score", 0);
  await(progress.subscribed, "Mosquitto did not answer");

  const auto start = Clock::now();
  for (int number = 0; number < count; ++number) {
    const std::string event = scoreEvent(number);
    mosquitto_publish(publisher.get(), nullptr, "score", static_cast<int>(event.size()), event.data(), 0,
                      false);
  }
  await(progress.finished, "Mosquitto lost messages");
  return count / secondsSince(start);
}

test::Process startNats(const std::string& folder, int port) {
  return test::Process({"/usr/sbin/nats-server", "--addr", "127.0.0.1", "--port", std::to_string(port),
                        "--log", folder + "/nats.log"});
}

double natsThroughput(int port) {
  const LineFlood flood(
      [](const std::string& event) {
        return "PUB score " + std::to_string(event.size()) + "\r\n" + event + "\r\n";
      },
      2);
  const detail::Descriptor subscriber = connectToNats(port, "SUB score 1\r\n");
  const detail::Descriptor publisher = connectToNats(port, "");
  return flood.run(publisher.get(), subscriber.get());
}

}  // namespace inputbus::bench
