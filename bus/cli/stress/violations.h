#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace inputbus::stress {

// The broken promises that a run has seen. For one thread at a time.
class Violations {
 public:
  void add(std::string description) {
    if (++_count <= kMostKept) _first.push_back(std::move(description));
  }

  std::uint64_t count() const { return _count; }
  const std::vector<std::string>& first() const { return _first; }

 private:
  static constexpr std::size_t kMostKept = 10;

  std::uint64_t _count = 0;
  std::vector<std::string> _first;
};

}  // namespace inputbus::stress
