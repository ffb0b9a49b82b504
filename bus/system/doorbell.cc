#include "bus/system/doorbell.h"

#include <sys/epoll.h>
#include <sys/timerfd.h>

#include <utility>

#include "input/system/bell.h"

namespace inputbus::detail {

constexpr const char* kFailure = "cannot make the bus's descriptor";

struct Doorbell::Pollable {
  Pollable() {
    for (const int fd : {bell.descriptor(), timer.get()}) {
      epoll_event readable = {.events = EPOLLIN};
      checked(epoll_ctl(either.get(), EPOLL_CTL_ADD, fd, &readable), kFailure);
    }
  }

  // 0 disarms the timer, and clears it if it has fired.
  void setTimer(std::chrono::nanoseconds delay) const {
    const itimerspec once = {
        .it_value = {.tv_sec = delay.count() / std::nano::den, .tv_nsec = delay.count() % std::nano::den}};
    timerfd_settime(timer.get(), 0, &once, nullptr);
  }

  Bell bell;
  Descriptor timer{checked(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK), kFailure)};
  Descriptor either{checked(epoll_create1(EPOLL_CLOEXEC), kFailure)};
};

Doorbell::Doorbell() = default;
Doorbell::~Doorbell() = default;

void Doorbell::ring() {
  // Every ringer does all of this, even if the bell has been rung: the first may be frozen half-way.
  _isRung.exchange(true);
  if (_waitsOnThread.load()) {
    _signal.raise();
  } else if (const Pollable* descriptor = _published.load()) {
    descriptor->bell.ring();
  }
}

void Doorbell::ringAfter(std::chrono::nanoseconds delay) {
  const Pollable* descriptor = _published.load();
  if (descriptor == nullptr) return ring();
  descriptor->setTimer(delay);
  _isTimerSet = true;
}

void Doorbell::clear() {
  if (const Pollable* descriptor = _published.load()) {
    descriptor->bell.clear();
    if (std::exchange(_isTimerSet, false)) descriptor->setTimer({});
  }
  _isRung.exchange(false);
}

void Doorbell::wait(std::optional<std::chrono::nanoseconds> timeout) {
  const std::uint32_t version = _signal.version();
  if (!_isRung.load()) _signal.wait(version, timeout);
}

int Doorbell::descriptor() {
  const Lock lock(_makeDescriptor);
  if (!_descriptor) {
    _descriptor = std::make_unique<Pollable>();
    _published.store(_descriptor.get());
    if (_isRung.load()) ring();
  }
  return _descriptor->either.get();
}

}  // namespace inputbus::detail
