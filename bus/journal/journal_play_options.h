#pragma once

#include <functional>
#include <optional>
#include <string>

#include "inputbus/core/events/geometry.h"

namespace inputbus {

class JournalCheck;

struct JournalPlayOptions {
  // 1 is the recorded pace, and PlayOptions::kMaxSpeed never waits.
  double speed = 1;

  // The size of the screen to scale positions to. Without one, the view takes the recorded frame size.
  std::optional<Size> frameSize;

  // Compares each route with the recorded one. It must live until playJournal returns.
  JournalCheck* check = nullptr;

  // Hears "FILE: cause" for each kind of thing that was not played. The default is Bus::warn.
  std::function<void(const std::string&)> onWarning;
};

}  // namespace inputbus
