#include "bus/cli/commands/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "bus/cli/interrupt.h"
#include "bus/cli/journals.h"
#include "bus/cli/open_recording.h"
#include "bus/cli/report.h"
#include "bus/cli/script.h"
#include "bus/cli/session.h"

namespace inputbus::cli {
namespace {

std::string titleOf(const std::vector<std::string>& files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const std::string& path : files) {
    names.push_back(path == "-" ? "standard input" : path.substr(path.rfind('/') + 1));
  }
  return fmt::to_string(fmt::join(names, ", "));
}

// A check says only what it found, unless more is asked for.
bool showsEvents(const ReplayOptions& options) {
  const ReportOptions& report = options.report;
  return !options.check || report.json || report.summary || report.explain || report.plotPath;
}

}  // namespace

ExitStatus runReplay(const ReplayOptions& options) {
  if (std::ranges::count(options.files, "-") > 1)
    throw BadInput("standard input (-) can be played only once");
  if (options.check && options.files.size() > 1) throw BadInput("--check takes one journal at a time");
  for (const std::string& path : options.files) requireOtherFile(options.record, path);
  std::vector<std::unique_ptr<OpenRecording>> recordings;
  recordings.reserve(options.files.size());
  for (const std::string& path : options.files) recordings.push_back(std::make_unique<OpenRecording>(path));

  Session session(chooseScreen(recordings.front()->input, options.source, options.check),
                  busOptionsFor(options.report.scriptPath));
  const auto script = loadScript(session, options.report.scriptPath);
  std::optional<Report> report;
  if (showsEvents(options)) {
    report.emplace(session, options.report, EventClock::forRecordings(recordings.size()));
    report->showQueuedCustomEvents();
  }
  std::optional<JournalCheck> check;
  if (options.check) check.emplace(session.dispatcher(), session.bus());
  const auto journal =
      startJournal(session, options.record, {.layout = options.source.input.layout, .waitsForDisk = true});

  const double speed = options.speed.value_or(options.report.summary || check ? PlayOptions::kMaxSpeed : 1);
  for (const auto& recording : recordings) {
    session.addSource([&, &recording = *recording](const std::stop_token& stop) {
      const std::stop_callback relay(stop, [&recording] { recording.stopper.request_stop(); });
      playAny(recording.input, session, options.source, speed, check ? &*check : nullptr);
    });
  }
  session.run(Session::Until::SourcesEnd);
  if (report) report->finish(titleOf(options.files));
  const bool hasEndedEarly = isInterrupted() || !session.output().isOpen();
  ExitStatus status = session.finish();
  if (journal) {
    journal->close();
    if (journal->getError()) status = std::max(status, kFailure);
  }
  if (check && (check->getDifference() || (status == kSuccess && !hasEndedEarly))) {
    status = std::max(status, reportCheck(*check, recordings.front()->input.getName()));
  } else if (check && hasEndedEarly) {
    printMessage("the check was stopped before the journal's end");
    status = std::max(status, kFailure);
  }
  return status;
}

}  // namespace inputbus::cli
