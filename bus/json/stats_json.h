#pragma once

#include <string_view>

#include "bus/json/json_writer.h"
#include "inputbus/bus/lane/stats.h"

namespace inputbus {

// Both write members of an object that is open.
void writeCounters(JsonWriter& json, const Stats& stats);
void writeLatency(JsonWriter& json, std::string_view key, const Latency& latency);  // In microseconds.

}  // namespace inputbus
