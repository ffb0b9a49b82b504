#pragma once

#include <cstddef>

namespace inputbus::detail {

// Two lines of 64 bytes, since processors fetch them in pairs.
inline constexpr std::size_t kCacheLine = 128;

}  // namespace inputbus::detail
