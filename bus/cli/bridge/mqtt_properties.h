#pragma once

#include <mosquitto.h>
#include <mqtt_protocol.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "bus/cli/bridge/serial.h"

// The MQTT 5 properties that the bridge writes and reads.
namespace inputbus::bridge {

inline constexpr std::string_view kSerialProperty = "inputbus-serial";

// Owns a list, for libmosquitto to add to.
struct Properties {
  Properties() = default;
  Properties(const Properties&) = delete;
  Properties& operator=(const Properties&) = delete;
  ~Properties() { mosquitto_property_free_all(&list); }

  mosquitto_property* list = nullptr;
};

inline std::vector<std::uint32_t> subscriptionIdsIn(const mosquitto_property* list) {
  std::vector<std::uint32_t> ids;
  for (; list != nullptr; list = mosquitto_property_next(list)) {
    if (mosquitto_property_identifier(list) != MQTT_PROP_SUBSCRIPTION_IDENTIFIER) continue;
    mosquitto_property_read_varint(list, MQTT_PROP_SUBSCRIPTION_IDENTIFIER, &ids.emplace_back(), false);
  }
  return ids;
}

inline std::optional<Serial> serialIn(const mosquitto_property* list) {
  for (; list != nullptr; list = mosquitto_property_next(list)) {
    if (mosquitto_property_identifier(list) != MQTT_PROP_USER_PROPERTY) continue;
    char* name = nullptr;
    char* value = nullptr;
    mosquitto_property_read_string_pair(list, MQTT_PROP_USER_PROPERTY, &name, &value, false);
    using Text = std::unique_ptr<char, void (*)(void*)>;
    const Text ownedName(name, &std::free);
    const Text ownedValue(value, &std::free);
    if (name != nullptr && value != nullptr && name == kSerialProperty) return Serial::fromText(value);
  }
  return std::nullopt;
}

}  // namespace inputbus::bridge
