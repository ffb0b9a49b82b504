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

class EvemuFormat final : public DescribedFormat {
 public:
  EvemuFormat(RecordingHandler& handler, CapabilityListing comments)
      : DescribedFormat(handler), _comments(std::move(comments)) {}

 private:
  void readComment(std::string_view text) override { _comments.readComment(text); }

  bool readLine(std::string_view line) override {
    Fields fields(line);
    if (fields.skip("E:")) {
      readEvent(fields);
      return true;
    }
    if (fields.skip("N:")) {
      _device = {};
      _bitsRead.clear();
      _device.name = fields.rest();
    } else if (fields.skip("I:")) {
      _device.busType = fields.number({"bus", 0, UINT16_MAX}, kHex);
      _device.identity.vendor = fields.number<std::uint16_t>({"vendor", 0, UINT16_MAX}, kHex);
      _device.identity.product = fields.number<std::uint16_t>({"product", 0, UINT16_MAX}, kHex);
      fields.number({"version", 0, UINT16_MAX}, kHex);
    } else if (fields.skip("P:")) {
      readBits(fields, kProperties);
    } else if (fields.skip("B:")) {
      readBits(fields, fields.number({kEventType.name, 0, EV_MAX}, kHex));
    } else if (fields.skip("A:")) {
      readAxis(fields);
    } else if (fields.skip("L:")) {
      readState(fields, EV_LED);
    } else if (fields.skip("S:")) {
      readState(fields, EV_SW);
    } else {
      return false;
    }
    noteDescription();
    return true;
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
        declareCode(_device, type, first + bit);
      }
      first = std::min(first + 8, KEY_CNT);
    } while (!isAtEnd(fields));
  }

  evdev::Description takeDescription() override {
    evdev::DeviceState state = std::exchange(_comments, {}).getDevice().state;
    state.leds |= _device.state.leds;
    state.switches |= _device.state.switches;
    _device.state = std::move(state);
    _bitsRead.clear();
    return std::exchange(_device, {});
  }

  evdev::Description _device;
  CapabilityListing _comments;
  std::map<int, int> _bitsRead;  // By type, since the lines of one type continue each other.
};

}  // namespace

bool isEvemuStart(std::string_view line) {
  // apt's messages begin with "E: " too, and a Windows prompt may.
  Fields fields(line);
  if (fields.skip("E:")) return tryNumber(fields.word("."), kSeconds).has_value();
  if (fields.skip("I:") || fields.skip("P:") || fields.skip("B:") || fields.skip("A:")) {
    return tryNumber(fields.word(), kEventCode, kHex).has_value();
  }
  return line == "N:" || line.starts_with("N: ") || line.starts_with("N:\t");
}

void readEvemu(RecordingInput& input, RecordingHandler& handler, const CapabilityListing& comments) {
  EvemuFormat(handler, comments).read(input, "an evemu recording");
}

}  // namespace inputbus::recording
