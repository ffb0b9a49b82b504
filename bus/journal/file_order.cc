#include "bus/journal/file_order.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "bus/journal/file_names.h"
#include "bus/journal/reader.h"

namespace inputbus::journal {
namespace {

OlderName placeInSet(const std::string& path) {
  return parseOlderName(path).value_or(OlderName{path, UINT64_MAX});
}

}  // namespace

std::optional<Header> peekHeader(RecordingInput& input) {
  try {
    auto firstLine = RecordingInput::fromText(input.getName(), std::string(input.peekLine().value_or("")));
    const std::optional<Record> record = Reader(firstLine).next();
    if (record && std::holds_alternative<Header>(*record)) return std::get<Header>(*record);
  } catch (const RecordingError&) {  // Playing reports it, with the right line.
  }
  return std::nullopt;
}

void sortOldestFirst(std::vector<std::string>& paths) {
  std::set<std::string_view> sets;
  for (const std::string& path : paths) sets.insert(placeInSet(path).path);
  if (sets.size() == 1) {
    std::ranges::stable_sort(paths, {}, [](const std::string& path) { return placeInSet(path).number; });
    return;
  }
  std::map<std::string, WallTime> starts;
  for (const std::string& path : paths) {
    if (!std::filesystem::is_regular_file(path)) return;  // A pipe can be read only once.
    RecordingInput input(path);
    const std::optional<Header> header = peekHeader(input);
    starts[path] = header ? header->started + header->time : WallTime::max();
  }
  std::ranges::stable_sort(paths, {}, [&](const std::string& path) { return starts.at(path); });
}

}  // namespace inputbus::journal
