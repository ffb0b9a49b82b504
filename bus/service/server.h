#pragma once

#include <memory>
#include <string>

#include "inputbus/bus/service/server_options.h"
#include "inputbus/bus/service/socket_path.h"

namespace inputbus {

class Bus;
class EventDispatcher;

// Lets other processes post and listen, by the protocol of docs/protocol.md, from a thread of its own. It
// serves a started bus and one that the host pumps alike, and writes to the bus's logger.
//
// Make and destroy it on any thread, outside callbacks. The bus and its dispatcher must outlive it. Stop it
// before the bus, so that nothing that clients have sent is refused; or else on the dispatch thread.
class Server {
 public:
  // Clients can connect once it returns. Throws std::invalid_argument for options that cannot work, and
  // std::runtime_error if a socket cannot be made, a live one or another file being in the way.
  Server(Bus& bus, EventDispatcher& dispatcher, ServerOptions options = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  // Stops.
  ~Server();

  // Removes the sockets, dispatches what clients have sent, cancels their touches and releases their keys,
  // sends the last replies and events, and disconnects. On the dispatch thread it pumps meanwhile. One thread
  // at a time may call it; a second call does nothing.
  void stop();

  const std::string& getSocketPath() const;

 private:
  class Loop;
  std::unique_ptr<Loop> _loop;
};

}  // namespace inputbus
