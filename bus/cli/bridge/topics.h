#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bus/cli/bridge/bridge_options.h"

namespace inputbus::bridge {

// UTF-8 with no control characters.
bool isMqttText(std::string_view text);

// Throws std::invalid_argument, which names `what`, if it is empty or too long.
void checkName(const std::string& name, const std::string& what);

// Any text as exactly one topic level: what MQTT reserves or forbids becomes %XX.
std::string toTopicLevel(std::string_view text);

// The topics that bridges publish at. It never changes once made.
class Topics {
 public:
  // Throws std::invalid_argument for a prefix or name that MQTT cannot carry.
  explicit Topics(const BridgeOptions& options);

  // PREFIX/ID.
  const std::string& home() const { return _home; }
  std::string health() const { return _home + "/health"; }
  std::string handover() const { return _home + "/bridge/handover"; }
  std::string ofEvent(std::string_view name) const { return _home + "/events/" + toTopicLevel(name); }

  // Filters, for any ID.
  std::string anyEvent() const { return _prefix + "/+/events/+"; }
  std::string anyEvent(std::string_view name) const { return _prefix + "/+/events/" + toTopicLevel(name); }

  // Where the total of the events at this topic or filter stands, and the other way round.
  std::string totalOf(const std::string& event) const;
  std::optional<std::string> eventOfTotal(const std::string& topic) const;

  // Whether this bridge published it, or bridges keep their books there. Neither is ever posted.
  bool isPassedOver(const std::string& topic) const;

 private:
  std::string replaceMiddle(const std::string& topic, std::string_view middle) const;

  std::string _prefix;
  std::string _home;
};

}  // namespace inputbus::bridge
