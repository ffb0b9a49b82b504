#include "input/recording/formats.h"

namespace inputbus::recording {

std::optional<FormatSign> findFormat(std::string_view line) {
  if (const Sign sign = signOfEvemu(line); sign != Sign::None) return FormatSign{Format::Evemu, sign};
  if (line.starts_with('#')) return std::nullopt;
  if (const Sign sign = signOfEvtest(line); sign != Sign::None) return FormatSign{Format::Evtest, sign};
  if (const Sign sign = signOfGetevent(line); sign != Sign::None) return FormatSign{Format::Getevent, sign};
  if (const Sign sign = signOfLibinput(line); sign != Sign::None) return FormatSign{Format::Libinput, sign};
  return std::nullopt;
}

}  // namespace inputbus::recording
