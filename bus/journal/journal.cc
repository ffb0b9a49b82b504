#include "inputbus/bus/journal/journal.h"

#include <fmt/chrono.h>

#include <atomic>
#include <ctime>

#include "bus/journal/file_writer.h"
#include "bus/journal/format.h"
#include "bus/journal/privacy.h"
#include "bus/journal/queued_routes.h"
#include "bus/json/event_json.h"
#include "bus/json/route_json.h"
#include "input/system/rate_limit.h"
#include "inputbus/bus/bus.h"
#include "inputbus/core/event_dispatcher.h"

namespace inputbus {
namespace {

using journal::FileWriter;
using journal::Screen;

std::string headerLine(const Screen& screen, const JournalOptions& options) {
  std::string line;
  JsonWriter json(line);
  json.beginObject().key("format").word(journal::kFormatName).key("version").number(journal::kVersion);
  json.key("started").word(fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))));
  json.key("keys").word(options.showKeys ? "shown" : "masked");
  json.key("layout").string(options.layout);
  journal::writeScreenMembers(json, screen);
  json.endObject();
  return line + '\n';
}

}  // namespace

class Journal::Recorder final : public journal::QueuedRoutes {
 public:
  Recorder(EventDispatcher& dispatcher, Bus& bus, const std::string& path, const JournalOptions& options)
      : QueuedRoutes(dispatcher),
        _dispatcher(dispatcher),
        _bus(bus),
        _path(path),
        _options(options),
        _screen(Screen::of(dispatcher.getView())),
        _file(journal::createPrivateFile(path, options.overwrite), options.maxBacklog,
              [&bus, path](std::error_code error) {
                bus.warn(path + ": the recording has stopped: " + error.message());
              }) {
    _file.append(headerLine(_screen, options), FileWriter::WhenFull::Wait);
  }

  void close() {
    if (std::exchange(_isClosed, true)) return;
    _text.clear();
    writeGap();
    _file.append(_text, FileWriter::WhenFull::Wait);
    _file.close();
  }

  // Both are sequentially consistent, and guard no other data. The count reveals a pause that has begun and
  // ended inside one dispatch.
  std::atomic<bool> isPaused = false;
  std::atomic<std::uint64_t> pauseCount = 0;

  std::atomic<std::uint64_t> lostCount = 0;  // A statistic; it orders nothing.

  FileWriter& file() { return _file; }

 private:
  // The event is written now, since a listener may move from its payload.
  bool onQueued(const Event& event) override {
    if (_isClosed) return false;
    _pausesAtStart = pauseCount;
    _isMasked = !_options.showKeys && event.getType() == Event::Type::KEYBOARD &&
                _mask.masks(static_cast<const EventKeyboard&>(event));
    if (_shadow.hides(event, isPaused)) {
      _hasSkippedForPause = true;
      return false;
    }
    _screenAtStart = Screen::of(_dispatcher.getView());
    _line.clear();
    JsonWriter json(_line);
    writeEventMembers(json.beginObject(), event, _origin,
                      _isMasked ? EventDetail::Masked : EventDetail::Whole);
    if (event.getDevice() == nullptr) writeProducer(json, _bus.getCurrentProducer());
    return true;
  }

  void onRouted(const Event& event, Route route) override {
    if (_isClosed) return;
    if (pauseCount != _pausesAtStart) {
      _hasSkippedForPause = _shadow.hides(event, true);
      return;
    }
    // Who heard a masked key, and what they raised, could tell which key it was.
    if (!_isMasked) {
      JsonWriter json(_line += ',');
      writeRoute(json.key("route"), route, RouteDetail::CalledListeners);
    }
    _line += '}';
    if (isLineTooLarge()) return lose("an event is too large for a line, and is left out");
    if (appendLine()) return;
    if (_file.getError()) {
      ++lostCount;
    } else {
      lose("the disk is too slow, so events are left out");
    }
  }

  bool isLineTooLarge() {
    if (_line.size() >= journal::kMaxLineLength) return true;
    // Each level takes two brackets, so most lines need no parsing.
    return _line.size() / 2 > journal::kMaxNesting && _parser.parse(_line).error() == simdjson::DEPTH_ERROR;
  }

  // The line goes with the gap and the change of screen that come before it, or none of them does.
  bool appendLine() {
    _text.clear();
    writeGap();
    if (_screenAtStart != _screen) {
      JsonWriter json(_text);
      journal::writeScreenMembers(json.beginObject().key("type").word("screen"), _screenAtStart);
      _text += "}\n";
    }
    _text.append(_line) += '\n';
    const auto whenFull = _options.waitsForDisk ? FileWriter::WhenFull::Wait : FileWriter::WhenFull::Refuse;
    if (!_file.append(_text, whenFull)) return false;
    _screen = _screenAtStart;
    _hasSkippedForPause = false;
    _lostInGap = 0;
    return true;
  }

  // A pause has no count, which would give away a PIN's length.
  void writeGap() {
    if (_lostInGap > 0) {
      _text += R"({"type":"gap","reason":"lost","events":)" + std::to_string(_lostInGap) + "}\n";
    }
    if (_hasSkippedForPause) _text += "{\"type\":\"gap\",\"reason\":\"paused\"}\n";
  }

  void lose(const char* cause) {
    ++_lostInGap;
    ++lostCount;
    if (_warnings.allows()) _bus.warn(_path + ": " + cause);
  }

  EventDispatcher& _dispatcher;
  Bus& _bus;
  const std::string _path;
  const JournalOptions _options;
  const Timestamp _origin = std::chrono::steady_clock::now();
  journal::KeyMask _mask;
  journal::PauseShadow _shadow;
  journal::LineParser _parser;

  // What the file does and does not have yet.
  Screen _screen;
  bool _hasSkippedForPause = false;
  std::uint64_t _lostInGap = 0;
  detail::RateLimit _warnings{1, std::chrono::minutes(1)};
  bool _isClosed = false;

  // Of the event that is being dispatched.
  std::string _line;
  std::string _text;
  Screen _screenAtStart;
  std::uint64_t _pausesAtStart = 0;
  bool _isMasked = false;

  FileWriter _file;
};

Journal::Journal(EventDispatcher& dispatcher, Bus& bus, const std::string& path,
                 const JournalOptions& options) {
  if (!dispatcher.isDispatchThread()) {
    throw std::logic_error(
        "a Journal must be made on the dispatch thread: before Bus::start, or in Bus::invoke");
  }
  _recorder = std::make_unique<Recorder>(dispatcher, bus, path, options);
}

Journal::~Journal() { close(); }

void Journal::pause() {
  _recorder->isPaused = true;
  ++_recorder->pauseCount;
}

void Journal::resume() { _recorder->isPaused = false; }
bool Journal::isPaused() const { return _recorder->isPaused; }
void Journal::flush() { _recorder->file().flush(); }
void Journal::close() { _recorder->close(); }
std::error_code Journal::getError() const { return _recorder->file().getError(); }
std::uint64_t Journal::getLostCount() const { return _recorder->lostCount; }

}  // namespace inputbus
