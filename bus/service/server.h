#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include "inputbus/bus/service/socket_path.h"

namespace inputbus {

class Bus;
class EventDispatcher;

struct ServerOptions {
  // Empty means defaultSocketPath().
  std::string socketPath;

  // A group's name or number. Its members may connect too, and so read every key. Empty: the owner alone.
  std::string group;

  // The XKB layout that turns clients' keys into text.
  std::string layout = "us";

  // Each connection costs a descriptor and a lane.
  std::size_t maxConnections = 512;

  // Of one connection. Each costs time at every event that it hears.
  std::size_t maxSubscriptions = 64;

  // Bytes that may wait for one client to read them, and for all together. A client past it is disconnected.
  std::size_t maxBacklog = std::size_t{16} << 20;
  std::size_t maxTotalBacklog = std::size_t{128} << 20;

  // A subscriber that is behind and reads nothing for this long has stopped: its motion is merged. Until then
  // clients that flood are slowed to its pace, so raising it lets a subscriber that stops pause them for
  // longer.
  std::chrono::milliseconds stallLimit{250};

  // How long stop() waits for a bus that dispatches nothing, and then for clients to read.
  std::chrono::milliseconds drainLimit{2000};
};

// Lets other processes post and listen, by the protocol of docs/protocol.md, from a thread of its own. It
// serves a started bus and one that the host pumps alike, and writes to the bus's logger.
//
// Make and destroy it on any thread, outside callbacks. The bus and its dispatcher must outlive it. Stop it
// before the bus, so that nothing that clients have sent is refused; or else on the dispatch thread.
class Server {
 public:
  // Clients can connect once it returns. Throws std::invalid_argument for options that cannot work, and
  // std::runtime_error if the socket cannot be made, a live one or another file being in the way.
  Server(Bus& bus, EventDispatcher& dispatcher, ServerOptions options = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  // Stops.
  ~Server();

  // Removes the socket, dispatches what clients have sent, cancels their touches and releases their keys,
  // sends the last replies and events, and disconnects. On the dispatch thread it pumps meanwhile. One thread
  // at a time may call it; a second call does nothing.
  void stop();

  const std::string& getSocketPath() const;

 private:
  class Loop;
  std::unique_ptr<Loop> _loop;
};

}  // namespace inputbus
