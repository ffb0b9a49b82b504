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
#include "core/routing/miss_report.h"
#include "core/routing/touch_router.h"
#include "inputbus/core/scene/view.h"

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

  // The same for an outermost dispatch from the bus.
  void dispatchFromProducer(Event& event);

  // For the dispatch thread's own calls. `name` is whatever makes a NameRef.
  template <class Name>
  [[gnu::always_inline]] void dispatchCustom(Name name, PayloadRef payload) {
    const auto stop = [](Channel*&, EventCustom&, const DispatchGuard&) { return false; };
    dispatchCustoms<Origin::Caller>(NameRef(name), payload, stop);
  }

  // Queued events, each of them an outermost dispatch. queued_run.h describes the Run.
  template <class Run>
  [[gnu::always_inline]] void dispatchQueuedRun(Run& run) {
    const auto next = [&](Channel * &channel, EventCustom & event, const DispatchGuard& guard)
        __attribute__((always_inline)) {
      if (stack.isUnsettled() || !run.hasNext()) [[unlikely]]
        return false;
      if (!run.isNextNamedAlike()) [[unlikely]] {
        channel = listeners.channels.findToDispatch(run.getNextName());
        if (channel == nullptr) [[unlikely]]
          return false;
        guard.turnTo(channel->calls);
        Access::setName(event, channel->getId());
      }
      if (needsCare(*channel)) [[unlikely]]
        return false;
      run.advance();
      Access::renew(event, channel->getId(), run.getPayload());
      return true;
    };
    dispatchCustoms<Origin::Bus>(run.getName(), run.getPayload(), next);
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

  DispatchThread thread;
  BusConnection bus;
  EventDispatcher& owner;
  DispatchStack stack;
  ListenerRegistry listeners{*this, stack};
  CameraSet cameras;
  TouchRouter touches{stack, listeners, cameras};
  InputRouter input{stack, listeners, cameras};
  View view;
  MissReport misses{bus};
  Focus focus{*this};
  Director* director = nullptr;
  const std::shared_ptr<RouterHandle> handle = std::make_shared<RouterHandle>(*this);
  std::shared_ptr<const void> lifetime = std::make_shared<char>();  // Dropped as closing ends.

 private:
  template <class Dispatch>
  void runAndSettle(Dispatch dispatch);

  bool needsCare(const Channel& channel) const { return !channel.calls.isFresh() || _isWary; }

  // The hot path. Whatever is rare leaves it for routeCustom, which gives the same result. For as long as
  // `next(channel, event, guard)` turns to further events, they share the guard and the event object.
  template <Origin From, class Next>
  [[gnu::always_inline]] void dispatchCustoms(NameRef name, PayloadRef payload, Next next) {
    Channel* channel = listeners.channels.findToDispatch(name);
    if (channel == nullptr) [[unlikely]]
      return dispatchToNobody(name.text(), payload, From);
    if (needsCare(*channel)) [[unlikely]]
      return dispatchCustomWithCare(*channel, payload, From);
    EventCustom event(&channel->getId(), payload);
    try {
      const DispatchGuard guard(stack, event, &channel->calls);
      do {
        const bool isHeard = walkCustom(channel->calls, event);
        if (From == Origin::Bus && !isHeard) [[unlikely]]
          reportUnheard(*channel);
      } while (next(channel, event, guard));
    } catch (...) {
      settleAfterError();
      throw;
    }
    settle();
  }

  // Returns whether it called any listener.
  [[gnu::always_inline]] bool walkCustom(CallList& list, EventCustom& event) {
    constexpr std::uint64_t kRare = Registration::kIneligible | Registration::kScoped | Registration::kOnNode;
    bool isHeard = false;
    PackedCall* call = list.getFirst();
    // Most names have one plain listener, which then costs no jump.
    if ((call->word & (kRare | Registration::kBoxed)) == 0) [[likely]] {
      stack.setRunningListener(call->word);
      call->run(&event);
      if ((++call)->word == CallList::kEnd || event.isStopped()) [[likely]]
        return true;
      isHeard = true;
    }
    for (;; ++call) {
      const std::uint64_t word = call->word;
      if ((word & (kRare | Registration::kBoxed)) == 0) [[likely]] {
        stack.setRunningListener(word);
        call->run(&event);
      } else if ((word & kRare) == 0) {
        stack.setRunningListener(word);
        (*static_cast<CustomCallback::Function*>(call->run.object))(&event);  // Saves run's own call.
      } else if (word == CallList::kEnd) [[likely]] {
        return isHeard;
      } else if ((word & Registration::kIneligible) != 0 ||
                 !callWithCare(list.getRegistration(*call), event)) {
        continue;
      }
      isHeard = true;
      if (event.isStopped()) [[unlikely]]
        return true;
    }
  }

  // False if its subscription has ended.
  bool callWithCare(const Registration& registration, EventCustom& event);
  void runCallback(const Registration& registration, EventCustom& event);
  [[gnu::cold]] void reportUnheard(Channel& channel);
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
