#pragma once

#include <optional>
#include <string>

// MQTT's topic filters, as sets of topics.
namespace inputbus::bridge {

bool matches(const std::string& filter, const std::string& topic);

// The filter of the topics that match both, if there are any.
std::optional<std::string> overlapOf(const std::string& left, const std::string& right);

// The narrowest filter that matches all that either does. The two must overlap.
std::string coverOf(const std::string& left, const std::string& right);

}  // namespace inputbus::bridge
