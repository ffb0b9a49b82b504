#include "core/routing/touch_router.h"

#include <algorithm>
#include <cstdint>
#include <tuple>

#include "core/routing/hit_test.h"
#include "inputbus/core/event_listener_touch.h"

namespace inputbus::detail {
namespace {

using Phase = EventTouch::EventCode;

const EventListenerTouchOneByOne& asOneByOne(const Registration& registration) {
  return static_cast<const EventListenerTouchOneByOne&>(*registration.listener);
}

const EventListenerTouchAllAtOnce& asAllAtOnce(const Registration& registration) {
  return static_cast<const EventListenerTouchAllAtOnce&>(*registration.listener);
}

const auto& laterCallback(const EventListenerTouchOneByOne& listener, Phase phase) {
  if (phase == Phase::MOVED) return listener.onTouchMoved;
  return phase == Phase::ENDED ? listener.onTouchEnded : listener.onTouchCancelled;
}

const auto& laterCallback(const EventListenerTouchAllAtOnce& listener, Phase phase) {
  if (phase == Phase::MOVED) return listener.onTouchesMoved;
  return phase == Phase::ENDED ? listener.onTouchesEnded : listener.onTouchesCancelled;
}

// Why a listener is not offered a touch that begins, or None.
SkipReason screen(const Registration& registration, int maxTouches, const Camera* camera,
                  const Touch& touch) {
  const SkipReason miss = hitTest(registration, camera, touch.getLocation());
  if (miss != SkipReason::None) return miss;
  return maxTouches > 0 && registration.openCount >= maxTouches ? SkipReason::TooManyTouches
                                                                : SkipReason::None;
}

const Device* producerOf(const Event& event, Origin origin) {
  return origin == Origin::Bus ? event.getDevice() : nullptr;
}

}  // namespace

// Fills a scratch list of fingers, and keeps their records from being reused while it lives.
class TouchRouter::FingerList {
 public:
  explicit FingerList(Scratch& scratch) : _fingers(scratch.fingers) {}
  FingerList(const FingerList&) = delete;
  FingerList& operator=(const FingerList&) = delete;
  ~FingerList() {
    for (const Finger& finger : _fingers) --finger.open->walks;
    _fingers.clear();
  }

  void add(Touch& touch, OpenTouch& open) {
    _fingers.push_back({&touch, &open});
    ++open.walks;
  }

 private:
  std::vector<Finger>& _fingers;
};

bool TouchRouter::supersede(const EventTouch& event) {
  bool isAnyDue = false;
  for (const Touch* touch : event.getTouches()) {
    // Superseded ones too: this event may come from a callback of a cancel that others are still waiting for.
    const auto idOf = [](const auto& open) { return open->copy.getID(); };
    for (const auto& old : std::ranges::equal_range(audiences.getAll(), touch->getID(), {}, idOf)) {
      old->cut(CancelReason::Restarted);
      old->isOver = old->isSuperseded = true;
      isAnyDue |= old->anyMember(&Member::isOwed);
      _stack.requestCancels();
    }
  }
  return isAnyDue;
}

void TouchRouter::route(EventTouch& event, Origin origin) {
  Scratch& scratch = _scratch[_stack.getDepth()];
  if (event.getEventCode() == Phase::BEGAN) {
    begin(event, origin, scratch);
  } else {
    carryOn(event, origin, scratch);
  }
  // Settling would do it too, but one callback may dispatch any number of taps.
  if (_stack.isDispatching() && event.getEventCode() != Phase::MOVED) audiences.recycle();
}

void TouchRouter::drop(const EventTouch& event) {
  if (event.getEventCode() == Phase::MOVED) return;
  for (const Touch* touch : event.getTouches()) {
    if (OpenTouch* open = audiences.find(touch->getID())) open->isOver = true;
  }
  _stack.requestSettling();
}

bool TouchRouter::handOver(const Registration& taker, int touchId) {
  OpenTouch* open = audiences.find(touchId);
  const auto isTaker = [&](const Member& member) {
    return &member.getRegistration() == &taker && member.isListening();
  };
  if (open == nullptr || !open->anyMember(isTaker)) return false;
  open->cut(CancelReason::HandedOver, &taker);
  _stack.requestCancels();
  return true;
}

void TouchRouter::begin(EventTouch& event, Origin origin, Scratch& scratch) {
  const auto cameras = _cameras.getList();
  Walk walk(_stack, event, origin);
  ChannelTable& channels = _listeners.channels;
  const Channel::Pin oneByOne(_listeners.sorted(channels.getBuiltIn(EventListener::Type::TOUCH_ONE_BY_ONE)));
  const Channel::Pin allAtOnce(
      _listeners.sorted(channels.getBuiltIn(EventListener::Type::TOUCH_ALL_AT_ONCE)));

  FingerList fingers(scratch);
  for (Touch* touch : event.getTouches()) {
    if (audiences.find(touch->getID()) != nullptr) continue;  // The event lists it twice.
    OpenTouch& open = audiences.open(*touch);
    open.remember(*touch, producerOf(event, origin));
    open.cameras = cameras;
    fingers.add(*touch, open);
  }

  for (Finger& finger : scratch.fingers) {
    walk.startPass(finger.touch->getID());
    if (finger.open->cutReason != CancelReason::None) walk.block(SkipReason::Cancelled);
    walk.offerThrough(*cameras, *oneByOne, scratch.served, [&](Registration& registration, Camera* camera) {
      return ask(walk, event, finger, registration, camera);
    });
  }

  walk.startPass(std::nullopt);
  if (std::ranges::all_of(scratch.fingers, &Finger::isSwallowed)) walk.block(SkipReason::BehindSwallower);
  walk.offerThrough(*cameras, *allAtOnce, scratch.served, [&](Registration& registration, Camera* camera) {
    return show(walk, event, scratch, registration, camera);
  });
}

// Returns whether the listener claimed the touch.
inline bool TouchRouter::ask(Walk& walk, EventTouch& event, Finger& finger, Registration& registration,
                             Camera* camera) {
  const auto& listener = asOneByOne(registration);
  SkipReason refusal = screen(registration, listener.getMaxTouches(), camera, *finger.touch);
  if (!listener.onTouchBegan) refusal = SkipReason::NoCallback;
  if (refusal != SkipReason::None) {
    walk.skip(registration, refusal);
    return false;
  }

  const CallOutcome outcome = walk.call(registration, [&](CallOutcome& result) {
    result.claimed = listener.onTouchBegan(finger.touch, &event);
    result.swallowed = result.claimed && listener.isSwallowTouches();
  });
  OpenTouch& open = *finger.open;
  if (open.cutReason != CancelReason::None) walk.block(SkipReason::Cancelled);
  if (!outcome.claimed) return false;

  open.admit(open.claimers, Member(registration, camera));
  if (!open.claimers.back().isListening()) _stack.requestCancels();
  finger.isSwallowed = outcome.swallowed;
  if (outcome.swallowed) walk.block(SkipReason::BehindSwallower);
  return true;
}

// Returns whether the listener was shown any touch.
bool TouchRouter::show(Walk& walk, EventTouch& event, Scratch& scratch, Registration& registration,
                       Camera* camera) {
  const auto& listener = asAllAtOnce(registration);
  SkipReason refusal = SkipReason::Cancelled;
  scratch.shown.clear();
  for (const Finger& finger : scratch.fingers) {
    if (finger.isSwallowed || finger.open->cutReason != CancelReason::None) continue;
    refusal = screen(registration, listener.getMaxTouches(), camera, *finger.touch);
    if (refusal != SkipReason::None) continue;
    finger.open->admit(finger.open->viewers, Member(registration, camera));
    scratch.shown.push_back(finger.touch);
  }
  if (scratch.shown.empty()) {
    walk.skip(registration, refusal);
    return false;
  }
  walk.notify(registration, listener.onTouchesBegan, scratch.shown, &event);
  return true;
}

void TouchRouter::carryOn(EventTouch& event, Origin origin, Scratch& scratch) {
  Walk walk(_stack, event, origin);
  const bool isLast = event.getEventCode() != Phase::MOVED;
  FingerList fingers(scratch);
  for (Touch* touch : event.getTouches()) {
    OpenTouch* open = audiences.find(touch->getID());
    if (open == nullptr || open->isOver) continue;
    open->remember(*touch, producerOf(event, origin));
    open->isOver = isLast;
    fingers.add(*touch, *open);
  }
  if (!isLast) {
    deliver(walk, event, scratch, CancelReason::None);
    return;
  }

  const auto cutWhoMissedIt = [&](CancelReason reason) {
    for (const Finger& finger : scratch.fingers) {
      finger.open->cut(finger.isSwallowed ? CancelReason::Swallowed : reason);
    }
    _stack.requestCancels();
  };
  try {
    deliver(walk, event, scratch, CancelReason::None);
  } catch (...) {
    cutWhoMissedIt(CancelReason::ListenerThrew);
    throw;
  }
  cutWhoMissedIt(CancelReason::Stopped);
}

bool TouchRouter::sendCancel(bool onlySuperseded) {
  Scratch& scratch = _scratch[_stack.getDepth()];
  CancelReason reason = CancelReason::None;
  const Device* device = nullptr;
  FingerList fingers(scratch);
  scratch.shown.clear();
  for (const auto& open : audiences.getAll()) {
    if (onlySuperseded && !open->isSuperseded) continue;
    if (reason == CancelReason::None) {
      reason = firstDueReason(open->claimers);
      if (reason == CancelReason::None) reason = firstDueReason(open->viewers);
      if (reason == CancelReason::None) continue;
      device = open->device;
    }
    const auto isDue = [reason](const Member& member) { return member.getDueReason() == reason; };
    if (open->device != device || !open->anyMember(isDue)) continue;
    open->getTouch().setSamples({});
    fingers.add(open->getTouch(), *open);
    scratch.shown.push_back(&open->getTouch());
  }
  if (reason == CancelReason::None) return false;

  EventTouch& event = scratch.cancel;
  event.setEventCode(Phase::CANCELLED);
  event.setTouches(scratch.shown);
  event.setOrigin(device, {}, reason);
  const EventReuse reuse(_stack, event);
  Walk walk(_stack, event, Origin::Library);
  deliver(walk, event, scratch, reason);
  return true;
}

void TouchRouter::deliver(Walk& walk, EventTouch& event, Scratch& scratch, CancelReason due) {
  lineUpViewers(scratch, due);
  for (Finger& finger : scratch.fingers) tellClaimers(walk, event, finger, due);
  tellViewers(walk, event, scratch, due);
}

void TouchRouter::lineUpViewers(Scratch& scratch, CancelReason due) {
  scratch.viewings.clear();
  for (const Finger& finger : scratch.fingers) {
    for (Member& member : finger.open->viewers) {
      if (member.isOwed() && member.getDueReason() == due)
        scratch.viewings.push_back({0, 0, &finger, &member});
    }
  }
  if (scratch.viewings.size() < 2) return;

  _listeners.sorted(_listeners.channels.getBuiltIn(EventListener::Type::TOUCH_ALL_AT_ONCE));
  const CameraList& cameras = *_cameras.getList();
  for (Viewing& viewing : scratch.viewings) {
    const Registration& registration = viewing.member->getRegistration();
    viewing.place = registration.index;
    if (registration.node != nullptr) {
      viewing.band = 1 + firstCameraToSee(cameras, *registration.node);
    } else {
      viewing.band = registration.priority < 0 ? 0 : SIZE_MAX;
    }
  }
  std::ranges::sort(scratch.viewings, {}, [](const Viewing& viewing) {
    return std::tuple(viewing.band, viewing.place, viewing.finger);
  });
}

void TouchRouter::tellClaimers(Walk& walk, EventTouch& event, Finger& finger, CancelReason due) {
  const Phase phase = event.getEventCode();
  walk.startPass(finger.touch->getID());
  for (Member& member : finger.open->claimers) {
    if (walk.isPassOver()) return;
    if (!member.isOwed() || member.getDueReason() != due) continue;
    const Registration& registration = member.getRegistration();
    if (due == CancelReason::None && !walk.admits(registration)) continue;
    if (phase != Phase::MOVED) member.close();

    const auto& listener = asOneByOne(registration);
    const auto swallows = [&] { return due == CancelReason::None && listener.isSwallowTouches(); };
    if (const auto& callback = laterCallback(listener, phase)) {
      const VisitingCamera visiting(member.getCamera());
      walk.call(registration, [&](CallOutcome& result) {
        callback(finger.touch, &event);
        result.swallowed = swallows();
      });
    } else {
      walk.skip(registration, SkipReason::NoCallback);
    }
    finger.isSwallowed = swallows();
    if (finger.isSwallowed) walk.block(SkipReason::BehindSwallower);
  }
}

void TouchRouter::tellViewers(Walk& walk, EventTouch& event, Scratch& scratch, CancelReason due) {
  const Phase phase = event.getEventCode();
  walk.startPass(std::nullopt);
  for (auto next = scratch.viewings.begin(); next != scratch.viewings.end() && !walk.isPassOver();) {
    const Member& first = *next->member;
    const Registration& registration = first.getRegistration();
    const auto group =
        std::ranges::subrange(next, std::find_if(next, scratch.viewings.end(), [&](const Viewing& other) {
                                return &other.member->getRegistration() != &registration;
                              }));
    next = group.end();
    if (!first.isRegistered() || (due == CancelReason::None && !walk.admits(registration))) continue;

    SkipReason refusal = SkipReason::Cancelled;
    scratch.shown.clear();
    for (const Viewing& viewing : group) {
      if (viewing.finger->isSwallowed) {
        refusal = SkipReason::BehindSwallower;
      } else if (viewing.member->isOwed() && viewing.member->getDueReason() == due) {
        if (phase != Phase::MOVED) viewing.member->close();
        scratch.shown.push_back(viewing.finger->touch);
      }
    }
    if (scratch.shown.empty()) {
      walk.skip(registration, refusal);
      continue;
    }
    const VisitingCamera visiting(first.getCamera());
    walk.notify(registration, laterCallback(asAllAtOnce(registration), phase), scratch.shown, &event);
  }
}

}  // namespace inputbus::detail
