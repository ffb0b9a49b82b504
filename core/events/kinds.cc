#include "inputbus/core/events/kinds.h"

namespace inputbus::detail {

std::string_view phaseOf(const Event& event) {
  return visitKind(event.getType(), [&]<class Class>(const KindRow<Class>& row) {
    return row.kind.phases.at(row.phaseOf(static_cast<const Class&>(event)));
  });
}

std::string nameOf(const Event& event) {
  std::string name(kindOf(event.getType()).name);
  if (event.getType() == Event::Type::CUSTOM)
    return name + ' ' + static_cast<const EventCustom&>(event).getEventName();
  const std::string_view phase = phaseOf(event);
  return phase.empty() ? name : name.append(" ").append(phase);
}

}  // namespace inputbus::detail
