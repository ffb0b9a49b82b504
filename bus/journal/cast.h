#pragma once

#include <map>

#include "bus/journal/record.h"
#include "bus/journal/stand_in.h"

namespace inputbus::journal {

// A recorded producer, as far as a replay has met it.
struct Role {
  StandIn standIn;
  bool isAnnounced = false;  // Its coming raised EventDevice, so its going will.
  bool isController = false;

  // A controller that has not said that it is one connects only with its first input.
  std::optional<EventRecord> expectedConnection;

  // The ID that its producer had, between a controller's going and its device's.
  std::optional<int> closedId;
  std::size_t lastUse = 0;
};

// The stand-ins of a replay, by recorded ID. A journal does not say when a socket's client or a worker has
// gone, so those that have long been idle are let go. One thread at a time may use it.
class Cast {
 public:
  static constexpr std::size_t kMaxRoles = 4096;

  Role* find(int id);

  // Throws std::invalid_argument if too many hold input.
  Role& add(int id, Role role);
  void remove(int id) { _roles.erase(id); }
  void clear() { _roles.clear(); }
  void letGo();

 private:
  std::map<int, Role> _roles;
  std::size_t _uses = 0;
};

}  // namespace inputbus::journal
