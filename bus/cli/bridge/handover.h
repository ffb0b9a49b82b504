#pragma once

#include <set>

#include "bus/cli/bridge/ledger.h"

namespace inputbus::bridge {

// What a run of the bridge leaves at the broker for the next one, as a retained message.
struct Handover {
  std::uint64_t run = 0;
  std::set<std::string> filters;  // Its subscriptions, which the broker keeps and cannot list.

  // The rest is written at a stop, so a run that is killed leaves it unset.
  bool hasStopped = false;
  std::uint64_t undelivered = 0;
  Ledger::Positions positions;
  bool isComplete = false;  // A topic that has no position had no events.

  std::string toText() const;
  static std::optional<Handover> fromText(std::string_view text);
};

}  // namespace inputbus::bridge
