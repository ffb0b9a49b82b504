#pragma once

#include <sys/stat.h>

#include <string>

#include "bus/service/unix_socket.h"

namespace inputbus::service {

// A listening socket's name in the file system, which it removes when it dies. One thread at a time.
class SocketFile {
 public:
  // Binds `socket` and listens. The file has mode 0600 from its first moment, and then 0660 if there is a
  // group. A socket that nobody listens on is replaced. Throws as Server's constructor does.
  SocketFile(const UnixSocket& socket, std::string path, const std::string& group);
  SocketFile(const SocketFile&) = delete;
  SocketFile& operator=(const SocketFile&) = delete;
  ~SocketFile() { remove(); }

  // Leaves alone a file that has taken its place.
  void remove();

 private:
  void removeStale() const;
  [[noreturn]] void fail(int error, const std::string& action);

  const std::string _path;
  bool _isOurs = false;
  struct stat _identity {};
};

}  // namespace inputbus::service
