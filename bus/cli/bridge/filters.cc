#include "bus/cli/bridge/filters.h"

#include <fmt/format.h>
#include <mosquitto.h>

#include <string_view>
#include <vector>

namespace inputbus::bridge {
namespace {

using Levels = std::vector<std::string_view>;

Levels levelsOf(std::string_view filter) {
  Levels levels;
  for (std::size_t end = 0; end != std::string_view::npos; filter.remove_prefix(end + 1)) {
    end = filter.find('/');
    levels.push_back(filter.substr(0, end));
  }
  return levels;
}

std::string toFilter(const Levels& levels) { return fmt::to_string(fmt::join(levels, "/")); }

}  // namespace

bool matches(const std::string& filter, const std::string& topic) {
  bool result = false;
  mosquitto_topic_matches_sub(filter.c_str(), topic.c_str(), &result);
  return result;
}

std::optional<std::string> overlapOf(const std::string& left, const std::string& right) {
  if (left.starts_with('$') != right.starts_with('$')) return std::nullopt;  // No wildcard stands for $SYS.
  const Levels first = levelsOf(left);
  const Levels second = levelsOf(right);
  Levels both;
  for (std::size_t at = 0; at < first.size() || at < second.size(); ++at) {
    for (const auto& [open, other] : {std::pair(&first, &second), std::pair(&second, &first)}) {
      if (at == open->size() || (*open)[at] != "#") continue;
      both.insert(both.end(), other->begin() + static_cast<std::ptrdiff_t>(at), other->end());
      return toFilter(both);
    }
    if (at == first.size() || at == second.size()) return std::nullopt;
    if (first[at] != second[at] && first[at] != "+" && second[at] != "+") return std::nullopt;
    both.push_back(first[at] == "+" ? second[at] : first[at]);
  }
  return toFilter(both);
}

std::string coverOf(const std::string& left, const std::string& right) {
  const Levels first = levelsOf(left);
  const Levels second = levelsOf(right);
  Levels either;
  for (std::size_t at = 0; at < first.size() || at < second.size(); ++at) {
    if (at == first.size() || at == second.size() || first[at] == "#" || second[at] == "#") {
      either.emplace_back("#");
      break;
    }
    either.push_back(first[at] == second[at] ? first[at] : "+");
  }
  return toFilter(either);
}

}  // namespace inputbus::bridge
