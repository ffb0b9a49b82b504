#include <algorithm>
#include <utility>

#include "input/recording/described_format.h"
#include "input/recording/formats.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::recording {
namespace {

constexpr std::string_view kEventMark = "Event: time";

template <std::size_t kCount>
bool startsWithAny(std::string_view line, const std::array<std::string_view, kCount>& starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); });
}

constexpr auto kHeadings =
    std::to_array<std::string_view>({"Input driver version", "Input device ID:", "Supported events:"});

// The last two are what it prints at unplug.
constexpr auto kRemarks = std::to_array<std::string_view>(
    {"Key repeat handling:", "Properties:", "expected ", "evtest: error reading"});

// With the names that old versions use. They call every code but the first "Config Sync", and of those only
// SYN_MT_REPORT was ever sent.
constexpr auto kSyncNames = std::to_array<std::pair<std::string_view, std::uint16_t>>({
    {"SYN_REPORT", SYN_REPORT},
    {"Report Sync", SYN_REPORT},
    {"EV_SYN", SYN_REPORT},
    {"SYN_MT_REPORT", SYN_MT_REPORT},
    {"Config Sync", SYN_MT_REPORT},
    {"SYN_CONFIG", SYN_CONFIG},
    {"SYN_DROPPED", SYN_DROPPED},
});

std::uint16_t readSyncCode(Fields& fields) {
  const std::string_view text = fields.rest();
  const std::string_view rule = fields.word();
  for (const auto& [name, code] : kSyncNames) {
    if (fields.skip(name)) return code == SYN_REPORT && rule.starts_with('+') ? SYN_MT_REPORT : code;
  }
  throw BadLine(detail::quoteStart(text) + " is neither an event nor a SYN_ line");
}

class EvtestFormat final : public DescribedFormat {
 public:
  using DescribedFormat::DescribedFormat;

 private:
  bool readLine(std::string_view line) override {
    Fields fields(line);
    if (fields.skip("Input device name:")) {
      _name = fields.quotedRest();
      _listing = {};
    } else if (fields.skip("Input device ID:")) {
      readId(fields);
    } else if (fields.skipPast(kEventMark)) {  // The terminal's echo of a typed key may come before it.
      _listed = false;
      readEvent(fields);
      return true;
    } else if (fields.skip("Testing ...")) {
      _listed = true;
      return true;
    } else if (!startsWithAny(line, kHeadings) && !_listing.readLine(line)) {
      // After the list may come a long notice that another program has grabbed the device.
      return startsWithAny(line, kRemarks) || (_listed && !line.starts_with("Event"));
    }
    noteDescription();
    return true;
  }

  // Takes "bus 0x3 vendor 0x46d product 0xc52b version 0x111". printf's %#x gives 0 no prefix.
  void readId(Fields& fields) {
    const auto after = [&](std::string_view label) -> std::uint16_t {
      if (!fields.skip(label)) return 0;
      fields.skip("0x");
      return fields.number<std::uint16_t>({label, 0, UINT16_MAX}, kHex);
    };
    _busType = after("bus");
    _identity = {after("vendor"), after("product")};
  }

  void readEvent(Fields& fields) {
    RecordedEvent recorded;
    evdev::InputEvent& event = recorded.event;
    recorded.time = parseTime(fields.word(","));
    fields.skip(",");
    if (!fields.skip("type")) {
      event = {EV_SYN, readSyncCode(fields), 0};
      return addEvent(recorded);
    }
    event.type = fields.number<std::uint16_t>(kEventType);
    if (!fields.skipPast(",") || !fields.skip("code")) throw BadLine("the event code is missing");
    event.code = fields.number<std::uint16_t>(kEventCode);
    if (!fields.skipPast(",") || !fields.skip("value")) throw BadLine("the event value is missing");
    const bool isHex = event.is(EV_MSC, MSC_SCAN) || event.is(EV_MSC, MSC_RAW);
    event.value = isHex ? parseHexValue(fields.word()) : fields.number(kEventValue);
    addEvent(recorded);
  }

  evdev::Description takeDescription() override {
    evdev::Description device = std::exchange(_listing, {}).getDevice();
    device.name = std::exchange(_name, {});
    device.identity = std::exchange(_identity, {});
    device.busType = std::exchange(_busType, 0);
    return device;
  }

  std::string _name;
  DeviceIdentity _identity;
  int _busType = 0;
  CapabilityListing _listing;
  bool _listed = false;  // The list is over, and no event has come yet.
};

}  // namespace

bool isEvtestStart(std::string_view line) {
  return startsWithAny(line, kHeadings) || line.starts_with("Input device name:") ||
         line.starts_with("Event type ") || line.starts_with(kEventMark);
}

void readEvtest(RecordingInput& input, RecordingHandler& handler) {
  EvtestFormat(handler).read(input, "evtest's output");
}

}  // namespace inputbus::recording
