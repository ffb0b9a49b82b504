#include "bus/cli/bridge/topics.h"

#include <fmt/format.h>
#include <mosquitto.h>

#include <algorithm>
#include <stdexcept>

namespace inputbus::bridge {
namespace {

// The service's own limit on a name that is subscribed to.
constexpr std::size_t kMaxNameLength = 1024;

// UTF-8 with no control characters.
bool isMqttText(std::string_view text) {
  return mosquitto_validate_utf8(text.data(), static_cast<int>(text.size())) == MOSQ_ERR_SUCCESS;
}

void checkName(const std::string& name, const std::string& what) {
  if (name.empty() || name.size() > kMaxNameLength) {
    throw std::invalid_argument(what + " must have 1 to " + std::to_string(kMaxNameLength) + " bytes");
  }
}

std::string escape(std::string_view text, bool keepsNonAscii) {
  std::string level;
  for (const unsigned char byte : text) {
    const bool isReserved = std::string_view("/+#%").find(static_cast<char>(byte)) != std::string_view::npos;
    if (isReserved || byte < 0x20 || byte == 0x7f || (byte > 0x7f && !keepsNonAscii)) {
      level += fmt::format("%{:02X}", byte);
    } else {
      level += static_cast<char>(byte);
    }
  }
  return level;
}

}  // namespace

std::string toTopicLevel(std::string_view text) {
  const std::string readable = escape(text, /*keepsNonAscii=*/true);
  return isMqttText(readable) ? readable : escape(text, /*keepsNonAscii=*/false);
}

Topics::Topics(const BridgeOptions& options) {
  const std::string prefix = options.prefix.substr(0, options.prefix.find_last_not_of('/') + 1);
  checkName(prefix, "the prefix");
  checkName(options.id, "the ID");
  if (!isMqttText(prefix) || mosquitto_pub_topic_check(prefix.c_str()) != MOSQ_ERR_SUCCESS) {
    throw std::invalid_argument("the prefix \"" + prefix + "\" must be a topic, in UTF-8 and with no + or #");
  }
  _home = prefix + '/' + toTopicLevel(options.id);

  for (const std::string& name : options.published) checkName(name, "an event's name");
  for (const std::string& name : options.subscribed) {
    _rules.push_back({{prefix + "/+/events/" + toTopicLevel(name), name}});
  }
  for (const TopicRule& rule : options.topics) _rules.push_back({rule, /*takesRetained=*/true});
  for (const auto& [rule, takesRetained] : _rules) {
    checkName(rule.name, "an event's name");
    if (rule.filter.empty() || !isMqttText(rule.filter) ||
        mosquitto_sub_topic_check(rule.filter.c_str()) != MOSQ_ERR_SUCCESS) {
      throw std::invalid_argument('"' + rule.filter +
                                  "\" is no topic filter: + stands alone in its level, and # in the last");
    }
  }
}

std::set<std::string> Topics::filters() const {
  std::set<std::string> filters;
  for (const Rule& each : _rules) filters.insert(each.rule.filter);
  return filters;
}

std::vector<std::string> Topics::namesFor(const std::string& topic, bool isRetained) const {
  std::vector<std::string> names;
  if (topic == health() || topic.starts_with(ofEvent(""))) return names;
  for (const auto& [rule, takesRetained] : _rules) {
    bool matches = false;
    mosquitto_topic_matches_sub(rule.filter.c_str(), topic.c_str(), &matches);
    if (matches && (takesRetained || !isRetained) && std::ranges::count(names, rule.name) == 0) {
      names.push_back(rule.name);
    }
  }
  return names;
}

}  // namespace inputbus::bridge
