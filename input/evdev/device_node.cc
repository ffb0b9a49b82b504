#include "input/evdev/device_node.h"

#include <fcntl.h>
#include <libevdev-1.0/libevdev/libevdev.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <filesystem>
#include <system_error>

#include "inputbus/core/base/printable.h"

namespace inputbus::evdev {
namespace {

void keepQuiet(const libevdev*, libevdev_log_priority, void*, const char*, int, const char*, const char*,
               va_list) {}

Timestamp timeOf(const input_event& event) {
  return Timestamp(std::chrono::seconds(event.input_event_sec) +
                   std::chrono::microseconds(event.input_event_usec));
}

// Writing serves only swallowsEmptyFrame().
int openNode(const std::string& path) {
  constexpr int kFlags = O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
  const int descriptor = open(path.c_str(), O_RDWR | kFlags);
  return descriptor >= 0 ? descriptor : open(path.c_str(), O_RDONLY | kFlags);
}

// The kernel drops a frame with no event at all, so this one holds a code that has no meaning.
constexpr std::array<input_event, 2> kEmptyFrame = {
    {{.type = EV_SYN, .code = SYN_CONFIG}, {.type = EV_SYN, .code = SYN_REPORT}}};

bool isEmptyFrame(Frame frame) { return frame.size() == 1 && frame.front().is(EV_SYN, SYN_CONFIG); }

Description toDescription(const libevdev* source) {
  Description device;
  device.name = libevdev_get_name(source);
  const char* port = libevdev_get_phys(source);
  device.identity = {static_cast<std::uint16_t>(libevdev_get_id_vendor(source)),
                     static_cast<std::uint16_t>(libevdev_get_id_product(source)),
                     port != nullptr ? port : ""};
  device.busType = libevdev_get_id_bustype(source);
  for (int property = 0; property < INPUT_PROP_CNT; ++property) {
    device.properties[property] = libevdev_has_property(source, property) != 0;
  }
  for (int code = 0; code < KEY_CNT; ++code) {
    device.keys[code] = libevdev_has_event_code(source, EV_KEY, code) != 0;
    device.state.keys[code] = libevdev_get_event_value(source, EV_KEY, code) != 0;
  }
  for (int code = 0; code < REL_CNT; ++code) {
    device.relativeAxes[code] = libevdev_has_event_code(source, EV_REL, code) != 0;
  }
  for (int code = 0; code < SW_CNT; ++code) {
    device.switches[code] = libevdev_has_event_code(source, EV_SW, code) != 0;
    device.state.switches[code] = libevdev_get_event_value(source, EV_SW, code) != 0;
  }
  for (int code = 0; code < LED_CNT; ++code) {
    device.state.leds[code] = libevdev_get_event_value(source, EV_LED, code) != 0;
  }
  for (int code = 0; code < ABS_CNT; ++code) {
    if (const input_absinfo* axis = libevdev_get_abs_info(source, code)) {
      device.declareAxis(code, {axis->minimum, axis->maximum, axis->resolution});
      device.state.axes[code] = axis->value;
    }
  }
  for (int slot = 0; slot < std::min(libevdev_get_num_slots(source), kMaxSlots); ++slot) {
    const auto value = [&](int code) { return libevdev_get_slot_value(source, slot, code); };
    device.state.slots.push_back({device.axes[ABS_MT_TRACKING_ID] ? value(ABS_MT_TRACKING_ID) : -1,
                                  value(ABS_MT_POSITION_X), value(ABS_MT_POSITION_Y), value(ABS_MT_PRESSURE),
                                  value(ABS_MT_DISTANCE), value(ABS_MT_TOOL_TYPE)});
  }
  return device;
}

}  // namespace

std::vector<std::string> findEventNodes(const std::string& directory) {
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(directory, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with("event")) paths.push_back(entry->path());
  }
  std::ranges::sort(paths, {}, [](const std::string& path) { return std::pair(path.size(), path); });
  return paths;
}

bool meansUnplugged(const std::error_code& error) {
  return error == std::errc::no_such_device || error == std::errc::no_such_file_or_directory ||
         error == std::errc::no_such_device_or_address;
}

std::string nameWithPath(const Description& device) {
  return detail::quoteStart(device.name) + " at " + device.path;
}

DeviceNode::DeviceNode(std::string path) : _path(std::move(path)), _descriptor(openNode(_path)) {
  if (_descriptor.get() < 0) {
    if (errno == EACCES) fail(EACCES, "cannot be opened (is this user in the `input` group?)");
    fail(errno, "cannot be opened");
  }
  // First of all, since a change of clock loses what is queued. It is steady_clock's clock.
  const int clock = CLOCK_MONOTONIC;
  if (ioctl(_descriptor.get(), EVIOCSCLOCKID, &clock) != 0) fail(errno, "is not an evdev device");
}

dev_t DeviceNode::getNumber() const {
  struct stat status {};
  if (fstat(_descriptor.get(), &status) != 0) fail(errno, "cannot be queried");
  return status.st_rdev;
}

bool DeviceNode::grab() {
  if (ioctl(_descriptor.get(), EVIOCGRAB, 1) == 0) return true;
  if (errno != EBUSY) fail(errno, "cannot be grabbed");
  return false;
}

void DeviceNode::ungrab() {
  if (ioctl(_descriptor.get(), EVIOCGRAB, 0) != 0) fail(errno, "cannot be let go");
}

bool DeviceNode::isAnyKeyDown() {
  std::array<std::uint8_t, KEY_CNT / 8> keys{};
  if (ioctl(_descriptor.get(), EVIOCGKEY(sizeof(keys)), keys.data()) < 0) fail(errno, "cannot be queried");
  return keys != decltype(keys){};
}

bool DeviceNode::swallowsEmptyFrame() {
  // The kernel has queued the frame for its readers by the time that the write returns.
  pollfd queue = {_descriptor.get(), POLLIN, 0};
  return write(_descriptor.get(), kEmptyFrame.data(), sizeof(kEmptyFrame)) > 0 && poll(&queue, 1, 0) == 0;
}

Description DeviceNode::describe() {
  // The state takes several calls to read. It is whole only if no event came meanwhile; but a device that
  // never pauses must not keep the thread from the others.
  constexpr int kMaxAttempts = 8;
  constexpr int kMaxReads = 64;
  const auto discardQueued = [&] {
    int reads = 0;
    while (reads < kMaxReads && !read().empty()) ++reads;
    return reads > 0;
  };
  _frames = {};
  discardQueued();
  for (int attempt = 1;; ++attempt) {
    Description device = query();
    if (attempt == kMaxAttempts || !discardQueued()) return device;
  }
}

Description DeviceNode::query() const {
  const std::unique_ptr<libevdev, decltype(&libevdev_free)> source(libevdev_new(), libevdev_free);
  if (!source) throw std::bad_alloc();
  libevdev_set_device_log_function(source.get(), keepQuiet, LIBEVDEV_LOG_ERROR, nullptr);
  if (const int result = libevdev_set_fd(source.get(), _descriptor.get()); result < 0) {
    fail(-result, "cannot be queried");
  }
  Description device = toDescription(source.get());
  device.path = _path;
  return device;
}

// Not through libevdev_next_event, which discards a tracking ID that replaces another. The decoder then sees
// the same bytes as in a recording.
std::span<const input_event> DeviceNode::read() {
  const ssize_t size = ::read(_descriptor.get(), _events.data(), sizeof(_events));
  if (size < 0 && errno != EAGAIN && errno != EINTR) fail(errno, "cannot be read");
  return std::span(_events).first(std::max<ssize_t>(size, 0) / sizeof(input_event));
}

bool DeviceNode::readInto(Decoder& decoder) {
  for (const input_event& event : read()) {
    const FrameAssembler::Step step = _frames.add({event.type, event.code, event.value});
    if (step == FrameAssembler::Step::Complete && !isEmptyFrame(_frames.getFrame())) {
      decoder.decode(_frames.getFrame(), timeOf(event));
    }
    if (step == FrameAssembler::Step::Released) decoder.release(_frames.getFrame());
    if (step == FrameAssembler::Step::Resumed) {
      catchUp(decoder);
      return false;
    }
  }
  return true;
}

void DeviceNode::catchUp(Decoder& decoder) {
  const Timestamp now = std::chrono::steady_clock::now();
  decoder.resync(describe().state, now);
}

void DeviceNode::fail(int error, const std::string& action) const {
  throw std::system_error(error, std::generic_category(), _path + " " + action);
}

}  // namespace inputbus::evdev
