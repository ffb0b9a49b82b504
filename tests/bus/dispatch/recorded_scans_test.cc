// Keys of a recording, whose times are not the clock's.

#include <gtest/gtest.h>
#include <spdlog/fmt/fmt.h>

#include "inputbus/input/recording/player.h"
#include "tests/bus/rig.h"

namespace inputbus::test {
namespace {

// Linux's codes. The digits from 1 to 9 follow each other.
constexpr int kOneKey = 2;
constexpr int kEnterKey = 28;
constexpr int kAKey = 30;
constexpr int kShiftKey = 42;
constexpr int kCapsLockKey = 58;

std::string frameAt(int milliseconds, int key, int value) {
  return fmt::format("  - evdev:\n    - [{0}, {1}, 1, {2}, {3}]\n    - [{0}, {1}, 0, 0, 0]\n",
                     milliseconds / 1000, milliseconds % 1000 * 1000, key, value);
}

std::string strokeAt(int milliseconds, int key) {
  return frameAt(milliseconds, key, 1) + frameAt(milliseconds + 1, key, 0);
}

std::string recordedDevice(const std::string& name, const std::string& frames) {
  return "- node: /dev/input/event1\n  evdev:\n    name: " + name +
         "\n    id: [3, 1, 2, 1]\n    codes:\n      1: [2, 3, 4, 28, 30, 42, 58]\n  events:\n" + frames;
}

Lines heardOf(const std::string& devices, const PlayOptions& options) {
  Rig rig;
  const auto scans = EventListenerScan::create();
  scans->onScan = [&](EventScan* event) { rig.tape.push_back(event->getCode()); };
  scans->onScanFailed = [&](EventScan*) { rig.tape.emplace_back("failed"); };
  rig.dispatcher.addEventListenerWithFixedPriority(scans, 1);
  const auto keys = EventListenerKeyboard::create();
  keys->onKeyPressed = [&](KeyCode, Event* event) {
    rig.tape.push_back(static_cast<EventKeyboard*>(event)->getText());
  };
  rig.dispatcher.addEventListenerWithFixedPriority(keys, 1);
  rig.bus.start();
  RecordingInput input = RecordingInput::fromText("recording", "version: 1\ndevices:\n" + devices);
  playRecording(input, rig.bus, options);
  rig.bus.stop();
  return rig.tape;
}

TEST(RecordedScans, AreTheSameAtAnySpeed) {
  const std::string devices =
      recordedDevice("Left", strokeAt(0, kOneKey) + strokeAt(100, kOneKey + 1) + strokeAt(500, kOneKey)) +
      recordedDevice("Right", strokeAt(400, kOneKey + 2) + strokeAt(402, kEnterKey));
  for (const double speed : {0.25, 20.0, PlayOptions::kMaxSpeed}) {
    PlayOptions options;
    options.speed = speed;
    options.input.role = "scanner";
    EXPECT_EQ(heardOf(devices, options), (Lines{"12", "3", "1"})) << speed;
  }
}

TEST(RecordedScans, FailIfTheRecordingEndsOrDropsEventsInMidCode) {
  PlayOptions options;
  options.speed = PlayOptions::kMaxSpeed;
  options.input.role = "scanner";
  const std::string start = strokeAt(0, kOneKey);
  EXPECT_EQ(heardOf(recordedDevice("Reader", start + frameAt(5, kOneKey, 1)), options), Lines{"failed"});
  const std::string drop = "  - evdev:\n    - [0, 5000, 0, 3, 0]\n    - [0, 5000, 0, 0, 0]\n";
  const std::string rest = strokeAt(9, kOneKey) + strokeAt(12, kEnterKey) + strokeAt(900, kOneKey + 1);
  EXPECT_EQ(heardOf(recordedDevice("Reader", start + drop + rest), options), (Lines{"failed", "2"}));
}

std::string dropAt(int milliseconds) {
  return fmt::format("  - evdev:\n    - [0, {0}, 0, 3, 0]\n    - [0, {0}, 0, 0, 0]\n", milliseconds * 1000);
}

Lines scansOf(const std::string& frames) {
  PlayOptions options;
  options.speed = PlayOptions::kMaxSpeed;
  options.input.role = "scanner";
  return heardOf(recordedDevice("Reader", frames), options);
}

TEST(RecordedScans, ADropLongAfterTheLastKeyFailsTheCodeBeforeIt) {
  EXPECT_EQ(scansOf(strokeAt(0, kOneKey) + dropAt(400) + strokeAt(401, kOneKey) + strokeAt(403, kEnterKey)),
            (Lines{"failed", "failed"}));
}

TEST(RecordedScans, AMissingPressOrReleaseFailsItsCodeAlone) {
  const std::string rest = strokeAt(5, kOneKey) + strokeAt(7, kEnterKey) + strokeAt(9, kAKey);
  EXPECT_EQ(scansOf(strokeAt(0, kOneKey) + frameAt(3, kAKey, 0) + rest), (Lines{"failed", "a"}));
  EXPECT_EQ(scansOf(frameAt(3, kOneKey, 1) + rest), (Lines{"failed", "a"}));
  EXPECT_EQ(scansOf(frameAt(3, kEnterKey, 0) + rest), (Lines{"1", "a"}));
}

TEST(RecordedScans, ALostPressOfCapsLockChangesNoLaterCode) {
  EXPECT_EQ(scansOf(strokeAt(0, kCapsLockKey) + strokeAt(2, kAKey) + dropAt(5) + strokeAt(7, kEnterKey) +
                    strokeAt(900, kAKey)),
            (Lines{"failed", "a"}));
}

TEST(RecordedScans, DotsBeforeTheFirstKeyFailItsCode) {
  EXPECT_EQ(scansOf("...\n" + strokeAt(0, kOneKey) + strokeAt(2, kEnterKey) + strokeAt(900, kAKey)),
            (Lines{"failed", "a"}));
}

TEST(RecordedKeyboards, WithNoPortShareModifiersByTheirNames) {
  PlayOptions options;
  options.speed = PlayOptions::kMaxSpeed;
  const std::string modifiers = recordedDevice("Board", frameAt(0, kShiftKey, 1) + frameAt(9, kShiftKey, 0));
  EXPECT_EQ(heardOf(modifiers + recordedDevice("Board Keyboard", strokeAt(5, kAKey)), options),
            (Lines{"", "A"}));
  for (const char* name : {"Board", "Other Keyboard"})
    EXPECT_EQ(heardOf(modifiers + recordedDevice(name, strokeAt(5, kAKey)), options), (Lines{"", "a"}))
        << name;
}

}  // namespace
}  // namespace inputbus::test
