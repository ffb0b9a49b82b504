#include "bus/cli/commands/recordings.h"

#include <filesystem>

#include "inputbus/bus/journal/journal_player.h"

namespace inputbus::cli {

Recordings::Recordings(const std::vector<std::string>& paths, const SourceOptions& source,
                       const RecordOptions& record)
    : _source(source) {
  for (const std::string& path : paths) {
    std::error_code unknown;
    if (record.path && std::filesystem::is_regular_file(*record.path, unknown) &&
        std::filesystem::equivalent(*record.path, path == "-" ? "/dev/stdin" : path, unknown)) {
      throw BadInput(*record.path + ": the file exists and is being played; --record needs another");
    }
    _inputs.emplace_back(path, _stopper.get_token());
  }
}

Size Recordings::chooseScreen(bool mayWait) {
  if (_source.isScreenGiven || _inputs.empty() || !(_inputs.front().getSize() || mayWait))
    return _source.screen;
  return peekJournalFrameSize(_inputs.front()).value_or(_source.screen);
}

void Recordings::play(Session& session, double speed, JournalCheck* check) {
  const auto warn = [&session](const std::string& message) { session.warn(message); };
  for (RecordingInput& input : _inputs) {
    session.addSource([=, this, &session, &input](const std::stop_token& stop) {
      const std::stop_callback relay(stop, [this] { _stopper.request_stop(); });
      if (isJournal(input)) {
        const auto frameSize = _source.isScreenGiven ? std::optional(_source.screen) : std::nullopt;
        playJournal(input, session.bus(), {speed, frameSize, check, warn});
      } else if (check != nullptr) {
        throw BadInput(input.getName() + ": --check needs a journal, and this is none; --record writes one");
      } else {
        playRecording(input, session.bus(), {speed, _source.treatAs, _source.input, warn});
      }
    });
  }
}

}  // namespace inputbus::cli
