#include <algorithm>
#include <map>
#include <utility>

#include "input/recording/described_format.h"
#include "input/recording/formats.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::recording {
namespace {

constexpr int kProperties = -1;  // Stands for the P: lines among the types of the B: lines.

bool isAtEnd(Fields& fields) { return fields.rest().empty() || fields.rest().starts_with('#'); }

void expectEnd(Fields& fields) {
  if (!isAtEnd(fields)) throw BadLine("the line goes on with " + detail::quoteStart(fields.rest()));
}

// The letter of a line of evemu's, or 0. Those of apt, udevadm and /proc/bus/input/devices start alike.
char findLetter(std::string_view line) {
  if (line.size() < 3 || line[1] != ':') return 0;
  const std::string_view word = Fields(line.substr(2)).word();
  if (line[0] == 'E') return word.find_first_of("0123456789") == 0 ? 'E' : 0;
  const bool isHex = word.size() <= 4 && tryNumber(word, kEventCode, kHex).has_value();
  const bool takesByte = std::string_view("PBALS").find(line[0]) != std::string_view::npos;
  return isHex && (line[0] == 'I' || (takesByte && word.size() == 2)) ? line[0] : '\0';
}

class EvemuFormat final : public DescribedFormat {
 public:
  EvemuFormat(RecordingInput& input, Mender& mender, EvemuPreamble preamble)
      : DescribedFormat(Format::Evemu, input, mender),
        _comments(std::move(preamble.comments)),
        _name(std::move(preamble.name)) {}

 private:
  void readComment(std::string_view text) override { _comments.readComment(text); }

  bool readLine(std::string_view line) override {
    if (const auto name = findEvemuName(line)) {
      _name = *name;
      return true;
    }
    const char letter = findLetter(line);
    if (letter == 0) return false;
    if (letter == 'E' && hasEvents() && !isDescribing()) _name.reset();
    if (_name) {
      _device = {};
      _bitsRead.clear();
      _device.name = std::exchange(_name, std::nullopt).value_or("");
    }
    Fields fields(line.substr(2));
    if (letter == 'E') {
      readEvent(fields);
    } else {
      readDescription(letter, fields);
      noteDescription();
    }
    return true;
  }

  void readDescription(char letter, Fields& fields) {
    if (letter == 'I') {
      _device.busType = fields.number({"bus", 0, UINT16_MAX}, kHex);
      _device.identity.vendor = fields.number<std::uint16_t>({"vendor", 0, UINT16_MAX}, kHex);
      _device.identity.product = fields.number<std::uint16_t>({"product", 0, UINT16_MAX}, kHex);
      fields.number({"version", 0, UINT16_MAX}, kHex);
    } else if (letter == 'P') {
      readBits(fields, kProperties);
    } else if (letter == 'B') {
      readBits(fields, fields.number({kEventType.name, 0, EV_MAX}, kHex));
      _mender.noteContent();
    } else if (letter == 'A') {
      readAxis(fields);
      _mender.noteContent();
    } else {
      readState(fields, letter == 'L' ? EV_LED : EV_SW);
    }
  }

  void readEvent(Fields& fields) {
    RecordedEvent recorded;
    recorded.time = parseTime(fields.word());
    recorded.event.type = fields.number<std::uint16_t>(kEventType, kHex);
    recorded.event.code = fields.number<std::uint16_t>(kEventCode, kHex);
    recorded.event.value = fields.number(kEventValue);
    expectEnd(fields);
    addEvent(recorded);
  }

  void readAxis(Fields& fields) {
    const int code = fields.number(kAxis, kHex);
    evdev::AxisRange range;
    range.minimum = fields.number({"axis minimum"});
    range.maximum = fields.number({"axis maximum"});
    fields.number({"axis fuzz"});
    fields.number({"axis flat"});
    if (!isAtEnd(fields)) range.resolution = fields.number({"axis resolution"});
    expectEnd(fields);
    _device.declareAxis(code, range);
  }

  void readState(Fields& fields, int type) {
    const int code = fields.number(kEventCode, kHex);
    setState(_device.state, type, code, fields.number({"state"}) != 0);
  }

  void readBits(Fields& fields, int type) {
    int& first = _bitsRead[type];
    do {
      const int byte = fields.number({"byte of bits", 0, UINT8_MAX}, kHex);
      for (int bit = 0; bit < 8; ++bit) {
        if (((byte >> bit) & 1) == 0) continue;
        if (type == kProperties) _device.declareProperty(first + bit);
        _device.declare(type, first + bit);
      }
      first = std::min(first + 8, KEY_CNT);
    } while (!isAtEnd(fields));
  }

  evdev::Description takeDescription() override {
    evdev::DeviceState state = std::exchange(_comments, {}).getDevice().state;
    state.leds |= _device.state.leds;
    state.switches |= _device.state.switches;
    _device.state = std::move(state);
    if (!_bitsRead.contains(EV_SYN) && !_bitsRead.contains(EV_KEY)) notePartial();  // Its top was cut off.
    _bitsRead.clear();
    return std::exchange(_device, {});
  }

  evdev::Description _device;
  CapabilityListing _comments;
  std::optional<std::string> _name;  // Only a line of evemu's below it shows that it is one.
  std::map<int, int> _bitsRead;      // By type, since the lines of one type continue each other.
};

}  // namespace

std::optional<std::string_view> findEvemuName(std::string_view line) {
  if (line != "N:" && !line.starts_with("N: ") && !line.starts_with("N:\t")) return std::nullopt;
  const std::string_view name = Fields(line.substr(2)).rest();
  return name.starts_with("Name=") ? std::nullopt : std::optional(name);
}

Sign signOfEvemu(std::string_view line) {
  const char letter = findLetter(line);
  if (line.starts_with("# EVEMU ") || letter == 'I') return Sign::Header;
  if (letter == 'E') return Sign::Event;
  return letter == 0 ? Sign::None : Sign::Hint;
}

void readEvemu(RecordingInput& input, Mender& mender, EvemuPreamble preamble) {
  EvemuFormat(input, mender, std::move(preamble)).read();
}

}  // namespace inputbus::recording
