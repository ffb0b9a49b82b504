#include "inputbus/core/inspect/explain.h"

#include <algorithm>
#include <array>
#include <utility>

#include "inputbus/core/base/printable.h"
#include "inputbus/core/event_dispatcher.h"
#include "inputbus/core/events/event_touch.h"
#include "inputbus/core/listeners/event_listener_input.h"

namespace inputbus {
namespace {

std::string strokeName(bool isPressed, bool isRepeat) {
  if (!isPressed) return "released";
  return isRepeat ? "repeated" : "pressed";
}

std::string describe(const EventTouch& event) {
  constexpr std::array kPhases{"touch began", "touch moved", "touch ended", "touch cancelled"};
  std::string text = kPhases.at(static_cast<std::size_t>(event.getEventCode()));
  for (const Touch* touch : event.getTouches()) text += " " + std::to_string(touch->getID());
  return text;
}

std::string describe(const EventController& event) {
  switch (event.getControllerEventType()) {
    case EventController::ControllerEventType::CONNECTION:
      return event.isConnected() ? "controller connected" : "controller disconnected";
    case EventController::ControllerEventType::BUTTON_STATUS_CHANGED:
      return "controller button " + strokeName(event.getKeyStatus().isPressed, event.isRepeat());
    case EventController::ControllerEventType::AXIS_STATUS_CHANGED:
      break;
  }
  return "controller axis";
}

std::string describe(const Event& event) {
  constexpr std::array kMouseKinds{"mouse", "mouse down", "mouse up", "mouse move", "mouse scroll"};
  switch (event.getType()) {
    case Event::Type::TOUCH:
      return describe(static_cast<const EventTouch&>(event));
    case Event::Type::KEYBOARD: {
      const auto& key = static_cast<const EventKeyboard&>(event);
      return "key " + strokeName(key.isPressed(), key.isRepeat());
    }
    case Event::Type::MOUSE:
      return kMouseKinds.at(
          static_cast<std::size_t>(static_cast<const EventMouse&>(event).getMouseEventType()));
    case Event::Type::GAME_CONTROLLER:
      return describe(static_cast<const EventController&>(event));
    case Event::Type::ACCELERATION:
      return "acceleration";
    case Event::Type::FOCUS:
      return "focus";
    case Event::Type::DEVICE:
      return static_cast<const EventDevice&>(event).isConnected() ? "device connected"
                                                                  : "device disconnected";
    case Event::Type::CUSTOM:
      break;
  }
  return "custom " + static_cast<const EventCustom&>(event).getEventName();
}

std::string describe(const RouteStep& step) {
  std::string text = detail::printable(step.listener);
  if (step.touchId) text += " (touch " + std::to_string(*step.touchId) + ")";
  if (!step.wasCalled()) {
    std::string reason(toString(step.skipped));
    std::ranges::replace(reason, '_', ' ');
    return text + ": skipped, " + reason;
  }
  text += ": called";
  if (step.outcome.claimed) text += ", claimed";
  if (step.outcome.swallowed) text += ", swallowed";
  if (step.outcome.stopped) text += ", stopped";
  if (step.outcome.threw) text += ", threw";
  return text;
}

void appendSteps(std::string& text, const Route& route, const std::string& indent) {
  if (route.steps.empty()) text += indent + (route.info.isDropped ? "(dropped)\n" : "(no listener)\n");
  auto nested = route.nested.begin();
  for (std::size_t i = 0; i < route.steps.size(); ++i) {
    text += indent + describe(route.steps[i]) + '\n';
    for (; nested != route.nested.end() && nested->parentStep == i; ++nested) {
      text += indent + "  " + detail::printable(nested->event) + '\n';
      appendSteps(text, *nested, indent + "    ");
    }
  }
}

}  // namespace

std::string stepsToString(const Route& route) {
  std::string text;
  appendSteps(text, route, "  ");
  return text;
}

std::string toString(const Route& route) {
  return detail::printable(route.event) + '\n' + stepsToString(route);
}

Explainer::Explainer(EventDispatcher& dispatcher, Callback onRoute) : _onRoute(std::move(onRoute)) {
  dispatcher.addObserver(*this);
}

void Explainer::onEventStart(const Event& event, const EventInfo& info) {
  std::string text = describe(event);
  if (event.isSynthetic()) text += " (" + std::string(toString(event.getCancelReason())) + ")";
  // The step that is dispatching it will be recorded when its callback returns.
  _open.push_back(
      {.event = std::move(text), .info = info, .parentStep = _open.empty() ? 0 : _open.back().steps.size()});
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
