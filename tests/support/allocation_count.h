#pragma once

#include <cstddef>
#include <functional>

namespace inputbus::test {

// How often any thread asks the C library for memory while `work` runs. `new` counts, and so do moodycamel
// and libxkbcommon. At other times nothing is counted, so the benchmark's peers pay nothing for it.
std::size_t countAllocationsIn(const std::function<void()>& work);

}  // namespace inputbus::test
