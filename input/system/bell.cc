#include "input/system/bell.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <array>

namespace inputbus::detail {

Bell::Bell() : _event(checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "cannot make an eventfd")) {}

void Bell::ring() const { eventfd_write(descriptor(), 1); }

void Bell::clear() const {
  eventfd_t rings = 0;
  eventfd_read(descriptor(), &rings);
}

void Bell::wait(int milliseconds, int other, short events) const {
  std::array<pollfd, 2> waits = {{{descriptor(), POLLIN, 0}, {other, events, 0}}};
  poll(waits.data(), waits.size(), milliseconds);
  if (waits[0].revents != 0) clear();
}

}  // namespace inputbus::detail
