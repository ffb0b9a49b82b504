#include "bus/service/unix_socket.h"

#include <sys/socket.h>
#include <sys/un.h>

#include <cstdlib>
#include <stdexcept>

#include "inputbus/bus/service/socket_path.h"

namespace inputbus {
namespace service {
namespace {

int callWithAddress(decltype(&::connect) call, int descriptor, const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.empty() || path.size() >= sizeof(address.sun_path) || path.find('\0') != std::string::npos) {
    throw std::invalid_argument("a socket's path must be from 1 to 107 bytes long, and this one has " +
                                std::to_string(path.size()) + ": " + path);
  }
  path.copy(address.sun_path, path.size());
  return call(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0 ? 0 : errno;
}

}  // namespace

UnixSocket::UnixSocket(int flags)
    : _descriptor(
          detail::checked(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0), "cannot make a socket")) {}

int UnixSocket::bind(const std::string& path) const { return callWithAddress(::bind, descriptor(), path); }
int UnixSocket::connect(const std::string& path) const {
  return callWithAddress(::connect, descriptor(), path);
}

}  // namespace service

std::string defaultSocketPath() {
  const char* folder = secure_getenv("XDG_RUNTIME_DIR");
  if (folder == nullptr || *folder == '\0') {
    throw std::invalid_argument("XDG_RUNTIME_DIR is not set, so there is no default socket; give its path");
  }
  return std::string(folder) + "/inputbus.sock";
}

}  // namespace inputbus
