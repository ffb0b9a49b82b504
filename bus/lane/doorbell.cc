#include "bus/lane/doorbell.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace inputbus::detail {
namespace {

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot make the bus's descriptor");
  return result;
}

struct OwnedFile {
  explicit OwnedFile(int result) : fd(checked(result)) {}
  OwnedFile(const OwnedFile&) = delete;
  OwnedFile& operator=(const OwnedFile&) = delete;
  ~OwnedFile() { close(fd); }

  int fd;
};

}  // namespace

struct Doorbell::Descriptor {
  Descriptor() {
    for (const int fd : {bell.fd, timer.fd}) {
      epoll_event readable = {.events = EPOLLIN};
      checked(epoll_ctl(either.fd, EPOLL_CTL_ADD, fd, &readable));
    }
  }

  // 0 disarms the timer, and clears it if it has fired.
  void setTimer(std::chrono::nanoseconds delay) const {
    const itimerspec once = {.it_value = {.tv_nsec = delay.count()}};
    timerfd_settime(timer.fd, 0, &once, nullptr);
  }

  OwnedFile bell{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  OwnedFile timer{timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)};
  OwnedFile either{epoll_create1(EPOLL_CLOEXEC)};
};

Doorbell::Doorbell() = default;
Doorbell::~Doorbell() = default;

void Doorbell::ring() {
  // Every ringer does all of this, even if the bell has been rung: the first may be frozen half-way.
  _isRung.exchange(true);
  if (_waitsOnThread.load()) {
    _signal.raise();
  } else if (const Descriptor* descriptor = _published.load()) {
    eventfd_write(descriptor->bell.fd, 1);
  }
}

void Doorbell::ringAfter(std::chrono::nanoseconds delay) {
  const Descriptor* descriptor = _published.load();
  if (descriptor == nullptr) return ring();
  descriptor->setTimer(delay);
  _isTimerSet = true;
}

void Doorbell::clear() {
  if (const Descriptor* descriptor = _published.load()) {
    eventfd_t rings = 0;
    eventfd_read(descriptor->bell.fd, &rings);
    if (std::exchange(_isTimerSet, false)) descriptor->setTimer({});
  }
  _isRung.exchange(false);
}

void Doorbell::wait(std::optional<std::chrono::nanoseconds> timeout) {
  const std::uint32_t version = _signal.version();
  if (_isRung.load()) return;
  if (timeout) {
    _signal.wait(version, *timeout);
  } else {
    _signal.wait(version);
  }
}

int Doorbell::descriptor() {
  const std::lock_guard lock(_makeDescriptor);
  if (!_descriptor) {
    _descriptor = std::make_unique<Descriptor>();
    _published.store(_descriptor.get());
    if (_isRung.load()) ring();
  }
  return _descriptor->either.fd;
}

}  // namespace inputbus::detail
