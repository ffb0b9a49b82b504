#include "inputbus/bus/journal/journal_player.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "bus/journal/player.h"
#include "bus/journal/reader.h"
#include "inputbus/bus/bus.h"

namespace inputbus {
namespace {

using std::chrono::microseconds;

// Gives each event its timestamp, once its turn has come. Producers' clocks differ a little, so recorded
// times may go back; these never do.
class Schedule {
 public:
  Schedule(double speed, std::stop_token stop) : _speed(speed), _stop(std::move(stop)) {}

  // The times of an appended journal start anew.
  void restart() { _origin.reset(); }

  Timestamp await(std::optional<microseconds> recorded) {
    constexpr std::chrono::duration<double> kLongest = std::chrono::years(100);
    if (!_start) _start = std::chrono::steady_clock::now();
    if (recorded) {
      if (!_origin) _origin = *recorded - _elapsed;
      _elapsed = std::clamp(*recorded - *_origin, _elapsed, microseconds(std::chrono::years(100)));
    }
    const auto delay = std::min<std::chrono::duration<double>>(_elapsed / _speed, kLongest);
    if (delay > delay.zero()) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      _alarm.wait_until(lock, _stop, *_start + std::chrono::ceil<microseconds>(delay), [] { return false; });
    }
    return *_start + _elapsed;
  }

 private:
  const double _speed;
  const std::stop_token _stop;
  std::optional<Timestamp> _start;
  std::optional<microseconds> _origin;
  microseconds _elapsed{};
  std::condition_variable_any _alarm;
};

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
  journal::Player player(bus, options, stop);
  Schedule schedule(options.speed, stop);
  while (!player.isRefused()) {
    std::optional<journal::Record> record = reader.next();
    if (!record) break;
    if (auto* event = std::get_if<journal::EventRecord>(&*record)) {
      // A device's coming bears the time of its dispatch, which can be later than its first events' own.
      const bool hasOwnTime = !std::holds_alternative<journal::Connection>(event->what);
      const Timestamp time = schedule.await(hasOwnTime ? event->time : std::nullopt);
      if (stop.stop_requested()) break;
      if (const auto* masked = std::get_if<journal::MaskedKey>(&event->what)) {
        ++tally.maskedKeys;
        tally.maskedPresses += masked->isPress ? 1 : 0;
        continue;
      }
      const auto* custom = std::get_if<journal::Custom>(&event->what);
      if (custom != nullptr && custom->isOpaque) ++tally.opaquePayloads;
      ++(player.play(std::move(*event), input.getLineNumber(), time) ? tally.played : tally.skipped);
    } else {
      player.setStage(*record);
      if (std::holds_alternative<journal::Header>(*record)) schedule.restart();
      if (std::holds_alternative<journal::UnknownLine>(*record)) ++tally.skipped;
      if (const auto* gap = std::get_if<journal::Gap>(&*record)) {
        ++tally.gaps;
        tally.pauses += gap->isPause ? 1 : 0;
      }
    }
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
