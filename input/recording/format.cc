#include "input/recording/format.h"

#include <boost/algorithm/string/replace.hpp>

namespace inputbus::recording {

RecordingError errorAtLine(const RecordingInput& input, const std::string& cause) {
  return {input.getName(), input.getLineNumber(), cause};
}

void checkDeviceCount(std::size_t count) {
  if (count > kMaxDevices)
    throw BadLine("there are more devices than the limit of " + std::to_string(kMaxDevices));
}

std::string_view withPlainSpaces(std::string_view line, std::string& storage) {
  constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
  if (line.find(kNoBreakSpace) == std::string_view::npos) return line;
  storage = boost::replace_all_copy(std::string(line), kNoBreakSpace, " ");
  storage.erase(storage.find_last_not_of(' ') + 1);
  return storage;
}

bool isPasteResidue(std::string_view line) {
  if (line.starts_with("^C") || line.starts_with("```") || line == "$") return true;
  // Such as "me@box:~$", "[me@box ~]$" or "phone:/ #", but not a YAML key with an empty comment.
  return (line.ends_with('$') || line.ends_with('#')) &&
         line.find_first_of("[abcdefghijklmnopqrstuvwxyz") == 0 &&
         line.find_first_of(":~@") != std::string_view::npos && line.find(": ") == std::string_view::npos;
}

}  // namespace inputbus::recording
