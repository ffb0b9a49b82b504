#include "inputbus/core/explain.h"

#include <utility>

#include "inputbus/core/event_dispatcher.h"

namespace inputbus {

Explainer::Explainer(EventDispatcher& dispatcher, Callback onRoute) : _onRoute(std::move(onRoute)) {
  dispatcher.addObserver(*this);
}

void Explainer::onEventStart(const Event& event, const EventInfo& info) {
  std::string text = detail::nameOf(event);
  if (event.getType() == Event::Type::TOUCH) {
    for (const Touch* touch : static_cast<const EventTouch&>(event).getTouches())
      text += " " + std::to_string(touch->getID());
  }
  if (event.isSynthetic()) text += " (" + std::string(toString(event.getCancelReason())) + ")";
  openRoute(std::move(text), info);
}

void Explainer::openRoute(std::string name, const EventInfo& info) {
  // The step that is dispatching it will be recorded when its callback returns.
  _open.push_back(
      {.event = std::move(name), .info = info, .parentStep = _open.empty() ? 0 : _open.back().steps.size()});
}

void Explainer::onEventEnd(const Event& event, const EventInfo& /*info*/) {
  Route route = std::move(_open.back());
  _open.pop_back();
  if (_open.empty()) {
    _onRoute(event, std::move(route));
  } else {
    _open.back().nested.push_back(std::move(route));
  }
}

void Explainer::onListenerCalled(const Event& /*event*/, const EventListener& listener,
                                 std::optional<int> touchId, const CallOutcome& outcome) {
  _open.back().steps.push_back(
      {listener.getLabel(), listener.getRegistrationNumber(), touchId, SkipReason::None, outcome});
}

void Explainer::onListenerSkipped(const Event& /*event*/, const EventListener& listener,
                                  std::optional<int> touchId, SkipReason reason) {
  _open.back().steps.push_back({listener.getLabel(), listener.getRegistrationNumber(), touchId, reason});
}

Route explain(EventDispatcher& dispatcher, Event& event) {
  Route found;
  const Explainer explainer(dispatcher, [&](const Event& routed, Route route) {
    if (&routed == &event) found = std::move(route);
  });
  dispatcher.dispatchEvent(&event);
  return found;
}

}  // namespace inputbus
