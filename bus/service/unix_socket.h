#pragma once

#include <string>

#include "input/system/descriptor.h"

namespace inputbus::service {

// Owns a Unix stream socket, which is closed at exec. Asio's own sockets are not, so a host's child processes
// would keep them open.
class UnixSocket {
 public:
  // `flags` is 0 or SOCK_NONBLOCK. Throws std::system_error.
  explicit UnixSocket(int flags);

  // Each gives 0 or an errno. They throw std::invalid_argument for a path that no socket can have.
  int bind(const std::string& path) const;
  int connect(const std::string& path) const;

  int descriptor() const { return _descriptor.get(); }
  int release() { return _descriptor.release(); }

 private:
  detail::Descriptor _descriptor;
};

}  // namespace inputbus::service
