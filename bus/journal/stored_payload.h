#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "bus/json/json_fields.h"
#include "bus/json/json_writer.h"
#include "inputbus/bus/producer.h"
#include "inputbus/core/events/event_custom.h"

// A custom event's payload in a journal, which gives back its very type and value.
namespace inputbus::journal {

struct RecordedPayload {
  enum class State { None, Stored, Opaque, Withheld };

  // From a line's members. Throws std::invalid_argument.
  static RecordedPayload read(const JsonFields& line);

  // Text that is the same for the same payload, such as "199 (int)". Empty if it is not known.
  std::string describe() const;

  // Throws std::invalid_argument if the data does not fit its type, or the name's converter refuses it.
  PostResult post(Producer& producer, const std::string& name, WaitLimit limit) &&;

  State state = State::None;
  std::optional<nlohmann::json> data;
  std::string type;  // Empty if a converter made the data, and in version 1.
};

// Writes members of an object that is open, or none. False if the payload is opaque.
bool writePayloadMembers(JsonWriter& json, const EventCustom& event, bool withholds);

}  // namespace inputbus::journal
