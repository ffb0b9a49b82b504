#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace inputbus::detail {

// Returns a system call's result. If that is negative, it throws std::system_error with errno and `context`.
inline int checked(int result, const char* context = "") {
  if (result < 0) throw std::system_error(errno, std::generic_category(), context);
  return result;
}

// Owns a file descriptor, or -1.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : _number(number) {}
  Descriptor(Descriptor&& other) noexcept : _number(other.release()) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() {
    if (_number >= 0) close(_number);
  }

  int get() const { return _number; }
  int release() { return std::exchange(_number, -1); }

 private:
  int _number;
};

}  // namespace inputbus::detail
