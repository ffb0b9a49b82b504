#pragma once

#include <string>

#include "bus/service/tally.h"
#include "inputbus/bus/bus.h"
#include "inputbus/core/explain.h"
#include "inputbus/core/inspect/dump.h"

// The results of post, stats and dump, as JSON. Safe on any thread.
namespace inputbus::service {

std::string routeResult(const Route& route);
std::string statsResult(const Bus& bus, const Tally& tally);
std::string dumpResult(const Dump& dump);

}  // namespace inputbus::service
