#pragma once

#include <optional>
#include <string_view>

#include "bus/json/event_value.h"

namespace simdjson::dom {
class element;
}

// Reads the JSON form of an event; docs/event-json.md describes it. Unknown members are ignored, and so are
// those that the library derives, such as "time" and "text". What cannot be read gives std::invalid_argument,
// which names the member. Safe on any thread.
namespace inputbus {

// The most fingers that one sender may have down.
inline constexpr std::size_t kMostSenderFingers = 256;

EventValue readEvent(const simdjson::dom::element& event);

// "KEY_ENTER", in either case, and with or without the prefix.
std::optional<KeyCode> findKey(std::string_view name);

// One of kEventTypeNames. `member` is for the error.
Event::Type parseEventType(std::string_view name, std::string_view member);

}  // namespace inputbus
