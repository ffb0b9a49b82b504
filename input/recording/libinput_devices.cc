#include "input/recording/libinput_devices.h"

#include <queue>
#include <utility>

namespace inputbus::recording {
namespace {

constexpr std::size_t kRowLength = 5;
constexpr std::size_t kIdLength = 4;

}  // namespace

LibinputDevices::Device& LibinputDevices::last() {
  if (_devices.empty()) beginDevice();
  return _devices.back();
}

void LibinputDevices::beginDevice() {
  checkDeviceCount(_devices.size() + 1);
  _devices.emplace_back();
}

void LibinputDevices::addCode(int type, std::string_view code) {
  described().declare(type, static_cast<int>(parseNumber(code, kEventCode)));
  _mender.noteContent();
}

void LibinputDevices::setAxis(int code, Numbers numbers) {
  if (numbers.size() != kRowLength) throw BadLine(kBadLibinputAxis);
  const auto number = [&](int index, const char* name) -> int { return parseNumber(numbers[index], {name}); };
  described().declareAxis(
      code, {number(0, "axis minimum"), number(1, "axis maximum"), number(4, "axis resolution")});
  _mender.noteContent();
}

void LibinputDevices::setId(Numbers numbers) {
  if (numbers.size() != kIdLength) throw BadLine(kBadLibinputId);
  described().busType = static_cast<int>(parseNumber(numbers[0], kIdPart));
  described().identity.vendor = parseNumber(numbers[1], kIdPart);
  described().identity.product = parseNumber(numbers[2], kIdPart);
}

void LibinputDevices::endDescription() {
  if (!std::exchange(last().isDescribed, true))
    described().state = std::exchange(_comments, {}).getDevice().state;
}

void LibinputDevices::addRow(Numbers numbers, std::size_t line) {
  if (numbers.size() != kRowLength) throw BadLine(kBadLibinputRow);
  RecordedEvent recorded;
  recorded.time = std::chrono::seconds(parseNumber(numbers[0], kSeconds));
  recorded.time += std::chrono::microseconds(parseNumber(numbers[1], kMicroseconds));
  recorded.event = {static_cast<std::uint16_t>(parseNumber(numbers[2], kEventType)),
                    static_cast<std::uint16_t>(parseNumber(numbers[3], kEventCode)),
                    static_cast<std::int32_t>(parseNumber(numbers[4], kEventValue))};
  Device& device = last();
  device.events.push_back(recorded);
  device.hasEvents = _hasEvents = true;
  _mender.noteContent();
  lookForMask(device, recorded.event, line);
  if (_isPipe && _announcesOne && device.isDescribed) deliver();
}

void LibinputDevices::addGap(std::size_t line) {
  const auto number = static_cast<std::int32_t>(std::min<std::size_t>(line, INT32_MAX));
  last().events.push_back({std::chrono::microseconds(-1), {.value = number}});
}

void LibinputDevices::inspectLine(std::string_view text, std::size_t line) {
  if (text.ends_with("(obfuscated)")) warnOfMask(line);
}

// libinput masks a key as KEY_A, and every scan code as that key's code. The scan code is right only for A on
// a PS/2 keyboard, and no real key goes down twice.
void LibinputDevices::lookForMask(Device& device, const evdev::InputEvent& event, std::size_t line) {
  const bool isAfterMaskedScan =
      std::exchange(device.isAfterMaskedScan, event.is(EV_MSC, MSC_SCAN) && event.value == KEY_A);
  if (event.is(EV_SYN, SYN_DROPPED)) device.isMaskHeld = false;
  if (!event.is(EV_KEY, KEY_A) || event.value > 1) return;
  const bool wasHeld = std::exchange(device.isMaskHeld, event.value == 1);
  const int bus = device.description.busType;
  if ((wasHeld && event.value == 1) || (isAfterMaskedScan && (bus == BUS_USB || bus == BUS_BLUETOOTH)))
    warnOfMask(line);
}

void LibinputDevices::warnOfMask(std::size_t line) {
  if (std::exchange(_hasWarnedOfMask, true)) return;
  _mender.warn(line,
               "libinput masked the keys as KEY_A, so the text is lost and presses that overlap are merged; "
               "record with --show-keycodes");
}

void LibinputDevices::deliver() {
  // The time of a device's next event, and its index: a tie goes to the earlier device.
  using Head = std::pair<std::chrono::microseconds, std::size_t>;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
  for (std::size_t index = 0; index < _devices.size(); ++index) {
    Device& device = _devices[index];
    if (!device.isDescribed && !device.hasEvents) continue;
    if (!device.number)
      device.number = _mender.addDevice(device.description, {.isPartial = device.isPartial});
    if (!device.events.empty()) heads.emplace(device.events.front().time, index);
  }
  while (!heads.empty() && !_mender.isDone()) {
    const std::size_t index = heads.top().second;
    heads.pop();
    Device& device = _devices[index];
    const RecordedEvent next = device.events.front();
    device.events.pop_front();
    if (next.time.count() >= 0) {
      _mender.addEvent(device.number.value_or(0), next);
    } else if (!device.events.empty()) {
      _mender.noteGap(device.number.value_or(0), next.event.value);
    }
    if (!device.events.empty()) heads.emplace(device.events.front().time, index);
  }
}

}  // namespace inputbus::recording
