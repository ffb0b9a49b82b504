#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

// What every run of the benchmark uses.
namespace inputbus::bench {

using Clock = std::chrono::steady_clock;

inline double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

inline void require(bool condition, const char* what) {
  if (!condition) throw std::runtime_error(what);
}

// The small event that every server carries.
inline std::string scoreEvent(int points) {
  return R"({"type":"custom","name":"score","data":{"points":)" + std::to_string(points) + "}}";
}

}  // namespace inputbus::bench
