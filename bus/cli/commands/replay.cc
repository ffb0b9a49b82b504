#include <fmt/format.h>

#include <algorithm>

#include "bus/cli/commands/commands.h"
#include "bus/cli/commands/recordings.h"
#include "bus/cli/report/report.h"
#include "bus/cli/terminal/interrupt.h"
#include "inputbus/input/recording/player.h"

namespace inputbus::cli {
namespace {

struct ReplayOptions {
  std::vector<std::string> files;
  std::optional<double> speed;  // The default depends on what is reported.
  SourceOptions source;
  ReportOptions report;
  RecordOptions record;
  bool check = false;
};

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

ExitStatus reportCheck(const JournalCheck& check, const std::string& journalName) {
  const std::size_t count = check.getMatchCount();
  const std::string matches = std::to_string(count) + (count == 1 ? " event" : " events");
  if (const auto& difference = check.getDifference()) {
    printMessage(fmt::format("{}:{}: the routing first differs at {}, after {}", journalName,
                             difference->line, difference->event, matches));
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

ExitStatus runReplay(const ReplayOptions& options) {
  if (std::ranges::count(options.files, "-") > 1)
    throw BadInput("standard input (-) can be played only once");
  if (options.check && options.files.size() > 1) throw BadInput("--check takes one journal at a time");
  Recordings recordings(options.files, options.source, options.record);
  Session session(recordings.chooseScreen(/*mayWait=*/options.check), options.report.scriptPath);
  std::optional<Report> report;
  if (showsEvents(options)) {
    report.emplace(session.director(), session.output(), options.report, EventClock(options.files.size()));
  }
  std::optional<JournalCheck> check;
  if (options.check) check.emplace(session.dispatcher(), session.bus());
  const auto journal =
      session.startJournal(options.record, {.layout = options.source.input.layout, .waitsForDisk = true});

  const double speed = options.speed.value_or(options.report.summary || check ? PlayOptions::kMaxSpeed : 1);
  recordings.play(session, speed, check ? &*check : nullptr);
  session.run(Session::Until::SourcesEnd);
  if (report) report->finish(titleOf(options.files));
  const bool hasEndedEarly = isInterrupted() || !session.output().isOpen();
  ExitStatus status = session.finish();
  if (journal) {
    journal->close();
    if (journal->getError()) status = std::max(status, kFailure);
  }
  if (check && (check->getDifference() || (status == kSuccess && !hasEndedEarly))) {
    status = std::max(status, reportCheck(*check, recordings.firstName()));
  } else if (check && hasEndedEarly) {
    printMessage("the check was stopped before the journal's end");
    status = std::max(status, kFailure);
  }
  return status;
}

}  // namespace

Action describeReplay(CLI::App& command) {
  const auto options = std::make_shared<ReplayOptions>();
  command.description("Play recordings, each on its own thread, and print what listeners receive");
  addList(command, "FILE", "A journal, evemu, evtest, getevent -lt or libinput record; - is standard input",
          options->files)
      ->required();
  addValue(command, "--speed", "N|max", "1 is the recorded pace (default 1; with --summary or --check, max)",
           options->speed, parseSpeed);
  addSourceOptions(command, options->source);
  addReportOptions(command, options->report);
  addRecordOptions(command, options->record);
  command.add_flag("--check", options->check,
                   "Say where the routing first differs from a journal's, and exit with 1");
  command.footer(R"(Examples:
  inputbus replay panel.evemu
  inputbus replay bug.jsonl --script screen.lua --check
  inputbus replay panel.evemu keyboard.evemu --summary --json
  inputbus replay panel.evemu --speed max --screen 1080x1920 --rotate 90 --plot panel.svg
  inputbus replay panel.evemu --script screen.lua --explain
  zcat report.txt.gz | inputbus replay - --as touchscreen)");
  return [options] { return runReplay(*options); };
}

}  // namespace inputbus::cli
