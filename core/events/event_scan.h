#pragma once

#include <optional>
#include <string>
#include <utility>

#include "inputbus/core/events/event.h"

namespace inputbus {

// One whole code from a device with the role "scanner", or a scan of which some part was lost.
class EventScan : public Event {
 public:
  // With no code, the scan has failed.
  explicit EventScan(std::optional<std::string> code)
      : Event(Type::SCAN), _hasFailed(!code), _code(std::move(code).value_or("")) {}

  bool hasFailed() const { return _hasFailed; }

  // UTF-8, without the Enter or Tab that ended it. GS1's separator is "\x1d". Empty if the scan has failed.
  const std::string& getCode() const { return _code; }

 private:
  bool _hasFailed;
  std::string _code;
};

}  // namespace inputbus
