// A live device gives the same raw events as a replay of the same bytes.
#include <fcntl.h>
#include <gtest/gtest.h>

#include <random>
#include <semaphore>
#include <sstream>

#include "input/system/descriptor.h"
#include "inputbus/input/evdev/evdev_source.h"
#include "inputbus/input/recording/player.h"
#include "tests/input/support/transcript.h"
#include "tests/kernel/virtual_device.h"

namespace inputbus::test {
namespace {

std::string describeAsEvtest(const DeviceSpec& spec) {
  std::ostringstream text;
  text << "Event type 1\n";
  for (const int code : spec.keys) text << "Event code " << code << '\n';
  text << "Event type 2\n";
  for (const int code : spec.relativeAxes) text << "Event code " << code << '\n';
  text << "Event type 3\n";
  for (const auto& [code, range] : spec.axes) {
    text << "Event code " << code << "\nMin " << range.minimum << "\nMax " << range.maximum << "\nResolution "
         << range.resolution << '\n';
  }
  for (const int property : spec.properties) text << "Property type " << property << '\n';
  return text.str();
}

std::string readAsEvtest(const detail::Descriptor& node) {
  std::ostringstream text;
  input_event event{};
  while (read(node.get(), &event, sizeof(event)) > 0) {
    text << "Event: time 1.0, type " << event.type << ", code " << event.code << ", value " << event.value
         << '\n';
  }
  return text.str();
}

// Tracking IDs replace each other with no -1 between, which libevdev's own reading would hide.
Events randomFrame(const DeviceSpec& spec, std::mt19937& random) {
  const auto between = [&](int low, int high) { return std::uniform_int_distribution(low, high)(random); };
  Events events;
  for (const auto& [code, range] : spec.axes) {
    const int value = code == ABS_MT_SLOT          ? between(0, 1)
                      : code == ABS_MT_TRACKING_ID ? between(-1, 1)
                                                   : between(range.minimum, range.maximum);
    if (between(0, 3) != 0) events.push_back(axis(code, value));
  }
  for (const int code : spec.relativeAxes) events.push_back(rel(code, between(-2, 2)));
  if (!spec.keys.empty()) {
    events.push_back(key(spec.keys[between(0, static_cast<int>(spec.keys.size()) - 1)], between(0, 1)));
  }
  if (spec.name == anonymousTouchscreen().name) events.push_back(kEndOfPacket);
  return events;
}

class SameAsReplay : public ::testing::TestWithParam<DeviceSpec (*)()> {};

INSTANTIATE_TEST_SUITE_P(Devices, SameAsReplay,
                         ::testing::Values(touchscreen, anonymousTouchscreen, singleTouchscreen, pen,
                                           touchpad, mouse, absoluteMouse, keyboard, gamepad, accelerometer));

TEST_P(SameAsReplay, ForRandomFrames) {
  const DeviceSpec spec = GetParam()();
  const DeviceSpec marked = spec.with({.keys = {KEY_PROG1}});  // Its release says that a frame has been read.
  VirtualDevice device(marked);
  const detail::Descriptor node(open(device.getPath().c_str(), O_RDONLY | O_NONBLOCK));
  std::string recording = describeAsEvtest(marked);

  Transcript live;
  std::counting_semaphore<> frameRead(0);
  live.onPost = [&] {
    if (live.lines.back() == "key " + std::to_string(KEY_PROG1) + " up") frameRead.release();
    return PostResult::Accepted;
  };
  constexpr std::size_t kFrames = 100;
  {
    const EvdevSource source(live);
    std::mt19937 random(1);
    for (std::size_t count = 0; count < kFrames; ++count) {
      device.send(randomFrame(spec, random));
      device.send({key(KEY_PROG1, 1), kReport, key(KEY_PROG1, 0)});
      ASSERT_TRUE(frameRead.try_acquire_for(std::chrono::seconds(30)));
      recording += readAsEvtest(node);
    }
  }

  Transcript replayed;
  RecordingInput input = RecordingInput::fromText("recording", recording);
  playRecording(input, replayed, {.speed = PlayOptions::kMaxSpeed});
  EXPECT_GT(live.lines.size(), 2 * kFrames + 20);
  EXPECT_EQ(live.lines, replayed.lines);
  EXPECT_EQ(live.opened.back().options.kinds, replayed.opened.back().options.kinds);
  EXPECT_EQ(live.opened.back().options.touchArea, replayed.opened.back().options.touchArea);
  EXPECT_EQ(live.opened.back().options.overflow, Overflow::Merge);
}

}  // namespace
}  // namespace inputbus::test
