#include "bus/cli/commands/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "bus/cli/report.h"
#include "bus/cli/script.h"
#include "bus/cli/session.h"
#include "inputbus/input/recording/player.h"

namespace inputbus::cli {
namespace {

// A file that is opened before its thread starts, so that a mistyped name stops the command at once.
struct OpenRecording {
  explicit OpenRecording(const std::string& path) : input(path, stopper.get_token()) {}

  std::stop_source stopper;
  RecordingInput input;
};

std::string titleOf(const std::vector<std::string>& files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const std::string& path : files) {
    names.push_back(path == "-" ? "standard input" : path.substr(path.rfind('/') + 1));
  }
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

ExitStatus runReplay(const ReplayOptions& options) {
  if (std::ranges::count(options.files, "-") > 1)
    throw BadInput("standard input (-) can be played only once");
  std::vector<std::unique_ptr<OpenRecording>> recordings;
  recordings.reserve(options.files.size());
  for (const std::string& path : options.files) recordings.push_back(std::make_unique<OpenRecording>(path));

  Session session(options.source.screen, busOptionsFor(options.report.scriptPath));
  const auto script = loadScript(session, options.report.scriptPath);
  Report report(session, options.report, EventClock::forRecordings(recordings.size()));

  const PlayOptions play{
      .speed = options.speed.value_or(options.report.summary ? PlayOptions::kMaxSpeed : 1),
      .treatAs = options.source.treatAs,
      .input = options.source.input,
      .onWarning = [&session](const std::string& message) { session.warn(message); },
  };
  for (const auto& recording : recordings) {
    session.addSource([&session, &recording = *recording, play](const std::stop_token& stop) {
      const std::stop_callback relay(stop, [&recording] { recording.stopper.request_stop(); });
      playRecording(recording.input, session.bus(), play);
    });
  }
  session.run(Session::Until::SourcesEnd);
  report.finish(titleOf(options.files));
  return session.finish();
}

}  // namespace inputbus::cli
