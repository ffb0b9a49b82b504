#include "bus/cli/bridge/exchange.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace inputbus::bridge {

Bell::Bell() : _descriptor(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (_descriptor < 0) throw std::system_error(errno, std::generic_category(), "cannot make an eventfd");
}

Bell::~Bell() { close(_descriptor); }

void Bell::ring() const { eventfd_write(_descriptor, 1); }

void Bell::wait(int milliseconds, int other, short events) const {
  std::array<pollfd, 2> waits = {{{_descriptor, POLLIN, 0}, {other, events, 0}}};
  poll(waits.data(), waits.size(), milliseconds);
  eventfd_t rings = 0;
  if (waits[0].revents != 0) eventfd_read(_descriptor, &rings);
}

}  // namespace inputbus::bridge
