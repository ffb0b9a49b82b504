#pragma once

#include <span>
#include <string>

#include "inputbus/core/events/device.h"

namespace inputbus::cli {

// Such as "keyboard, mouse".
inline std::string joinKinds(std::span<const DeviceKind> kinds) {
  std::string text;
  for (const DeviceKind kind : kinds) text.append(text.empty() ? "" : ", ").append(toString(kind));
  return text;
}

}  // namespace inputbus::cli
