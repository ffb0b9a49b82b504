#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "inputbus/core/events/event.h"

namespace inputbus::service {

// Writes one subscription's events as notifications. For the dispatch thread.
class EventLines {
 public:
  explicit EventLines(std::uint64_t subscription);

  // With its newline. Valid until the next call.
  std::string_view write(const Event& event);

  // After a line has been used: lets go of the memory of a long one.
  void trim();

 private:
  // Each line is written over the last, whose beginning it keeps.
  std::string _line;
  const std::size_t _eventStart;
  std::size_t _nameEnd = 0;  // 0 unless the last event was a custom one, of this name.
  std::string _name;
};

}  // namespace inputbus::service
