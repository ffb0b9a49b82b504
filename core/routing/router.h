#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <span>

#include "core/routing/bus_connection.h"
#include "core/routing/dispatch_thread.h"
#include "core/routing/focus.h"
#include "core/routing/input_router.h"
#include "core/routing/listener_registry.h"
#include "core/routing/touch_router.h"
#include "inputbus/core/view.h"

namespace inputbus {

class Director;

namespace detail {

// The inside of an EventDispatcher. It owns the parts, sends each event to the one that routes it, and
// settles what was held back once no dispatch is in progress. For the dispatch thread; callers check that.
class Router {
 public:
  explicit Router(EventDispatcher& dispatcher) : owner(dispatcher) {}
  Router(const Router&) = delete;
  Router& operator=(const Router&) = delete;

  // The two steps of destruction, on any thread; the first may be repeated. Between them a director lets go
  // of its scenes, whose destructors may still use the dispatcher. Neither calls a listener.
  void beginClosing();
  void finishClosing();

  // The event must be of its type's class.
  void dispatch(Event& event, Origin origin);

  [[gnu::always_inline]] void dispatchCustom(const InternedName& name, PayloadRef payload, Origin origin) {
    EventCustom event(&name.text, payload);
    dispatchCustom(listeners.channels.getCustom(name), event, origin);
  }

  [[gnu::always_inline]] void dispatchCustom(std::string_view name, PayloadRef payload, Origin origin) {
    if (Channel* channel = listeners.channels.findCustom(name)) {
      EventCustom event(&channel->getId(), payload);
      dispatchCustom(*channel, event, origin);
    } else if (!stack.observers.isEmpty()) {
      dispatchToNobody(name, payload, origin);
    }
  }

  // Queued events of one name, each of them an outermost dispatch. While they leave nothing to settle, they
  // share the look-up and the event object. `next(PayloadRef&)` gives the next payload, or false; it is not
  // asked once a listener has changed something or thrown.
  template <class Next>
  [[gnu::always_inline]] void dispatchQueuedRun(NameRef name, PayloadRef payload, Next next) {
    ChannelTable& channels = listeners.channels;
    Channel* found =
        name.interned() != nullptr ? &channels.getCustom(*name.interned()) : channels.findCustom(name.text());
    if (found == nullptr) return dispatchCustom(name.text(), payload, Origin::Bus);
    Channel& channel = *found;
    EventCustom event(&channel.getId(), payload);
    if (needsCare(channel)) [[unlikely]]
      return dispatchCustomWithCare(channel, event, Origin::Bus);
    try {
      const DispatchGuard guard(stack, event);
      const Channel::Pin order(channel);
      const std::span entries(order->entries);
      for (;; Access::renew(event, payload)) {
        walkCustom(entries, event);
        if (stack.isUnsettled() || needsCare(channel) || !next(payload)) break;
      }
    } catch (...) {
      settleAfterError();
      throw;
    }
    settle();
  }

  // Outside any dispatch: admits held listeners, sends the cancels that are due, runs the deferred actions
  // and frees what was removed. It finishes even if user code throws, and then throws the first exception.
  void settle() {
    if (stack.isUnsettled() && !stack.isDispatching()) [[unlikely]]
      settleNow();
  }

  // Runs at the next settling.
  void defer(std::function<void()> action);

  void setEnabled(bool enabled);
  bool isEnabled() const { return _isEnabled; }

  // Makes everyone who holds a touch or a key due its end.
  void cutAllInput(CancelReason reason);

  // The same, and the producers let go of what they hold.
  void releaseAllInput(CancelReason reason);

  // Null unless the listener is registered here.
  Registration* findRegistration(const EventListener* listener) const;

  EventDispatcher& owner;
  DispatchThread thread;
  DispatchStack stack;
  ListenerRegistry listeners{*this, stack};
  CameraSet cameras;
  TouchRouter touches{stack, listeners, cameras};
  InputRouter input{stack, listeners, cameras};
  View view;
  BusConnection bus;
  Focus focus{*this};
  Director* director = nullptr;
  const std::shared_ptr<RouterHandle> handle = std::make_shared<RouterHandle>(*this);
  std::shared_ptr<const void> lifetime = std::make_shared<char>();  // Dropped as closing ends.

 private:
  template <class Dispatch>
  void runAndSettle(Dispatch dispatch);

  bool needsCare(const Channel& channel) const {
    return channel.isDirty() || channel.isLifeCycle || !_isEnabled || !stack.observers.isEmpty() ||
           listeners.drawing.hasDirtyNodes();
  }

  // The hot path. Whatever is rare leaves it for routeCustom, which gives the same result.
  [[gnu::always_inline]] void dispatchCustom(Channel& channel, EventCustom& event, Origin origin) {
    if (needsCare(channel)) [[unlikely]] {
      dispatchCustomWithCare(channel, event, origin);
      return;
    }
    try {
      const DispatchGuard guard(stack, event);
      const Channel::Pin order(channel);
      walkCustom(order->entries, event);
    } catch (...) {
      settleAfterError();
      throw;
    }
    settle();
  }

  [[gnu::always_inline]] void walkCustom(std::span<Registration* const> entries, EventCustom& event) {
    for (const Registration* registration : entries) {
      const std::uint64_t word = registration->word;
      if ((word & (Registration::kIneligible | Registration::kScoped)) == 0) [[likely]] {
        callCustom(*registration, word, event);
      } else if ((word & Registration::kIneligible) == 0) {
        callScoped(*registration, event);
      }
      if (event.isStopped()) [[unlikely]]
        break;
    }
  }

  [[gnu::always_inline]] void callCustom(const Registration& registration, std::uint64_t word,
                                         EventCustom& event) {
    const auto& callback = Access::callback(static_cast<const EventListenerCustom&>(*registration.listener));
    Access::setTarget(event, registration.node);
    stack.setRunningListener(word);
    callback(&event);
  }

  void callScoped(const Registration& registration, EventCustom& event);
  void dispatchCustomWithCare(Channel& channel, EventCustom& event, Origin origin);
  void dispatchToNobody(std::string_view name, PayloadRef payload, Origin origin);
  void routeCustom(Channel* channel, EventCustom& event, Origin origin);
  void cancelEarlierTouches(const EventTouch& event);
  void route(Event& event, Origin origin);

  void settleNow();
  void settleOneStep();
  void settleAfterError() noexcept;

  bool _isEnabled = true;
  std::deque<std::function<void()>> _deferred;
  PerDepth<std::string> _unheardNames;  // For observers, of events that have no channel to hold their name.
};

// Throws std::logic_error, naming the call, off the dispatch thread.
inline Router& routerFor(const EventDispatcher& dispatcher, const char* call) {
  Router& router = Access::router(dispatcher);
  router.thread.require(call);
  return router;
}

// The router that a node has a scene, listeners or the focus in, or last had. Null if none, or if it is gone.
inline Router* routerOf(const Node& node) {
  const auto& home = Access::links(node).home;
  return home ? home->get() : nullptr;
}

// Null too unless the node belongs to that router's dispatch thread.
inline Router* attachedRouterOf(const Node& node) {
  const NodeLinks& links = Access::links(node);
  return links.isInScene || links.firstListener != nullptr || links.hasFocus ? routerOf(node) : nullptr;
}

}  // namespace detail
}  // namespace inputbus
