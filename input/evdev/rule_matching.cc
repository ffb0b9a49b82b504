#include "input/evdev/rule_matching.h"

#include <fnmatch.h>

#include <algorithm>

#include "input/evdev/guess.h"

namespace inputbus::evdev {
namespace {

// Many devices pad their names with spaces, which nobody sees in a listing.
std::string withoutPadding(std::string text) {
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

// A name that holds brackets fits itself too.
bool fitsPattern(const std::string& pattern, const std::string& text) {
  const std::string wanted = withoutPadding(pattern);
  const std::string actual = withoutPadding(text);
  return wanted == actual || fnmatch(wanted.c_str(), actual.c_str(), 0) == 0;
}

bool fitsPort(const std::string& pattern, const std::string& port) {
  return fitsPattern(pattern, port) || fitsPattern(pattern, port.substr(0, port.rfind('/')));
}

}  // namespace

bool fitsButForPath(const DeviceMatch& match, const Description& device) {
  return (!match.name || fitsPattern(*match.name, device.name)) &&
         (!match.vendor || *match.vendor == device.identity.vendor) &&
         (!match.product || *match.product == device.identity.product) &&
         (!match.port || fitsPort(*match.port, device.identity.port)) &&
         (!match.kind || std::ranges::count(guessKinds(device), *match.kind) > 0);
}

void applyRule(const DeviceRule& rule, InputOptions& input, std::optional<DeviceKind>& treatAs) {
  const auto take = [](const auto& setting, auto& target) {
    if (setting) target = *setting;
  };
  take(rule.treatAs, treatAs);
  take(rule.rotation, input.rotation);
  take(rule.calibration, input.calibration);
  take(rule.layout, input.layout);
  take(rule.xkbOptions, input.xkbOptions);
  take(rule.role, input.role);
  take(rule.mouseAsFinger, input.mouseAsFinger);
  take(rule.isPrivate, input.isPrivate);
  take(rule.showKeys, input.showKeys);
}

std::string nameRule(const std::vector<DeviceRule>& rules, std::size_t index) {
  const std::string& origin = rules[index].origin;
  return "rule " + std::to_string(index + 1) + (origin.empty() ? "" : " (" + origin + ")");
}

decltype(DecoderOptions::adjust) adjustBy(const std::vector<DeviceRule>& rules) {
  return [&rules](const Description& device, ProducerOptions& producer, std::optional<DeviceKind>& treatAs) {
    const auto rule = std::ranges::find_if(rules, [&](const DeviceRule& each) {
      return !each.match.path && fitsButForPath(each.match, device);
    });
    if (rule == rules.end()) return true;
    applyRule(*rule, producer.input, treatAs);
    return !rule->ignore;
  };
}

}  // namespace inputbus::evdev
