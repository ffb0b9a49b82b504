#include "input/recording/evemu_format.h"

#include <algorithm>
#include <utility>

#include "inputbus/core/base/printable.h"

namespace inputbus::recording {
namespace {

constexpr int kProperties = -1;  // Stands for the P: lines among the types of the B: lines.

bool isAtEnd(Fields& fields) { return fields.rest().empty() || fields.rest().starts_with('#'); }

void expectEnd(Fields& fields) {
  if (!isAtEnd(fields)) throw BadLine("the line goes on with " + detail::quote(fields.rest()));
}

}  // namespace

bool EvemuFormat::isStart(std::string_view line) {
  // apt's messages begin with "E: " too, and a Windows prompt may.
  Fields fields(line);
  if (fields.skip("E:")) return tryNumber(fields.word("."), kSeconds).has_value();
  if (fields.skip("I:") || fields.skip("P:") || fields.skip("B:") || fields.skip("A:")) {
    return tryNumber(fields.word(), kEventCode, kHex).has_value();
  }
  return line == "N:" || line.starts_with("N: ") || line.starts_with("N:\t");
}

bool EvemuFormat::readLine(std::string_view line) {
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
    for (const char* part : {"bus", "vendor", "product", "version"})
      fields.number({part, 0, UINT16_MAX}, kHex);
  } else if (fields.skip("P:")) {
    readBits(fields, kProperties);
  } else if (fields.skip("B:")) {
    readBits(fields, fields.number({kEventType.name, 0, EV_MAX}, kHex));
  } else if (fields.skip("A:")) {
    readAxis(fields);
  } else {
    return fields.skip("L:") || fields.skip("S:");  // The state of LEDs and switches.
  }
  noteDescription();
  return true;
}

void EvemuFormat::readEvent(Fields& fields) {
  RecordedEvent recorded;
  recorded.time = parseTime(fields.word());
  recorded.event.type = fields.number<std::uint16_t>(kEventType, kHex);
  recorded.event.code = fields.number<std::uint16_t>(kEventCode, kHex);
  recorded.event.value = fields.number(kEventValue);
  expectEnd(fields);
  addEvent(recorded);
}

void EvemuFormat::readAxis(Fields& fields) {
  const int code = fields.number({"axis", 0, ABS_MAX}, kHex);
  evdev::AxisRange range;
  range.minimum = fields.number({"axis minimum"});
  range.maximum = fields.number({"axis maximum"});
  fields.number({"axis fuzz"});
  fields.number({"axis flat"});
  if (!isAtEnd(fields)) range.resolution = fields.number({"axis resolution"});
  expectEnd(fields);
  _device.declareAxis(code, range);
}

void EvemuFormat::readBits(Fields& fields, int type) {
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

evdev::Description EvemuFormat::takeDescription() {
  _device.state = std::exchange(_comments, {}).getDevice().state;
  _bitsRead.clear();
  return std::exchange(_device, {});
}

}  // namespace inputbus::recording
