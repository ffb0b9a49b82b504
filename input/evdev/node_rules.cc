#include "input/evdev/node_rules.h"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

#include "input/evdev/rule_matching.h"

namespace inputbus::evdev {
namespace {

// The kernel makes such a path itself, along with the device.
bool isKernelsPath(std::string_view path) {
  constexpr std::string_view kStart = "/dev/input/event";
  return path.starts_with(kStart) && path.find_first_not_of("0123456789", kStart.size()) == path.npos;
}

}  // namespace

NodeRules::NodeRules(const std::vector<DeviceRule>& rules, const Description& device, dev_t number)
    : _rules(rules), _number(number), _hasPosition(device.hasPosition() || device.isMultiTouch()) {
  for (std::size_t index = 0; index < rules.size(); ++index) {
    if (!fitsButForPath(rules[index].match, device)) continue;
    _candidates.push_back(index);
    if (!rules[index].match.path) break;
  }
}

Verdict NodeRules::decide() {
  if (_hasPosition || (!_candidates.empty() && _rules[_candidates.front()].match.path)) {
    if (auto record = readUdevRecord(_number)) _udev = std::move(record);
    _awaitsUdev = !_udev && isUdevRunning();
  }
  Verdict verdict;
  if (_udev && _hasPosition) verdict.udevCalibration = _udev->calibration;
  for (const std::size_t index : _candidates) {
    const DeviceRule& rule = _rules[index];
    const std::optional<bool> fits = rule.match.path ? leadsHere(*rule.match.path) : true;
    if (fits.value_or(false)) {
      verdict.rule = index;
      break;
    }
    if (!fits && rule.isPrivate.value_or(false) && !verdict.privateRuleInDoubt) {
      verdict.privateRuleInDoubt = index;
    }
  }
  return verdict;
}

std::optional<bool> NodeRules::leadsHere(const std::string& path) {
  const std::string normal = std::filesystem::path(path).lexically_normal();
  struct stat status {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if ((exists && S_ISCHR(status.st_mode) && status.st_rdev == _number) ||
      (_udev && std::ranges::count(_udev->links, normal) > 0)) {
    return _lastAnswers[path] = true;
  }
  if (isKernelsPath(normal)) return false;

  // Until udev has dealt with this node, a link of udev's may be left over from the device's last visit.
  const bool mayBeUdevs = normal.starts_with("/dev/");
  if (exists && !(mayBeUdevs && _awaitsUdev)) return _lastAnswers[path] = false;
  if (const auto last = _lastAnswers.find(path); last != _lastAnswers.end()) return last->second;
  if (mayBeUdevs && _udev) return false;
  return std::nullopt;
}

}  // namespace inputbus::evdev
