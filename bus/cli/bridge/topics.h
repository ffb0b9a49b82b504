#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "bus/cli/bridge/bridge_options.h"

namespace inputbus::bridge {

// Any text as exactly one topic level: what MQTT reserves or forbids becomes %XX.
std::string toTopicLevel(std::string_view text);

// Which topic stands for which event, both ways. It never changes once made.
class Topics {
 public:
  // Throws std::invalid_argument for a prefix, name or filter that MQTT cannot carry.
  explicit Topics(const BridgeOptions& options);

  // PREFIX/ID, which is also the client's ID at the broker.
  const std::string& home() const { return _home; }
  std::string health() const { return _home + "/health"; }
  std::string ofEvent(std::string_view name) const { return _home + "/events/" + toTopicLevel(name); }

  std::set<std::string> filters() const;

  // The events to post for a message, each once. None for what this bridge published itself.
  std::vector<std::string> namesFor(const std::string& topic, bool isRetained) const;

 private:
  struct Rule {
    TopicRule rule;
    bool takesRetained = false;
  };

  std::string _home;
  std::vector<Rule> _rules;
};

}  // namespace inputbus::bridge
