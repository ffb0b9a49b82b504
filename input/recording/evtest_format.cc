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
// SYN_MT_REPORT was ever sent. Some builds look the code up among the names of the types.
constexpr auto kSyncNames = std::to_array<std::pair<std::string_view, std::uint16_t>>({
    {"SYN_REPORT", SYN_REPORT},
    {"Report Sync", SYN_REPORT},
    {"Sync", SYN_REPORT},
    {"EV_SYN", SYN_REPORT},
    {"SYN_MT_REPORT", SYN_MT_REPORT},
    {"Config Sync", SYN_MT_REPORT},
    {"EV_REL", SYN_MT_REPORT},
    {"SYN_CONFIG", SYN_CONFIG},
    {"EV_KEY", SYN_CONFIG},
    {"SYN_DROPPED", SYN_DROPPED},
    {"EV_ABS", SYN_DROPPED},
});

// evtest's rule of plus signs marks SYN_MT_REPORT. libevdev's sample program puts a longer one on every sync.
constexpr std::size_t kLongestPacketRule = 16;

// What follows "Event: time". A typed key's echo, or a logger's prefix, may come before that.
std::optional<Fields> findEventFields(std::string_view line) {
  Fields fields(line);
  if (!fields.skipPast(kEventMark) || fields.rest().find_first_of("0123456789") != 0) return std::nullopt;
  return fields;
}

bool startsList(std::string_view line) {
  Fields fields(line);
  return (fields.skip("Event type ") || fields.skip("Event code ")) && tryNumber(fields.word(), kEventCode);
}

std::uint16_t readSyncCode(Fields& fields) {
  const std::string_view text = fields.rest();
  const std::string_view rule = fields.word();
  const bool endsPacket = rule.starts_with('+') && rule.size() <= kLongestPacketRule;
  for (const auto& [name, code] : kSyncNames) {
    if (fields.skip(name)) return code == SYN_REPORT && endsPacket ? SYN_MT_REPORT : code;
  }
  throw BadLine(detail::quoteStart(text) + " is neither an event nor a SYN_ line");
}

class EvtestFormat final : public DescribedFormat {
 public:
  EvtestFormat(RecordingInput& input, Mender& mender) : DescribedFormat(Format::Evtest, input, mender) {}

 private:
  bool readLine(std::string_view line) override {
    if (auto event = findEventFields(line)) {
      _listed = false;
      readEvent(*event);
      return true;
    }
    Fields fields(line);
    if (fields.skip("Input device name:")) {
      _name = fields.quotedRest();
      _listing = {};
      _hasTop = true;
    } else if (fields.skip("Input device ID:")) {
      readId(fields);
    } else if (startsWithAny(line, kHeadings)) {
      _hasTop = true;
    } else if (startsList(line)) {
      _listing.readLine(line);
      _mender.noteContent();
    } else if (fields.skip("Testing ...")) {
      _listed = true;
      if (isDescribing()) noteDescription();  // Dots above this line hide no events.
      return true;
    } else if ((hasEvents() && !isDescribing()) || line.starts_with("Event ") || !_listing.readLine(line)) {
      return false;
    }
    noteDescription();
    return true;
  }

  // After the list may come a long notice that another program has grabbed the device.
  bool readRemark(std::string_view line) override { return _listed || startsWithAny(line, kRemarks); }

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
    if (!std::exchange(_hasTop, false)) notePartial();
    device.identity = std::exchange(_identity, {});
    device.busType = std::exchange(_busType, 0);
    return device;
  }

  std::string _name;
  DeviceIdentity _identity;
  int _busType = 0;
  CapabilityListing _listing;
  bool _hasTop = false;  // The list was not cut above.
  bool _listed = false;  // The list is over, and no event has come yet.
};

}  // namespace

Sign signOfEvtest(std::string_view line) {
  if (line.starts_with("Input driver version") || line.starts_with("Input device ID:") ||
      line.starts_with("Input device name:")) {
    return Sign::Header;
  }
  if (findEventFields(line)) return Sign::Event;
  return startsWithAny(line, kHeadings) || startsList(line) ? Sign::Hint : Sign::None;
}

void readEvtest(RecordingInput& input, Mender& mender) { EvtestFormat(input, mender).read(); }

}  // namespace inputbus::recording
