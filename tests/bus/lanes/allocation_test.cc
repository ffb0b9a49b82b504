#include <gtest/gtest.h>

#include "inputbus/inputbus.h"
#include "tests/support/allocation_count.h"
#include "tests/support/steady_stream.h"

namespace inputbus::test {
namespace {

TEST(Allocations, AreCounted) {
  EXPECT_GT(countAllocationsIn([] { EventName("a name that nobody has interned yet"); }), 0U);
}

TEST(Allocations, NoneInASteadyStream) {
  for (const SteadyStream& stream : steadyStreams()) EXPECT_EQ(countAllocations(stream), 0U) << stream.name;
}

}  // namespace
}  // namespace inputbus::test
