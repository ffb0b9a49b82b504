#include <gtest/gtest.h>

#include "tests/input/recording/playback.h"

namespace inputbus::test {
namespace {

TEST(KernelRelease, CancelsWhileARepeatWithTheSameValueIsOrdinary) {
  const Playback played(kEvemuKeyboard + kEvemuPress +
                        "E: 0.300000 0001 0002 0002\nE: 0.300000 0000 0000 0001\n"
                        "E: 0.400000 0001 0002 0000\nE: 0.400000 0000 0000 0001\n");
  EXPECT_EQ(played.lines, (Lines{"key 2 down", "key 2 down", "cancel device_lost"}));
}

}  // namespace
}  // namespace inputbus::test
