#include "bus/service/event_lines.h"

#include "bus/json/event_json.h"
#include "inputbus/core/events/event_custom.h"

namespace inputbus::service {
namespace {

constexpr std::size_t kLongestKeptLine = std::size_t{16} << 10;

}  // namespace

EventLines::EventLines(std::uint64_t subscription)
    : _line(R"({"jsonrpc":"2.0","method":"event","params":{"subscription":)" + std::to_string(subscription) +
            R"(,"event":{)"),
      _eventStart(_line.size()) {}

std::string_view EventLines::write(const Event& event) {
  JsonWriter json(_line);
  if (event.getType() == Event::Type::CUSTOM) {
    const auto& custom = static_cast<const EventCustom&>(event);
    if (_nameEnd == 0 || custom.getEventName() != _name) {
      _nameEnd = 0;
      _name = custom.getEventName();
      _line.erase(_eventStart);
      JsonWriter head(_line);
      writeCustomHead(head, _name);
      _nameEnd = (_line += ',').size();
    }
    _line.erase(_nameEnd);
    writeCustomTail(json, custom);
  } else {
    _nameEnd = 0;
    _line.erase(_eventStart);
    writeEventMembers(json, event);
  }
  return _line += std::string_view("}}}\n");
}

void EventLines::trim() {
  if (_line.capacity() <= kLongestKeptLine) return;
  _nameEnd = 0;
  std::string().swap(_name);
  _line.erase(_eventStart).shrink_to_fit();
}

}  // namespace inputbus::service
