#include "bus/service/uptake.h"

#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>

namespace inputbus::service {

void Uptake::look(int socket) {
  // For a Unix socket this is the memory of the packets that the client has not read to their end.
  int unread = 0;
  ioctl(socket, SIOCOUTQ, &unread);
  _lastLook = Clock::now();
  if (_unread == 0 || unread < _unread) _lastProgress = _lastLook;
  _unread = unread;
}

int bytesToRead(int socket) {
  int count = 0;
  ioctl(socket, FIONREAD, &count);
  return count;
}

bool hasHungUp(int socket) {
  pollfd entry{socket, 0, 0};
  return poll(&entry, 1, 0) > 0;
}

}  // namespace inputbus::service
