#include "inputbus/bus/journal/journal_player.h"

#include "bus/journal/player.h"
#include "bus/journal/reader.h"
#include "input/stream/overloaded.h"
#include "input/system/pace.h"
#include "inputbus/bus/bus.h"

namespace inputbus {
namespace {

struct Tally : JournalPlayResult {
  std::size_t maskedPresses = 0;
  std::size_t opaquePayloads = 0;
  std::size_t pauses = 0;
};

std::string counted(std::size_t count, const std::string& one, const std::string& many) {
  return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

std::vector<std::string> warningsOf(const Tally& tally) {
  std::vector<std::string> warnings;
  if (tally.maskedKeys > 0) {
    warnings.push_back("skipped " + counted(tally.maskedKeys, "masked key event", "masked key events") +
                       " (" + counted(tally.maskedPresses, "press", "presses") +
                       "); record with --show-keys to play letters and digits");
  }
  if (tally.skipped > 0) {
    warnings.push_back("skipped " + counted(tally.skipped, "event", "events") +
                       " whose start is not in the journal, or whose type is unknown");
  }
  if (tally.opaquePayloads > 0) {
    warnings.push_back("played " + counted(tally.opaquePayloads, "custom event", "custom events") +
                       " without the payload, which was opaque");
  }
  if (tally.pauses > 0)
    warnings.push_back("the recording was paused in " + counted(tally.pauses, "place", "places"));
  if (tally.gaps > tally.pauses) {
    warnings.push_back("the recording lost events in " +
                       counted(tally.gaps - tally.pauses, "place", "places"));
  }
  if (tally.isCut) warnings.emplace_back("the journal is cut off; it was played to its last whole line");
  return warnings;
}

void playRecords(RecordingInput& input, Bus& bus, const JournalPlayOptions& options, Tally& tally) {
  const std::stop_token& stop = input.getStopToken();
  journal::Reader reader(input);
  journal::Player player(bus, options.frameSize, options.check, stop);
  detail::Pace pace(options.speed, stop);
  const Overloaded playRecord{
      [&](const journal::Header& header) {
        player.start(header);
        pace.restart();
      },
      [&](const journal::Screen& screen) { player.setScreen(screen); },
      [&](journal::Gap gap) {
        player.letGo();
        ++tally.gaps;
        tally.pauses += gap.isPause ? 1 : 0;
      },
      [&](journal::UnknownLine) { ++tally.skipped; },
      [&](const journal::MaskedKey& key) {
        pace.await(key.time);
        if (stop.stop_requested()) return;
        ++tally.maskedKeys;
        tally.maskedPresses += key.isPress ? 1 : 0;
      },
      [&](journal::EventRecord& event) {
        // A device's coming bears the time of its dispatch, which can be later than its first events' own.
        const Timestamp time = pace.await(event.isConnection() ? std::nullopt : event.time);
        if (stop.stop_requested()) return;
        tally.opaquePayloads += event.isOpaque ? 1 : 0;
        ++(player.play(std::move(event), time) ? tally.played : tally.skipped);
      },
  };
  while (!player.isRefused()) {
    std::optional<journal::Record> record = reader.next();
    if (!record) break;
    std::visit(playRecord, *record);
    if (bus.isDispatchThread()) bus.pump();
  }
  tally.isCut = reader.isCut() && !stop.stop_requested();
}

}  // namespace

bool isJournal(RecordingInput& input) {
  const std::string_view line = input.peekLine().value_or("");
  const std::size_t start = line.find_first_not_of(" \t");
  return start != std::string_view::npos && line[start] == '{';
}

std::optional<Size> peekJournalFrameSize(RecordingInput& input) {
  auto firstLine = RecordingInput::fromText(input.getName(), std::string(input.peekLine().value_or("")));
  try {
    if (const auto header = journal::Reader(firstLine).next())
      return std::get<journal::Header>(*header).screen.frame;
  } catch (const RecordingError&) {  // Playing reports it, with the right line.
  }
  return std::nullopt;
}

JournalPlayResult playJournal(RecordingInput& input, Bus& bus, const JournalPlayOptions& options) {
  if (!(options.speed > 0)) throw std::invalid_argument("the speed of a journal must be more than 0");
  Tally tally;
  std::exception_ptr fault;
  try {
    playRecords(input, bus, options, tally);
  } catch (const std::invalid_argument& refusal) {
    fault = std::make_exception_ptr(RecordingError(input.getName(), input.getLineNumber(), refusal.what()));
  } catch (const RecordingError&) {
    fault = std::current_exception();
  }
  if (!input.getStopToken().stop_requested()) bus.flush();
  for (const std::string& cause : warningsOf(tally)) {
    const std::string message = input.getName() + ": " + cause;
    options.onWarning ? options.onWarning(message) : bus.warn(message);
  }
  if (fault) std::rethrow_exception(fault);
  return static_cast<const JournalPlayResult&>(tally);
}

JournalPlayResult playJournal(const std::string& path, Bus& bus, const JournalPlayOptions& options) {
  RecordingInput input(path);
  return playJournal(input, bus, options);
}

}  // namespace inputbus
