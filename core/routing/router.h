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
    dispatchCustom(listeners.channels.getCustom(name), payload, origin);
  }

  [[gnu::always_inline]] void dispatchCustom(std::string_view name, PayloadRef payload, Origin origin) {
    if (Channel* channel = listeners.channels.findCustom(name)) [[likely]] {
      dispatchCustom(*channel, payload, origin);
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
    if (needsCare(channel)) [[unlikely]]
      return dispatchCustomWithCare(channel, payload, Origin::Bus);
    EventCustom event(&channel.getId(), payload);
    try {
      const DispatchGuard guard(stack, event, &channel.calls);
      for (PackedCall* first = channel.calls.getFirst();; Access::renew(event, payload)) {
        walkCustom(channel.calls, first, event);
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

  void addObserver(RoutingObserver& observer);
  void onReordered(Node& node);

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

  bool needsCare(const Channel& channel) const { return !channel.calls.isFresh() || _isWary; }

  // The hot path. Whatever is rare leaves it for routeCustom, which gives the same result.
  [[gnu::always_inline]] void dispatchCustom(Channel& channel, PayloadRef payload, Origin origin) {
    if (needsCare(channel)) [[unlikely]]
      return dispatchCustomWithCare(channel, payload, origin);
    EventCustom event(&channel.getId(), payload);
    try {
      const DispatchGuard guard(stack, event, &channel.calls);
      walkCustom(channel.calls, channel.calls.getFirst(), event);
    } catch (...) {
      settleAfterError();
      throw;
    }
    settle();
  }

  [[gnu::always_inline]] void walkCustom(CallList& list, PackedCall* first, EventCustom& event) {
    constexpr std::uint64_t kRare = Registration::kIneligible | Registration::kScoped | Registration::kOnNode;
    for (PackedCall* call = first;; ++call) {
      const std::uint64_t word = call->word;
      if ((word & (kRare | Registration::kBoxed)) == 0) [[likely]] {
        stack.setRunningListener(word);
        call->run(&event);
      } else if ((word & kRare) == 0) {
        stack.setRunningListener(word);
        (*static_cast<CustomCallback::Function*>(call->run.object))(&event);  // Saves run's own call.
      } else if (word == CallList::kEnd) [[likely]] {
        break;
      } else if ((word & Registration::kIneligible) == 0) {
        callWithCare(list.getRegistration(*call), event);
      }
      if (event.isStopped()) [[unlikely]]
        break;
    }
  }

  void callWithCare(const Registration& registration, EventCustom& event);
  [[gnu::cold]] void dispatchCustomWithCare(Channel& channel, PayloadRef payload, Origin origin);
  void dispatchToNobody(std::string_view name, PayloadRef payload, Origin origin);
  void routeCustom(Channel* channel, EventCustom& event, Origin origin);
  void cancelEarlierTouches(const EventTouch& event);
  void route(Event& event, Origin origin);

  void settleNow();
  void settleOneStep();
  void settleAfterError() noexcept;

  bool _isEnabled = true;
  // Set while it is disabled or observed, or a node has moved: one test for the hot path. routeCustom clears
  // it.
  bool _isWary = false;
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
