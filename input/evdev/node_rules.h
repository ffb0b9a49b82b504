#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "input/evdev/description.h"
#include "input/evdev/udev_record.h"
#include "inputbus/input/evdev/device_rule.h"

namespace inputbus::evdev {

// What the rules and udev say of a live device. Rules are given by their index.
struct Verdict {
  std::optional<std::size_t> rule;

  // An earlier rule, which would make the device private if its link should turn out to lead here.
  std::optional<std::size_t> privateRuleInDoubt;

  std::optional<std::string> udevCalibration;

  bool operator==(const Verdict&) const = default;
};

// Finds the rule of one live node. A node is there before its links and udev's record of it are, so the
// verdict can change. It borrows the rules.
class NodeRules {
 public:
  NodeRules(const std::vector<DeviceRule>& rules, const Description& device, dev_t number);

  // Looks at the links and at udev's record again.
  Verdict decide();

  // As of the last decide(): udev has yet to deal with the node, and that could change the verdict.
  bool awaitsUdev() const { return _awaitsUdev; }

 private:
  // Nothing while that cannot be known.
  std::optional<bool> leadsHere(const std::string& path);

  const std::vector<DeviceRule>& _rules;
  std::vector<std::size_t> _candidates;  // Those that fit but for their paths, up to the first with no path.
  dev_t _number;
  bool _hasPosition;
  bool _awaitsUdev = false;
  std::optional<UdevRecord> _udev;

  // A link that goes away changes nothing for the devices that stay.
  std::map<std::string, bool> _lastAnswers;
};

}  // namespace inputbus::evdev
