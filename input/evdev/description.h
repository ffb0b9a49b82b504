#pragma once

#include <linux/input.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inputbus/core/events/device.h"

namespace inputbus::evdev {

// The kernel's input_event, without its time.
struct InputEvent {
  std::uint16_t type = 0;
  std::uint16_t code = 0;
  std::int32_t value = 0;

  bool is(int otherType, int otherCode) const { return type == otherType && code == otherCode; }
};

// The value of a key's event, besides 0 and 1.
inline constexpr int kRepeat = 2;

// The events before one SYN_REPORT.
using Frame = std::span<const InputEvent>;

inline bool has(Frame frame, int type, int code) {
  return std::ranges::any_of(frame, [&](const InputEvent& event) { return event.is(type, code); });
}

using AxisSet = std::bitset<ABS_CNT>;

template <std::size_t kSize>
bool hasAny(const std::bitset<kSize>& bits, std::initializer_list<int> codes) {
  return std::ranges::any_of(codes, [&](int code) { return bits[code]; });
}

template <std::size_t kSize>
bool hasAll(const std::bitset<kSize>& bits, std::initializer_list<int> codes) {
  return std::ranges::all_of(codes, [&](int code) { return bits[code]; });
}

// What an EV_KEY code stands for.
enum class KeyClass { Ignored, Key, MouseButton, ControllerButton, Digitizer };
KeyClass classifyKey(int code);

// Contacts in higher slots are ignored.
inline constexpr int kMaxSlots = 256;

struct AxisRange {
  int minimum = 0;
  int maximum = 0;
  int resolution = 0;

  bool isKnown() const { return maximum > minimum; }
  double span() const { return static_cast<double>(maximum) - minimum; }

  // 0 at the minimum and 1 at the maximum, and no further; 0 if the range is not known.
  double fraction(int value) const;
};

struct Slot {
  int trackingId = -1;
  int x = 0;
  int y = 0;
  int pressure = 0;
  int distance = 0;
  int toolType = MT_TOOL_FINGER;

  bool isInUse() const { return trackingId >= 0; }
};

// What is held, and where the axes stand. The current slot is axes[ABS_MT_SLOT].
struct DeviceState {
  std::bitset<KEY_CNT> keys;
  std::bitset<SW_CNT> switches;
  std::bitset<LED_CNT> leds;
  std::array<int, ABS_CNT> axes{};
  std::vector<Slot> slots;  // Only a live device can tell.
};

// What a device says about itself, and its state when it was opened.
struct Description {
  std::string name;
  DeviceIdentity identity;
  int busType = 0;   // Such as BUS_USB.
  std::string path;  // Of a live device's node.
  std::bitset<INPUT_PROP_CNT> properties;
  std::bitset<KEY_CNT> keys;
  std::bitset<REL_CNT> relativeAxes;
  std::bitset<ABS_CNT> axes;
  std::bitset<SW_CNT> switches;
  std::array<AxisRange, ABS_CNT> ranges{};
  DeviceState state;

  // The device said nothing, so all that is known comes from learn().
  bool isInferred = false;

  // Types and codes that the decoder has no use for are ignored.
  void declare(int type, int code);
  void declareProperty(int property);
  void declareAxis(int code, AxisRange range);

  // Declares what a frame shows the device to have. Returns whether any of it was new.
  bool learn(Frame frame);

  // Declares the multi-touch axes if a frame has them.
  void learnSlots(Frame frame);

  // Whether the name holds one of these words, which are in lower case, in any case.
  bool isNamed(std::initializer_list<std::string_view> words) const;

  bool hasKeyOf(KeyClass wanted) const;
  bool isMultiTouch() const;
  bool hasPosition() const { return axes[ABS_X] && axes[ABS_Y]; }
  bool hasMotion() const { return relativeAxes[REL_X] && relativeAxes[REL_Y]; }

  // The codes from here up belong to the slots.
  std::uint16_t countPlainAxes() const { return isMultiTouch() ? ABS_MT_SLOT : ABS_CNT; }

  // The ranges of a contact's values: those of the multi-touch axes if it has them, else the plain ones.
  const AxisRange& rangeX() const { return pickRange(ABS_MT_POSITION_X, ABS_X); }
  const AxisRange& rangeY() const { return pickRange(ABS_MT_POSITION_Y, ABS_Y); }
  const AxisRange& rangePressure() const { return pickRange(ABS_MT_PRESSURE, ABS_PRESSURE); }

 private:
  const AxisRange& pickRange(int slotAxis, int plainAxis) const {
    return ranges[isMultiTouch() && ranges[slotAxis].isKnown() ? slotAxis : plainAxis];
  }
};

}  // namespace inputbus::evdev
