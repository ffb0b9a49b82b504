#include "bus/journal/wall_time.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <charconv>
#include <ctime>

namespace inputbus::journal {

using std::chrono::microseconds;
using std::chrono::seconds;

std::string formatWallTime(WallTime time) {
  const auto whole = std::chrono::floor<seconds>(time);
  const std::time_t count = whole.time_since_epoch().count();
  return fmt::format("{:%FT%T}.{:06}Z", fmt::gmtime(count), (time - whole).count());
}

std::optional<WallTime> parseWallTime(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, 'T', ' ');
  std::tm fields{.tm_isdst = -1};
  const char* rest = strptime(spaced.c_str(), "%Y-%m-%d %H:%M", &fields);
  if (rest == nullptr) return std::nullopt;
  const std::chrono::year_month_day day(std::chrono::year(fields.tm_year + 1900),
                                        std::chrono::month(fields.tm_mon + 1),
                                        std::chrono::day(fields.tm_mday));
  const char* const end = spaced.c_str() + spaced.size();
  double second = 0;
  if (*rest == ':') {
    const auto [next, error] = std::from_chars(rest + 1, end, second, std::chars_format::fixed);
    if (error != std::errc()) return std::nullopt;
    rest = next;
  }
  std::tm zone{};
  const bool isLocal = rest == end;
  if (!day.ok() || !(second >= 0 && second < 61) || (!isLocal && strptime(rest, "%z", &zone) != end))
    return std::nullopt;
  const seconds minute(isLocal ? std::mktime(&fields) : timegm(&fields) - zone.tm_gmtoff);
  return WallTime(minute + std::chrono::round<microseconds>(std::chrono::duration<double>(second)));
}

}  // namespace inputbus::journal
