#pragma once

#include <string>
#include <utility>

namespace inputbus::service {

// Owns a Unix stream socket, which is closed at exec.
class UnixSocket {
 public:
  // `flags` is 0 or SOCK_NONBLOCK. Throws std::system_error.
  explicit UnixSocket(int flags);
  UnixSocket(const UnixSocket&) = delete;
  UnixSocket& operator=(const UnixSocket&) = delete;
  ~UnixSocket();

  // Each gives 0 or an errno. They throw std::invalid_argument for a path that no socket can have.
  int bind(const std::string& path) const;
  int connect(const std::string& path) const;

  int descriptor() const { return _descriptor; }
  int release() { return std::exchange(_descriptor, -1); }

 private:
  int _descriptor;
};

}  // namespace inputbus::service
