#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/channels/call_list.h"
#include "core/channels/registration.h"
#include "core/channels/secrecy.h"
#include "core/inspect/observer_list.h"

namespace inputbus::detail {

// The dispatches in progress, and whether they have left work for the end of the outermost one.
class DispatchStack {
 public:
  int getDepth() const { return static_cast<int>(_inDispatch); }
  bool isDispatching() const { return _inDispatch > 0; }

  void requestSettling() { _isUnsettled = true; }
  bool isUnsettled() const { return _isUnsettled; }
  bool takeSettlingRequest() { return std::exchange(_isUnsettled, false); }

  // Some member may be due a cancel or a release.
  void requestCancels() { _mayOweCancels = _isUnsettled = true; }
  bool takeCancelsRequest() { return std::exchange(_mayOweCancels, false); }

  void setRunningListener(std::uint64_t word) { _runningWord.store(word, std::memory_order_relaxed); }

  // From any thread. Any listener that runs in private has the one number.
  static constexpr std::uint64_t kPrivateListener = UINT64_MAX;
  std::uint64_t getRunningListener() const {
    const std::uint64_t word = _runningWord.load(std::memory_order_relaxed);
    const bool isPrivate = word != 0 && ((word & Registration::kPrivate) != 0 || secrecy.isOn());
    return isPrivate ? kPrivateListener : word >> Registration::kNumberShift;
  }

  bool isWalking(const CallList& list) const;

  // Keeps getCurrentTarget() from dangling in the callbacks that are running.
  void onNodeDestroyed(const Node& node);

  ObserverList observers;
  Secrecy secrecy;
  // If not, only queued custom events and the life-cycle events are heard.
  bool isEnabled = true;

 private:
  friend class DispatchGuard;
  friend class EventReuse;

  struct Frame {
    Event* event;
    const CallList* list;
  };

  std::span<const Frame> getFrames() const { return std::span(_frames).first(_inDispatch); }
  [[noreturn]] static void refuseToNest();

  std::ptrdiff_t _inDispatch = 0;
  bool _isUnsettled = false;
  bool _mayOweCancels = false;
  // A Registration::word, or 0. It orders nothing: the watchdog wants only the value.
  std::atomic<std::uint64_t> _runningWord = 0;
  std::array<Frame, kMaxDispatchDepth> _frames{};
  std::vector<Node*> _suspendedTargets;  // One for each EventReuse.
};

// Counts as a dispatch while it lives.
class DispatchGuard {
 public:
  DispatchGuard(DispatchStack& stack, Event& event, const CallList* list = nullptr)
      : _stack(stack),
        _outerDepth(stack._inDispatch),
        _outerWord(stack._runningWord.load(std::memory_order_relaxed)) {
    if (_outerDepth == kMaxDispatchDepth) DispatchStack::refuseToNest();
    stack._frames[_outerDepth].event = &event;
    stack._frames[_outerDepth].list = list;
    stack._inDispatch = _outerDepth + 1;
  }
  DispatchGuard(const DispatchGuard&) = delete;
  DispatchGuard& operator=(const DispatchGuard&) = delete;

  // It goes on to walk another list.
  void turnTo(const CallList& list) const { _stack._frames[_outerDepth].list = &list; }

  [[gnu::always_inline]] ~DispatchGuard() {
    _stack._inDispatch = _outerDepth;
    _stack.setRunningListener(_outerWord);
  }

 private:
  DispatchStack& _stack;
  std::ptrdiff_t _outerDepth;
  std::uint64_t _outerWord;
};

// Lets a caller's event object start clean. If a listener is passing on the very event that it was given, the
// outer walk gets its target and its stop flag back afterwards.
class EventReuse {
 public:
  EventReuse(DispatchStack& stack, Event& event);
  EventReuse(const EventReuse&) = delete;
  EventReuse& operator=(const EventReuse&) = delete;
  ~EventReuse();

 private:
  DispatchStack& _stack;
  Event& _event;
  bool _isInFlight;
  bool _wasStopped;
};

// Working memory for each level of nesting. It is kept, so that a steady stream allocates nothing.
template <class T>
class PerDepth {
 public:
  T& operator[](int depth) {
    while (std::cmp_less_equal(_levels.size(), depth)) _levels.push_back(std::make_unique<T>());
    return *_levels[depth];
  }

 private:
  std::vector<std::unique_ptr<T>> _levels;
};

}  // namespace inputbus::detail
