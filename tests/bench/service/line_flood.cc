#include "tests/bench/service/line_flood.h"

#include <sys/socket.h>

#include <atomic>
#include <future>
#include <string_view>
#include <vector>

#include "tests/bench/service/trial.h"

namespace inputbus::bench {
namespace {

constexpr std::size_t kReadSize = std::size_t{256} << 10;

void sendAll(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    require(count > 0, "a server takes no more");
    bytes.remove_prefix(count);
  }
}

// Empty if the server has closed, or has long been silent.
std::string_view receiveSome(int socket, std::vector<char>& buffer) {
  return {buffer.data(),
          static_cast<std::size_t>(std::max<ssize_t>(recv(socket, buffer.data(), buffer.size(), 0), 0))};
}

int countLines(std::string_view bytes) {
  int count = 0;
  for (std::size_t end = 0; (end = bytes.find('\n', end)) != std::string_view::npos; ++end) ++count;
  return count;
}

}  // namespace

LineFlood::LineFlood(const std::function<std::string(const std::string&)>& frame, int linesForEach)
    : _linesForEach(linesForEach) {
  for (int number = 0; number < kEventsInAWrite; ++number) _bytes += frame(scoreEvent(number));
}

double LineFlood::run(int publisher, int subscriber) const {
  std::vector<char> buffer(kReadSize);
  std::atomic<int> received = 0;
  const auto start = Clock::now();
  auto publishing = std::async(std::launch::async, [&] {
    for (int sent = kEventsInAWrite; sent <= kEvents; sent += kEventsInAWrite) {
      for (int seen = received; sent - seen > kMostInFlight; seen = received) received.wait(seen);
      sendAll(publisher, _bytes);
    }
  });
  bool isWhole = true;
  for (int lines = 0; received < kEvents; received.notify_one()) {
    const std::string_view bytes = receiveSome(subscriber, buffer);
    isWhole = !bytes.empty();
    lines += countLines(bytes);
    received = isWhole ? lines / _linesForEach : kEvents;
  }
  const double seconds = secondsSince(start);
  publishing.get();
  require(isWhole, "a server lost events");
  return kEvents / seconds;
}

void converse(int socket, const std::string& request, const std::string& reply) {
  const timeval patience{.tv_sec = 60};
  setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
  sendAll(socket, request);
  std::vector<char> buffer(4096);
  for (std::string heard; heard.find(reply) == std::string::npos;) {
    const std::string_view bytes = receiveSome(socket, buffer);
    require(!bytes.empty(), "a server does not answer");
    heard += bytes;
  }
}

}  // namespace inputbus::bench
