#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace inputbus {

struct ServerOptions {
  // Empty means defaultSocketPath().
  std::string socketPath;

  // A group's name or number. Its members may connect too, and so read every key. Empty: the owner alone.
  std::string group;

  // A second socket, with a group of its own, whose clients have custom events and `stats` alone. They can
  // neither read nor post keys and touches. Empty: there is none.
  std::string limitedSocketPath;
  std::string limitedGroup;

  // The XKB layout and options that turn clients' keys into text.
  std::string layout = "us";
  std::string xkbOptions;

  // Of each socket. Each connection costs a descriptor and a lane.
  std::size_t maxConnections = 512;

  // Of one connection. Each costs time at every event that it hears.
  std::size_t maxSubscriptions = 64;

  // Bytes that may wait for one client to read them, and for all together. A client past it is disconnected.
  std::size_t maxBacklog = std::size_t{16} << 20;
  std::size_t maxTotalBacklog = std::size_t{128} << 20;

  // A subscriber that is behind and reads nothing for this long has stopped: its motion is merged. Until then
  // the clients that flood it are slowed to its pace, so raising it lets one that stops pause them for
  // longer.
  std::chrono::milliseconds stallLimit{1000};

  // How long stop() waits for a bus that dispatches nothing, and then for clients to read.
  std::chrono::milliseconds drainLimit{2000};

  // A subscriber that leaves what it was sent unread for this long swallows no touch until it reads again.
  // Raising it lets one that hangs keep the screen dead for longer.
  std::chrono::milliseconds swallowLimit{3000};

  // For `stats`, if the host drops lines of its output. It is called on the server's thread.
  std::function<std::uint64_t()> countLostLines;
};

}  // namespace inputbus
