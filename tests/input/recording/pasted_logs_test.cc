// Parts of recordings, as they stand in bug reports.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "tests/input/recording/playback.h"

namespace inputbus::test {
namespace {

constexpr int kSlot = 47;
constexpr int kX = 53;
constexpr int kY = 54;
constexpr int kId = 57;
constexpr int kTouch = 330;

// A code and its value. Codes from 64 up are keys here, and the others absolute axes.
using Changes = std::vector<std::pair<int, int>>;

// Bare lines of evtest's, with a frame every 10 ms from `second` on.
std::string evtestLines(const std::vector<Changes>& frames, int second = 1) {
  std::string text;
  int microseconds = 100000;
  for (const Changes& frame : frames) {
    const std::string start =
        "Event: time " + std::to_string(second) + "." + std::to_string(microseconds) + ", ";
    for (const auto& [code, value] : frame) {
      text += start + (code < 64 ? "type 3" : "type 1") + " (?), code " + std::to_string(code) +
              " (?), value " + std::to_string(value) + "\n";
    }
    text += start + "-------------- SYN_REPORT ------------\n";
    microseconds += 10000;
  }
  return text;
}

std::string filterLines(const std::string& text, const std::function<bool(const std::string&)>& keeps) {
  std::istringstream lines(text);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    if (keeps(line)) kept += line + '\n';
  }
  return kept;
}

std::string withoutLinesWith(const std::string& text, const std::string& part) {
  return filterLines(text, [&](const std::string& line) { return line.find(part) == std::string::npos; });
}

struct Sample {
  const char* file;
  const char* eventMark;  // What only its lines of events have.
};

void PrintTo(const Sample& sample, std::ostream* out) { *out << sample.file; }

class PastedFormat : public ::testing::TestWithParam<Sample> {
 protected:
  const std::string _text = readSample(GetParam().file);
  const Playback _clean{_text};
};

INSTANTIATE_TEST_SUITE_P(Samples, PastedFormat,
                         ::testing::Values(Sample{"demo.evemu", "E: "}, Sample{"protocol_a.evemu", "E: "},
                                           Sample{"touchpad.evtest.txt", "Event: "},
                                           Sample{"phone.getevent.txt", "EV_"},
                                           Sample{"desk.libinput.yaml", "- ["}));

TEST_P(PastedFormat, AStrayLineAnywhereIsSkippedWithAWarning) {
  const std::size_t firstEvent = _text.find(GetParam().eventMark);
  for (const std::string stray : {"[  318.402117] wlan0: link becomes ready", "  (I lift my finger here)",
                                  "Note: it jumps", "- and again", "E: Unable to locate package"}) {
    for (std::size_t at = _text.find('\n'); at != std::string::npos; at = _text.find('\n', at + 1)) {
      const Playback played(_text.substr(0, at + 1) + stray + _text.substr(at));
      ASSERT_EQ(played.error, "") << stray << at;
      ASSERT_EQ(played.lines, _clean.lines) << stray << at;
      if (at > firstEvent && stray.front() != '-') {
        ASSERT_EQ(countWith(played.warnings, "skipped"), 1) << stray << at;
      }
    }
  }
}

TEST_P(PastedFormat, MarkupOfForumsAndMailsChangesNothing) {
  const std::string body = _text.substr(0, _text.size() - 1);
  for (const std::string& pasted :
       {"[CODE]" + body + "[/CODE]", "{code}" + body + "{code}",
        "<pre><code class=\"x\">" + body + "</code></pre>", replaceAll(_text, "\n", "<br>\n"),
        "JD> " + replaceAll(body, "\n", "\nJD> ")}) {
    EXPECT_EQ(Playback(pasted).lines, _clean.lines) << pasted.substr(0, 80);
  }
}

TEST_P(PastedFormat, RemovedSyncsArePutBack) {
  const Playback played(withoutLinesWith(withoutLinesWith(_text, "SYN_REPORT"), " 0000 0000 0000"));
  EXPECT_EQ(played.lines, _clean.lines);
  EXPECT_EQ(countWith(played.warnings, "SYN_REPORT lines are missing"), 1);
}

TEST_P(PastedFormat, DotsAnywhereNeverStopIt) {
  for (std::size_t at = _text.find('\n'); at != std::string::npos; at = _text.find('\n', at + 1)) {
    const std::size_t next = _text.find('\n', at + 1);
    const Playback played(_text.substr(0, at) + "\n[...]" + _text.substr(std::min(next, _text.size())) +
                          "\n");
    ASSERT_EQ(played.error, "") << at;
    ASSERT_GE(played.lines.size(), _clean.lines.size() / 2) << at;
  }
}

TEST(BareLog, OfEachFormatPlaysWithAWarning) {
  for (const std::string& text : {kEvemuPress, kEvtestPress, kGeteventPress, kLibinputPress,
                                  "devices:\n- events:\n" + kLibinputPress}) {
    const Playback played(text);
    EXPECT_EQ(played.lines, kPressed) << text;
    EXPECT_EQ(played.warnings,
              Lines{"f: the device \"unnamed device\" has no description: from its events its "
                    "kind is guessed as keyboard"});
  }
}

TEST(BareLog, GivesTheTouchesOfTheWholeRecording) {
  for (const char* file : {"demo.evemu", "protocol_a.evemu", "taps.evemu"}) {
    const std::string text = readSample(file);
    EXPECT_EQ(
        Playback(filterLines(text, [](const std::string& line) { return line.starts_with("E:"); })).lines,
        Playback(text).lines);
  }
}

TEST(BareLog, TheWarningSaysWhatRangeWasGuessed) {
  const auto play = [](int x) {
    Transcript transcript;
    RecordingInput input =
        RecordingInput::fromText("f", evtestLines({{{kId, 1}, {kX, 10}, {kY, 20}}, {{kX, x}}}));
    playRecording(input, transcript, {.speed = PlayOptions::kMaxSpeed});
    const std::string& warning = transcript.warnings.at(0);
    return std::pair(transcript.opened.at(0).options.touchArea.size.height,
                     warning.substr(warning.rfind("its ")));
  };
  EXPECT_EQ(play(700), std::pair(0.0F, std::string("its positions are taken as pixels")));
  EXPECT_EQ(play(3000), std::pair(4096.0F, std::string("its positions are taken to run from 0 to 4095")));
}

TEST(BareLog, TheLargestPositionGivesARange) {
  const Playback played(evtestLines({{{kId, 1}, {kX, INT32_MAX}}}));
  EXPECT_EQ(countWith(played.warnings, "from 0 to 2147483647"), 1);
}

TEST(BareLog, AStickOfOneByteIsScaledAsOne) {
  const Playback played(evtestLines({{{304, 1}, {0, 128}}, {{0, 255}}}));
  EXPECT_EQ(played.lines, (Lines{"pad 1004 down", "axis 1000 0", "axis 1000 1"}));
  EXPECT_EQ(countWith(played.warnings, "its sticks are taken to run from 0 to 255"), 1);
}

TEST(BareLog, AnAccelerometerIsScaledByGravity) {
  const Playback played(evtestLines({{{0, 0}, {1, 0}, {2, -256}}, {{0, 256}, {2, 0}}}));
  EXPECT_EQ(played.lines, (Lines{"g 0,0,-1", "g 1,0,0"}));
  EXPECT_EQ(countWith(played.warnings, "1 g is taken to be 256 units"), 1);
}

TEST(BareLog, WithoutAnySyncAPauseLiftsPackets) {
  const Changes finger = {{kX, 1}, {kY, 2}};
  const std::string text = evtestLines({finger, finger}) + evtestLines({finger}, 2);
  EXPECT_EQ(Playback(withoutLinesWith(text, "SYN")).lines,
            (Lines{"touches 0:(1,2)", "touches", "touches 1:(1,2)"}));
}

TEST(BareLog, InMidStreamGivesTheFingersThatAreDown) {
  // It starts in slot 2, which only the position shows, and slot 0 gives its Y late.
  const Playback played(evtestLines({{{kX, 900}, {kY, 500}},
                                     {{kSlot, 0}, {kX, 100}},
                                     {{kSlot, 1}, {kX, 400}, {kY, 300}},
                                     {{kSlot, 2}, {kX, 905}},
                                     {{kId, -1}, {kSlot, 0}, {kY, 50}},
                                     {{kId, -1}, {kSlot, 1}, {kId, -1}, {kTouch, 0}}}));
  EXPECT_EQ(played.lines,
            (Lines{"touches 0:(100,50) 1:(400,300) 2:(900,500)", "touches 0:(100,50) 1:(400,300) 2:(905,500)",
                   "touches 0:(100,50) 1:(400,300)", "touches"}));
}

TEST(BareLog, AFingerThatLandsBeforeAnySlotIsNamedIsStillLifted) {
  const Playback played(evtestLines({{{kId, 7}, {kX, 900}, {kY, 500}},
                                     {{kSlot, 0}, {kId, 8}, {kX, 100}, {kY, 50}},
                                     {{kSlot, 1}, {kId, -1}},
                                     {{kSlot, 0}, {kId, -1}}}));
  EXPECT_EQ(played.lines, (Lines{"touches 0:(900,500)", "touches 1:(100,50) 0:(900,500)",
                                 "touches 1:(100,50)", "touches"}));
}

TEST(BareLog, InMidStreamGivesASingleTouch) {
  EXPECT_EQ(Playback(evtestLines({{{0, 10}}, {{0, 12}, {1, 30}}, {{kTouch, 0}}})).lines,
            (Lines{"touches 0:(10,30)", "touches 0:(12,30)", "touches"}));
}

TEST(BareLog, PacketsWithoutAnySyncAreToldApart) {
  const std::string text = evtestLines({{{kX, 1}, {kY, 2}, {kX, 500}, {kY, 600}}, {{kX, 3}, {kY, 2}}});
  EXPECT_EQ(Playback(withoutLinesWith(text, "SYN")).lines,
            (Lines{"touches 0:(1,2) 1:(500,600)", "touches 0:(3,2)"}));
}

TEST(BareLog, WithNeitherSyncsNorTimesIsSplitAtRepeats) {
  EXPECT_EQ(Playback("EV_REL REL_X 00000001\nEV_REL REL_Y 00000002\nEV_REL REL_X 00000003\n").lines,
            (Lines{"move 1,2", "move 3,0"}));
}

TEST(Gap, ADragThatGoesOnIsOneTouch) {
  for (const std::string mark :
       {"...", "[…]", "<snip>", "  . . .", "(40 lines omitted)", "Event: time 1.2, ty..."}) {
    const Playback played(evtestLines({{{kId, 1}, {kX, 10}, {kY, 20}}}) + mark + "\n" +
                          evtestLines({{{kX, 90}}, {{kId, -1}}}, 2));
    EXPECT_EQ(played.lines, (Lines{"touches 0:(10,20)", "touches 0:(90,20)", "touches"})) << mark;
    EXPECT_EQ(countWith(played.warnings, "f:5: events were left out here"), 1) << mark;
  }
}

TEST(Gap, ARemarkThatSomethingSkippedIsNone) {
  const Playback played(kLibinputKeyboard + kLibinputPress + "(the cursor skipped here)\n" +
                        replaceAll(kLibinputPress, "[0,", "[1,"));
  EXPECT_EQ(countWith(played.warnings, "events were left out"), 0);
  EXPECT_EQ(countWith(played.lines, "cancel"), 0);
}

TEST(Gap, WhatWasLetGoInItIsCancelled) {
  const Playback tapped(evtestLines({{{kTouch, 1}, {0, 10}, {1, 20}}}) + "...\n" +
                        evtestLines({{{kTouch, 1}, {0, 90}}, {{kTouch, 0}}}, 2));
  EXPECT_EQ(countWith(tapped.lines, "cancel"), 1);
  EXPECT_EQ(countWith(tapped.lines, "touches 1:(90,20)"), 1);

  const Playback typed(kLibinputKeyboard + kLibinputPress + "...\n" +
                       replaceAll(kLibinputPress, "[0,", "[1,"));
  EXPECT_EQ(countWith(typed.lines, "cancel"), 1);
  EXPECT_EQ(countWith(typed.lines, "key 2 down"), 2);
}

TEST(Gap, AFingerThatLandedInItBegins) {
  const Playback played(
      evtestLines({{{kId, 1}, {kX, 10}, {kY, 20}}}) + "...\n" +
      evtestLines({{{kX, 800}, {kY, 700}}, {{kSlot, 0}, {kId, -1}}, {{kSlot, 1}, {kId, -1}}}, 2));
  EXPECT_EQ(played.lines,
            (Lines{"touches 0:(10,20)", "touches 0:(10,20) 1:(800,700)", "touches 1:(800,700)", "touches"}));
}

TEST(Gap, InsideFramesOfPacketsLiftsNoFinger) {
  const auto packet = [](const std::string& time, const std::string& x) {
    return "E: " + time + " 3 35 " + x + "\nE: " + time + " 3 36 9\nE: " + time + " 0 2 0\n";
  };
  const auto frame = [&](const std::string& time, const std::string& x) {
    return packet(time, "1") + packet(time, x) + "E: " + time + " 0 0 0\n";
  };
  const Playback played(frame("1.0", "500") + packet("1.01", "1") + "...\n" + packet("2.0", "510") +
                        "E: 2.0 0 0 0\n" + frame("2.01", "520"));
  EXPECT_EQ(played.lines, (Lines{"touches 0:(1,9) 1:(500,9)", "touches 0:(1,9) 1:(520,9)"}));
}

TEST(Gap, AtTheEndIsACut) {
  const Playback played(kEvemuKeyboard + kEvemuPress + "...\n");
  EXPECT_EQ(played.lines, kPressed);
  EXPECT_EQ(countWith(played.warnings, "is cut off"), 1);
}

TEST(Gap, InADescriptionIsFilledFromTheEvents) {
  const Playback played(
      "Input device name: \"Pad\"\nEvent type 1 (EV_KEY)\nEvent code 2 (KEY_1)\n...\n"
      "Testing ...\n" +
      evtestLines({{{304, 1}}}));
  EXPECT_EQ(played.lines, Lines{"pad 1004 down"});
  EXPECT_EQ(countWith(played.warnings, "has only part of a description"), 1);
}

TEST(Pasted, ALineThatAMailWrappedIsJoined) {
  EXPECT_EQ(Playback(kEvtestKeyboard + replaceAll(kEvtestPress, " value", "\n> value")).lines, kPressed);
}

TEST(Pasted, RecordingsOfTwoFormatsPlayInTurn) {
  const Playback played(kEvtestKeyboard + kEvtestPress + "And by evemu:\n" + readSample("demo.evemu"));
  EXPECT_EQ(played.devices, (Lines{"Keys: keyboard", "Demo Touchscreen: touchscreen"}));
}

TEST(Pasted, GeteventsListingServesTheCommandBelowIt) {
  const std::string listing = R"(add device 1: /dev/input/event1
  name:     "keys"
  events:
    KEY (0001): KEY_POWER             0072
add device 2: /dev/input/event2
  name:     "panel"
  events:
    KEY (0001): BTN_TOOL_FINGER       BTN_TOUCH
    ABS (0003): ABS_MT_SLOT           : value 0, min 0, max 4, fuzz 0, flat 0, resolution 0
                0035  : value 0, min 0, max 4095, fuzz 0 flat 0
                ABS_MT_POSITION_Y     : value 0, min 0, max 2047, fuzz 0, flat 0, resolution 0
                ABS_MT_TRACKING_ID    : value 0, min 0, max 65535, fuzz 0, flat 0, resolution 0
)";
  const auto tap = [](const std::string& path) {
    return path + "0003 0039 00000001\n" + path + "0003 0035 00000400\n" + path + "0000 0000 00000000\n";
  };
  const std::string again = "add device 1: /dev/input/event2\n  name:     \"panel\"\n";
  for (const std::string& events :
       {"$ getevent /dev/input/event2\n" + tap(""), tap(""), again + tap("/dev/input/event2: ")}) {
    Transcript transcript;
    RecordingInput input = RecordingInput::fromText("f", listing + events);
    playRecording(input, transcript, {.speed = PlayOptions::kMaxSpeed});
    EXPECT_EQ(transcript.lines, Lines{"touches 0:(1024,0)"});
    EXPECT_EQ(transcript.opened.at(0).options.touchArea.size, Size(4096, 2048));
    EXPECT_EQ(transcript.warnings, Lines{});
  }
}

TEST(PastedYaml, ANameThatBreaksItIsTakenAsItStands) {
  const std::string text = readSample("desk.libinput.yaml");
  const Playback clean(text);
  const std::string name = clean.devices.at(0).substr(0, clean.devices.at(0).rfind(':'));
  for (const std::string odd : {"7\" Display", "A\\B \\t", "ends in \\", "\"so\" called", "x\": [y"}) {
    const Playback played(replaceAll(text, "name: \"" + name, "name: \"" + odd));
    EXPECT_EQ(played.lines, clean.lines) << odd;
    EXPECT_EQ(countWith(played.devices, odd + ": "), 1) << odd;
    EXPECT_EQ(played.warnings, Lines{}) << odd;
  }
}

TEST(PastedYaml, PlaysWithoutItsIndentationOrItsTop) {
  const std::string text = readSample("desk.libinput.yaml");
  const Lines clean = Playback(text).lines;
  EXPECT_EQ(Playback(replaceAll(replaceAll(text, "\n    ", "\n"), "\n  ", "\n")).lines, clean);
  EXPECT_EQ(Playback(replaceAll(text, "\n  ", "\n\t")).lines, clean);
  EXPECT_EQ(Playback(text.substr(text.find("- node:"))).lines, clean);
}

TEST(MaskedKeys, GetOneWarning) {
  const std::string usb = replaceAll(kLibinputKeyboard, "    codes", "    id: [3, 1, 1, 1]\n    codes");
  const auto frame = [](const std::string& rows) {
    return "  - evdev:\n" + rows + "    - [0, 0, 0, 0, 0]\n";
  };
  const std::string down = "    - [0, 0, 1, 30, 1]\n";
  const std::string up = "    - [0, 0, 1, 30, 0]\n";
  for (const std::string& events :
       {frame(down) + frame(down) + frame(down), frame("    - [0, 0, 4, 4, 30]\n" + down),
        frame("    - [0, 0, 1, 30, 1] # EV_KEY / KEY_A 1 (obfuscated)\n")}) {
    EXPECT_EQ(countWith(Playback(usb + events).warnings, "--show-keycodes"), 1) << events;
  }
  EXPECT_EQ(Playback(usb + frame("    - [0, 0, 4, 4, 458756]\n" + down) + frame(up) + frame(down)).warnings,
            Lines{});
}

}  // namespace
}  // namespace inputbus::test
