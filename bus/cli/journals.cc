#include "bus/cli/journals.h"

#include <sys/stat.h>
#include <unistd.h>

namespace inputbus::cli {

std::unique_ptr<Journal> startJournal(Session& session, const RecordOptions& record, JournalOptions options) {
  if (!record.path) return nullptr;
  if (*record.path == "-") throw BadInput("--record needs a file's name; --json prints events");
  options.overwrite = record.overwrite;
  options.showKeys = record.showKeys;
  try {
    return std::make_unique<Journal>(session.dispatcher(), session.bus(), *record.path, options);
  } catch (const std::system_error& error) {
    const bool isInTheWay = error.code() == std::errc::file_exists && !record.overwrite;
    throw BadInput(isInTheWay ? *record.path + ": the file exists; --overwrite replaces it" : error.what());
  }
}

void requireOtherFile(const RecordOptions& record, const std::string& inputPath) {
  struct stat output {};
  struct stat input {};
  if (!record.path || stat(record.path->c_str(), &output) != 0 || !S_ISREG(output.st_mode)) return;
  const int failed = inputPath == "-" ? fstat(STDIN_FILENO, &input) : stat(inputPath.c_str(), &input);
  if (failed == 0 && input.st_dev == output.st_dev && input.st_ino == output.st_ino) {
    throw BadInput(*record.path + ": the file exists and is being played; --record needs another");
  }
}

void playAny(RecordingInput& input, Session& session, const SourceOptions& options, double speed,
             JournalCheck* check) {
  const auto warn = [&session](const std::string& message) { session.warn(message); };
  if (isJournal(input)) {
    const auto frameSize = options.isScreenGiven ? std::optional(options.screen) : std::nullopt;
    playJournal(input, session.bus(), {speed, frameSize, check, warn});
  } else if (check != nullptr) {
    throw BadInput(input.getName() + ": --check needs a journal, and this is none; --record writes one");
  } else {
    playRecording(input, session.bus(), {speed, options.treatAs, options.input, warn});
  }
}

Size chooseScreen(RecordingInput& input, const SourceOptions& options, bool mayWait) {
  if (options.isScreenGiven || !(input.getSize() || mayWait)) return options.screen;
  return peekJournalFrameSize(input).value_or(options.screen);
}

ExitStatus reportCheck(const JournalCheck& check, const std::string& journalName) {
  const std::size_t count = check.getMatchCount();
  const std::string matches = std::to_string(count) + (count == 1 ? " event" : " events");
  if (const auto& difference = check.getDifference()) {
    printMessage(journalName + ':' + std::to_string(difference->line) + ": the routing first differs at " +
                 difference->event + ", after " + matches);
    printMessage("  recorded: " + difference->recorded);
    printMessage("  replayed: " + difference->replayed);
    return kFailure;
  }
  if (count == 0) {
    printWarning(journalName + ": it has no route to check");
  } else {
    printMessage(journalName + ": the routing is as recorded, for " + matches);
  }
  return kSuccess;
}

}  // namespace inputbus::cli
