#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace inputbus::journal {

using WallTime = std::chrono::sys_time<std::chrono::microseconds>;

// Such as 2026-12-25T09:30:00.250000Z.
std::string formatWallTime(WallTime time);

// The same form. A space may stand for the T, and the seconds or their fraction may be left out. In place of
// the Z there may be an offset, such as +01:00, or nothing for local time.
std::optional<WallTime> parseWallTime(std::string_view text);

}  // namespace inputbus::journal
