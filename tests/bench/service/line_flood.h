#pragma once

#include <cstddef>
#include <functional>
#include <string>

// One load for any server that speaks in lines. The clients write ready bytes and count lines, so that the
// server is what is measured.
namespace inputbus::bench {

class LineFlood {
 public:
  static constexpr int kEvents = 1'000'000;
  static constexpr int kMostInFlight = 40'000;

  // `frame` makes the message that publishes an event, and a subscriber is sent `linesForEach` lines for it.
  LineFlood(const std::function<std::string(const std::string& event)>& frame, int linesForEach);

  // Events a second, between two blocking sockets that are ready to publish and to receive.
  double run(int publisher, int subscriber) const;

 private:
  static constexpr int kEventsInAWrite = 1000;

  std::string _bytes;  // Of one write.
  const int _linesForEach;
};

// Writes `request` to a blocking socket, and reads until `reply` has come.
void converse(int socket, const std::string& request, const std::string& reply);

}  // namespace inputbus::bench
