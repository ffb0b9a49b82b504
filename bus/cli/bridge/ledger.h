#pragma once

#include <map>
#include <vector>

#include "bus/cli/bridge/losses.h"
#include "bus/cli/bridge/serial.h"

namespace inputbus::bridge {

// Follows the numbers of other bridges' events, to count those that never come and to know those that come
// twice. For one thread.
//
// What was published before this bridge first listened is no loss. So until the ledger is settled, a topic
// starts at whatever number it is first seen with. From then on, a new topic or run starts at 1.
class Ledger {
 public:
  using Positions = std::multimap<std::string, Serial>;

  explicit Ledger(Losses& losses) : _losses(losses) {}

  // Returns whether it is new.
  bool takeEvent(const std::string& topic, Serial serial);

  // The broker has accepted the topic's events up to this one.
  void takeTotal(const std::string& topic, Serial serial);

  void settle() { _isSettled = true; }
  bool isSettled() const { return _isSettled; }

  bool isFull() const { return _bytes >= kMaxBytes; }
  Positions positions() const;

  // Goes on from an earlier run's positions, also for the events that came ahead of them.
  void resume(const Positions& positions, bool isComplete);

 private:
  static constexpr std::size_t kMaxBytes = std::size_t{8} << 20;  // Further topics are not followed.
  static constexpr std::size_t kMaxRuns = 4;                      // Of one topic.

  struct Stream {
    std::uint64_t run = 0;
    std::uint64_t heard = 0;      // The last event that came.
    std::uint64_t accounted = 0;  // Up to here, each has come, is counted or is skipped.
    std::uint64_t skipped = 0;    // So many are taken to be older than this bridge.
  };

  Stream* find(const std::string& topic, std::uint64_t run);
  void accountFor(const std::string& topic, Stream& stream, std::uint64_t last);
  void miss(const std::string& topic, std::uint64_t count);

  Losses& _losses;
  std::map<std::string, std::vector<Stream>> _topics;  // The run that was last seen comes last.
  std::size_t _bytes = 0;
  bool _isSettled = false;
};

}  // namespace inputbus::bridge
