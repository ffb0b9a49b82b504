#pragma once

#include <string>

#include "inputbus/input/recording/player.h"
#include "tests/input/support/transcript.h"

namespace inputbus::test {

// What playing a text gave. In messages its file is called "f".
struct Playback {
  explicit Playback(const std::string& text, const PlayOptions& options = {.speed = PlayOptions::kMaxSpeed});

  Lines lines;
  Lines warnings;
  Lines devices;
  std::vector<Timestamp> times;
  std::string error;
};

std::string readSample(const std::string& name);
std::string replaceAll(std::string text, const std::string& from, const std::string& to);
int countWith(const Lines& lines, const std::string& part);
std::string repeat(const std::string& text, std::size_t count);

// The start of a recording of a keyboard that has KEY_1 (2), and so many lines long.
inline const std::string kEvemuKeyboard = "N: Keys\nB: 01 04\n";  // 2
inline const std::string kEvtestKeyboard =                        // 3
    "Input device name: \"Keys\"\n  Event type 1 (EV_KEY)\n    Event code 2 (KEY_1)\n";
inline const std::string kLibinputKeyboard =  // 6
    "version: 1\ndevices:\n- evdev:\n    name: Keys\n    codes: {1: [2]}\n  events:\n";

// A frame that presses it.
inline const std::string kEvemuPress = "E: 0.000000 0001 0002 0001\nE: 0.000000 0000 0000 0000\n";
inline const std::string kEvtestPress =
    "Event: time 1.000000, type 1 (EV_KEY), code 2 (KEY_1), value 1\n"
    "Event: time 1.000000, -------------- SYN_REPORT ------------\n";
inline const std::string kGeteventPress =
    "[ 1.000000] EV_KEY KEY_1 DOWN\n[ 1.000000] EV_SYN SYN_REPORT 00000000\n";
inline const std::string kLibinputPress = "  - evdev:\n    - [0, 0, 1, 2, 1]\n    - [0, 0, 0, 0, 0]\n";
inline const Lines kPressed = {"key 2 down"};

}  // namespace inputbus::test
