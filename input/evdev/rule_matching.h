#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/evdev/decoder.h"
#include "input/evdev/description.h"
#include "inputbus/input/evdev/device_rule.h"

namespace inputbus::evdev {

bool fitsButForPath(const DeviceMatch& match, const Description& device);

// Overwrites what the rule sets.
void applyRule(const DeviceRule& rule, InputOptions& input, std::optional<DeviceKind>& treatAs);

// Such as "rule 2 (kiosk.yaml:12)".
std::string nameRule(const std::vector<DeviceRule>& rules, std::size_t index);

// Applies the rules to recorded devices, which have no path. It borrows them.
decltype(DecoderOptions::adjust) adjustBy(const std::vector<DeviceRule>& rules);

}  // namespace inputbus::evdev
