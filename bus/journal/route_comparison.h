#pragma once

#include <optional>
#include <string>

#include "bus/journal/record.h"

namespace inputbus::journal {

// The first step at which two routes differ, in words.
struct Mismatch {
  std::string recorded;
  std::string replayed;
};

// A payload that the recorded route does not know matches any, and is counted.
std::optional<Mismatch> compareRoutes(const RouteRecord& recorded, const RouteRecord& replayed,
                                      std::size_t& unknownPayloads);

std::string describeFirstStep(const Route& route);

// Route::payload, cut to fit a message.
std::string shortPayload(const std::string& payload);

// A name as it reads back from a journal, where what is not UTF-8 has become U+FFFD.
std::string asWritten(const std::string& name);

}  // namespace inputbus::journal
