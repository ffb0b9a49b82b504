#include <gtest/gtest.h>

#include "tests/input/recording/playback.h"

namespace inputbus::test {
namespace {

using std::chrono::milliseconds;

TEST(Evemu, TheDemoTapsDragsAndPinches) {
  const Playback played(readSample("demo.evemu"));
  EXPECT_EQ(played.devices, Lines{"Demo Touchscreen: touchscreen"});
  ASSERT_EQ(played.lines.size(), 20U);
  EXPECT_EQ(played.lines[4], "touches 2:(600,1800)");
  EXPECT_EQ(played.lines[10], "touches 2:(3000,1500)");
  EXPECT_EQ(played.lines[18], "touches 3:(1200,800) 4:(2640,1520)");
  EXPECT_EQ(played.times.back() - played.times.front(), milliseconds(2460));
}

TEST(Evemu, ValuesAreDecimalAndBitLinesContinueEachOther) {
  const Playback played(
      "N: Old # mouse\nI: 0003 0001 0002 0003\nB: 00 00\nB: 02 03\nB: 02 09\nA: 20 0 9 0 0\nL: 00 1\nS: 00 "
      "0\n"
      "E: 1330523780.970485 0002 0000 0012\t# comment\nE: 1330523780.970485 0002 0001 -001\n"
      "E: 1330523780.970485 0002 000b 0060\nE: 1330523780.970485 0000 0000 0001\n");
  EXPECT_EQ(played.devices, Lines{"Old # mouse: mouse"});
  EXPECT_EQ(played.lines, (Lines{"move 12,-1", "scroll 0,-0.5"}));
}

TEST(Evemu, TheFirstValuesComeFromTheComments) {
  const Playback played(
      "#   Event type 3 (EV_ABS)\n#     Event code 1 (ABS_Y)\n#       Value    -64\n# Value is what I doubt\n"
      "N: Tilt\nP: 40\nA: 00 -512 511 0 0 128\nA: 01 -512 511 0 0 128\nA: 02 -512 511 0 0 128\n"
      "E: 0.1 0003 0002 0128\nE: 0.1 0000 0000 0000\n");
  EXPECT_EQ(played.lines, Lines{"g 0,-0.5,1"});
}

TEST(Evemu, SynDroppedCancelsAndDiscardsThroughTheNextReport) {
  const Playback played(kEvemuKeyboard + kEvemuPress +
                        "E: 1.0 0001 0005 1\nE: 1.0 0000 0003 0\nE: 1.0 0001 0003 1\nE: 1.0 0000 0000 0\n"
                        "E: 2.0 0001 0002 0\nE: 2.0 0001 0004 1\nE: 2.0 0000 0000 0\n");
  EXPECT_EQ(played.lines, (Lines{"key 2 down", "lost", "cancel events_dropped", "key 4 down"}));
}

TEST(Evemu, TwoRecordingsInOneFilePlayInTurn) {
  const Playback played(readSample("demo.evemu") + kEvemuKeyboard + kEvemuPress);
  EXPECT_EQ(played.devices, (Lines{"Demo Touchscreen: touchscreen", "Keys: keyboard"}));
  ASSERT_EQ(played.lines.size(), 21U);
  EXPECT_EQ(played.times[20], played.times[19]);
}

TEST(Evtest, TheTouchpadMovesClicksAndScrolls) {
  const Playback played(readSample("touchpad.evtest.txt"));
  EXPECT_EQ(played.devices, Lines{"Sample Touchpad: touchpad"});
  EXPECT_EQ(played.lines, (Lines{"move 100,50", "move 100,50", "button 0 down", "button 0 up", "scroll 0,1.5",
                                 "scroll 0,1.5"}));
}

TEST(Evtest, AWholeTerminalSessionIsRead) {
  const Playback played(R"(me@box:~$ sudo evtest
No device specified, trying to scan all of /dev/input/event*
Available devices:
/dev/input/event0:	Power Button
Select the device event number [0-1]: 1
Input driver version is 1.0.1
Input device name: "A "fine" tablet"
Supported events:
  Event type 1 (EV_KEY)
    Event code 30 (KEY_A)
    Event code 272 (BTN_LEFT)
  Event type 3 (EV_ABS)
    Event code 0 (ABS_X)
      Value      7
    Event code 1 (ABS_Y)
      Value      8
      Fuzz       2
Key repeat handling:
  Repeat type 20 (EV_REP)
    Repeat code 0 (REP_DELAY)
      Value    250
Properties:
Testing ... (interrupt to exit)
***********************************************
  This device is grabbed by another process.
Event: time 5.000001, type 4 (EV_MSC), code 4 (MSC_SCAN), value 7001a
Event: time 5.000001, type 1 (EV_KEY), code 272 (BTN_LEFT), value 1
Event: time 5.000001, -------------- SYN_REPORT ------------
aEvent: time 5.000002, >>>>>>>>>>>>>> SYN_DROPPED <<<<<<<<<<<<
expected 24 bytes, got -1
evtest: error reading: No such device
^C
me@box:~$
)");
  EXPECT_EQ(played.error, "");
  EXPECT_EQ(played.devices, Lines{"A \"fine\" tablet: mouse"});
  EXPECT_EQ(played.lines, (Lines{"position 7,8", "button 0 down", "lost", "cancel events_dropped"}));
}

TEST(Evtest, OldVersionsNameThingsDifferently) {
  const Playback played(R"(Supported events:
  Event type 3 (Absolute)
    Event code 53 (?)
    Event code 54 (?)
Event: time 1.000000, type 3 (Absolute), code 53 (?), value 1
Event: time 1.000000, type 3 (Absolute), code 54 (?), value 2
Event: time 1.000000, -------------- Config Sync ------------
Event: time 1.000000, type 3 (Absolute), code 53 (?), value 300
Event: time 1.000000, type 3 (Absolute), code 54 (?), value 400
Event: time 1.000000, ++++++++++++++ SYN_MT_REPORT ++++++++++++
Event: time 1.000000, -------------- Report Sync ------------
)");
  EXPECT_EQ(played.lines, Lines{"touches 0:(1,2) 1:(300,400)"});
}

TEST(Getevent, EachDeviceIsGuessedFromItsEvents) {
  const Playback played(readSample("phone.getevent.txt"));
  EXPECT_EQ(played.devices, (Lines{"sample_ts: touchscreen", "gpio-keys: keyboard"}));
  EXPECT_EQ(played.lines, (Lines{"touches 0:(100,200)", "touches 0:(110,220) 1:(600,900)", "key 115 down",
                                 "touches 0:(120,240) 1:(590,880)", "key 115 up", "touches"}));
}

TEST(Getevent, APhonesPanelIsNoTouchpad) {
  const Playback played(R"([ 9.000000] EV_KEY       BTN_TOOL_FINGER      DOWN
[ 9.000000] EV_ABS       ABS_MT_TRACKING_ID   0000002a
[ 9.000000] EV_ABS       ABS_MT_TOOL_TYPE     MT_TOOL_FINGER
[ 9.000000] EV_ABS       ABS_MT_VENDORS_OWN   00000001
[ 9.000000] EV_ABS       003e                 00000001
[ 9.000000] EV_ABS       ABS_MT_POSITION_X    00000100
[ 9.000000] EV_SYN       SYN_REPORT           00000000             rate 60
[ 9.100000] EV_ABS       ABS_MT_TRACKING_ID   ffffffff
[ 9.100000] EV_SYN       SYN_REPORT           00000000
)");
  EXPECT_EQ(played.lines, (Lines{"touches 0:(256,0)", "touches"}));
}

TEST(Getevent, KnowsGroupNamesAndLabelsThatWereCutOff) {
  const Playback played(R"(/dev/input/event1: EV_KEY BTN_MOUSE DOWN
/dev/input/event1: EV_REL REL_Y fffffffe
/dev/input/event1: EV_SYN SYN_REPORT 00000000
/dev/input/event2: EV_KEY BTN_GAMEPAD DOWN
/dev/input/event2: EV_KEY KEY_BRIGHTNESS_CYCLE DOWN
/dev/input/event2: EV_KEY KEY_ROTATE_LOCK_TOGG DOWN
/dev/input/event2: EV_SYN SYN_REPORT 00000000
)");
  EXPECT_EQ(played.devices, (Lines{"/dev/input/event1: mouse", "/dev/input/event2: controller"}));
  EXPECT_EQ(played.lines,
            (Lines{"move 0,-2", "button 0 down", "pad 1004 down", "key 243 down", "key 561 down"}));
}

TEST(Getevent, LabelsAndTimesMayBeMissingOrOld) {
  EXPECT_EQ(Playback("0001 0002 00000001\n0000 0000 00000000\n").lines, kPressed);
  const Playback old(
      "12-500: 0001 0002 00000001\n12-500: 0000 0000 00000000\n"
      "12-2500: 0001 0002 00000000\n12-2500: 0000 0000 00000000\n");
  ASSERT_EQ(old.lines, (Lines{"key 2 down", "key 2 up"}));
  EXPECT_EQ(old.times[1] - old.times[0], milliseconds(2));
}

TEST(Getevent, SkipsAListingAndFollowsRemoval) {
  const std::string add = "add device 1: /dev/input/event3\n  name:     \"pad\"\n";
  const Playback played(add + "  events:\n    KEY (0001): 0001 0002\n                0009 000a 000b\n" + add +
                        kGeteventPress + "remove device 1: /dev/input/event3\n" + add + kGeteventPress);
  EXPECT_EQ(played.devices, (Lines{"pad: keyboard", "pad: keyboard"}));
  EXPECT_EQ(played.lines, (Lines{"key 2 down", "key 2 down"}));
}

TEST(Getevent, ADeviceThatNeverShowsItsKindGetsAWarning) {
  EXPECT_EQ(
      Playback("/dev/input/event4: EV_ABS ABS_X 00000001\n/dev/input/event4: EV_SYN SYN_REPORT 00000000\n")
          .warnings,
      Lines{"f: the device \"/dev/input/event4\" is of no kind that can be guessed, so it gives no events "
            "unless a kind is named"});
}

TEST(Libinput, DevicesAreMergedByTimeWhateverNdevicesSays) {
  for (const char* count : {"ndevices: 3", "ndevices: 1", "ndevices: 9"}) {
    EXPECT_EQ(Playback(replaceAll(readSample("desk.libinput.yaml"), "ndevices: 3", count)).lines,
              (Lines{"move 12,-5", "axis 1000 1", "button 0 down", "axis 1000 -1", "key 57 down",
                     "button 0 up", "key 57 up", "axis 1000 0", "scroll 0,-1", "pad 1010 down", "pad 1010 up",
                     "pad 1004 down", "pad 1004 up"}));
  }
}

TEST(Libinput, IgnoresUnknownKeysAndTakesKnownOnesInAnyOrder) {
  const Playback played(R"(devices: #
- events:
  - libinput:
    - {time: 0.1, type: DEVICE_ADDED, evdev: [1]}
  - hid:
      hidraw0: [0x01, 0x02]
  - evdev:
    - [0, 0, 3, 2, 100]
    - [0, 0, 0, 0, 0]
  quirks:
  udev: {properties: [ID_INPUT=1]}
  evdev:
    # Event type 3 (EV_ABS)
    #   Event code 0 (ABS_X)
    #       Value     50
    properties: [6]
    absinfo:
      0: [-200, 200, 0, 0, 100]
      2: [-200, 200, 0, 0, 100]
    name: "Tilt \"2\""
)");
  EXPECT_EQ(played.devices, Lines{"Tilt \"2\": accelerometer"});
  EXPECT_EQ(played.lines, Lines{"g 0.5,0,1"});
}

TEST(Identity, ComesFromEachFormat) {
  const auto identify = [](const std::string& text) {
    Transcript transcript;
    RecordingInput input = RecordingInput::fromText("f", text);
    playRecording(input, transcript, {.speed = PlayOptions::kMaxSpeed});
    const DeviceIdentity& identity = transcript.opened.at(0).options.identity;
    return std::tuple(identity.vendor, identity.product, identity.port);
  };
  EXPECT_EQ(identify(kEvemuKeyboard + "I: 0003 046d c52b 0111\n" + kEvemuPress),
            std::tuple(0x46d, 0xc52b, ""));
  EXPECT_EQ(identify("Input device ID: bus 0x3 vendor 0x46d product 0 version 0\n" + kEvtestKeyboard +
                     kEvtestPress),
            std::tuple(0x46d, 0, ""));
  EXPECT_EQ(identify(replaceAll(kLibinputKeyboard, "    codes",
                                "    id: [3, 7, 9, 1]\n    phys: usb-1/input0\n    codes") +
                     kLibinputPress),
            std::tuple(7, 9, "usb-1/input0"));
  EXPECT_EQ(
      identify("add device 1: /dev/input/event3\n  bus:      0003\n  vendor    046d\n  product   c52b\n"
               "  version   0111\n  name:     \"pad\"\n  location: \"usb-1/input0\"\n  id:       \"\"\n" +
               kGeteventPress),
      std::tuple(0x46d, 0xc52b, "usb-1/input0"));
}

}  // namespace
}  // namespace inputbus::test
