#include "core/routing/custom_router.h"

#include <algorithm>

#include "inputbus/core/events/life_cycle.h"

namespace inputbus::detail {

void CustomRouter::dispatchQueued(NameRef name, PayloadRef payload) {
  dispatchCustoms<Origin::Bus>({_stack, _listeners.channels}, name, payload, kNoMore);
}

void CustomRouter::route(Channel* channel, EventCustom& event, Origin origin) {
  const bool isLifeCycle = channel != nullptr && channel->isLifeCycle;
  const bool isDropped = !_stack.isEnabled && !isLifeCycle && origin != Origin::Bus;
  Walk walk(_stack, event, origin, isDropped);
  if (channel == nullptr || isDropped) return;
  if (isLifeCycle && channel->getId() == EVENT_COME_TO_BACKGROUND) _onBackground();

  const Channel::Pin order(_listeners.sorted(*channel));
  _isWary = !_stack.isEnabled || !_stack.observers.isEmpty() || _stack.secrecy.isOn();
  // A life-cycle channel stays stale, which keeps its events off the hot path.
  CallList& calls = channel->calls;
  if (!calls.isFresh() && !isLifeCycle && !_stack.isWalking(calls)) calls.pack(order->entries);
  bool isHeard = false;
  walk.offer(*order, 0, order->entries.size(), [&](const Registration& registration) {
    walk.call(registration, [&](CallOutcome&) {
      isHeard = true;
      runCallback(registration, event);
    });
  });
  if (!isHeard && !isLifeCycle && origin == Origin::Bus) reportUnheard(*channel);
}

bool CustomRouter::callWithCare(const Registration& registration, EventCustom& event) {
  const bool isCalled = callListener(_stack, event, registration, [&] { runCallback(registration, event); });
  event.setCurrentTarget(nullptr);
  return isCalled;
}

void CustomRouter::runCallback(const Registration& registration, EventCustom& event) {
  event.takeMissedType();  // The hot path leaves it as it is.
  callbackOf(registration.as<EventListenerCustom>()).getCall()(&event);
  if (const std::type_info* wanted = event.takeMissedType())
    _misses.onMismatch(event.getEventName(), *wanted, event.getPayloadType());
}

void CustomRouter::reportUnheard(Channel& channel) {
  const auto isPaused = [](const Registration* entry) {
    return (entry->word & Registration::kIneligible) == Registration::kPaused;
  };
  _misses.onUnheard(channel.getId(), std::ranges::any_of(Channel::Pin(channel)->entries, isPaused));
}

void CustomRouter::dispatchCustomWithCare(Channel& channel, PayloadRef payload, Origin origin) {
  EventCustom event(&channel.getId(), payload);
  _settler.runAndSettle([&] { route(&channel, event, origin); });
}

void CustomRouter::dispatchToNobody(std::string_view name, PayloadRef payload, Origin origin) {
  if (origin == Origin::Bus) _misses.onUnheard(name, false);
  if (_stack.observers.isEmpty()) return;
  std::string& text = _unheardNames[_stack.getDepth()];
  text = name;
  EventCustom event(&text, payload);
  _settler.runAndSettle([&] { route(nullptr, event, origin); });
}

}  // namespace inputbus::detail
