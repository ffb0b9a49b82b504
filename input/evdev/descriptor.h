#pragma once

#include <unistd.h>

#include <utility>

namespace inputbus::evdev {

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

}  // namespace inputbus::evdev
