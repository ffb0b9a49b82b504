#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "input/recording/format.h"
#include "input/recording/midstream.h"
#include "input/recording/sync_restorer.h"

namespace inputbus::recording {

// Stands between a format's reader and the handler, and makes up what a pasted log lacks: descriptions, syncs
// and the state at a gap. For that it reads ahead, but not far, and not for long on a pipe. A whole recording
// passes straight through. Calls may throw PassedLimit.
class Mender {
 public:
  static constexpr std::size_t kMaxEventsAhead = std::size_t{1} << 17;
  static constexpr std::chrono::milliseconds kPatience{200};

  struct Doubts {
    bool isPartial = false;   // Lines of the description may be missing.
    bool usesPixels = false;  // Without ranges, positions are likely to be pixels.
  };

  Mender(RecordingInput& input, RecordingHandler& handler) : _input(input), _handler(handler) {}

  // Returns the number by which the other calls name the device. Its description may be empty.
  std::size_t addDevice(evdev::Description description, Doubts doubts);
  void addEvent(std::size_t device, const RecordedEvent& recorded);
  void removeDevice(std::size_t device);
  void removeDevices();

  // Events of the device were left out at `line`.
  void noteGap(std::size_t device, std::size_t line);

  // The line just read is no part of the recording.
  void noteStray(std::string_view text, bool deservesWarning);

  // The reader has met a device's codes or events, so this is a recording.
  void noteContent() { _hasContent = true; }
  bool hasContent() const { return _hasContent; }
  std::size_t getStrayCount() const { return _strayCount; }

  void noteCut() { _handler.noteCut(); }
  void warn(std::size_t line, const std::string& cause) { _handler.warn(line, cause); }

  // Nothing more is wanted, or this is no recording.
  bool isDone() const { return _handler.isDone() || (!_hasContent && _strayCount > kMaxLinesBeforeStart); }

  // Passes on what is held, and warns of the stray lines.
  void finish();

 private:
  struct Device {
    evdev::Description description;
    Doubts doubts;
    std::optional<std::size_t> number;  // The handler's, once the description is complete.
    std::optional<Midstream> stream;    // From then on.
    bool mustJoin = false;
    bool isAfterGap = false;
    std::size_t leftovers = 0;           // Events after a gap that are not to be played.
    std::vector<RecordedEvent> packets;  // Of a frame that is played only if no gap breaks it.
    std::optional<std::chrono::microseconds> openFrameTime;  // Of a frame that has moved an absolute axis.
  };

  void open(Device& device);
  void crossGap(const DeviceEvent& next);
  void release(bool closesFrames = false);
  void releaseAtEnd();
  void prepare(Device& device, Events ahead, std::chrono::microseconds time);
  void play(Device& device, const RecordedEvent& recorded);
  void passOnPackets(Device& device);

  RecordingInput& _input;
  RecordingHandler& _handler;
  std::map<std::size_t, Device> _devices;
  std::size_t _nextDevice = 0;

  std::vector<DeviceEvent> _held;
  std::vector<DeviceEvent> _ready;  // Of release(), and kept for its room.
  SyncRestorer _syncs;
  std::shared_ptr<void> _alarm;
  bool _looksAhead = false;
  bool _hasReleased = false;
  bool _isLive = false;

  std::vector<std::size_t> _gapDevices;  // Until the next event.
  std::size_t _gapLine = 0;
  bool _hasWarnedOfGap = false;
  bool _hasWarnedOfSyncs = false;

  bool _hasContent = false;
  std::size_t _strayCount = 0;
  std::size_t _oddCount = 0;  // Of the strays that deserve a warning.
  std::size_t _firstOddLine = 0;
  std::string _firstOddText;
};

}  // namespace inputbus::recording
