// What can be tried without a device. tests/kernel has the rest.
#include "inputbus/input/evdev/evdev_source.h"

#include <gtest/gtest.h>

#include "tests/input/support/transcript.h"

namespace inputbus::test {
namespace {

std::string failureToOpen(const std::string& path) {
  Transcript transcript;
  try {
    const EvdevSource source(transcript, {.paths = {path}});
  } catch (const std::system_error& error) {
    return error.what();
  }
  return "none";
}

TEST(EvdevSource, NamesAPathThatCannotBeRead) {
  EXPECT_EQ(failureToOpen("/no/such/event0"), "/no/such/event0 cannot be opened: No such file or directory");
  EXPECT_EQ(failureToOpen("/dev/null"), "/dev/null is not an evdev device: Inappropriate ioctl for device");
}

TEST(EvdevSource, WaitsForWhatIsMissingAndStopsAtOnce) {
  Transcript transcript;
  EXPECT_EQ(EvdevSource(transcript, {.directory = "/no/such/input"}).getDeviceCount(), 0U);
  EXPECT_EQ(EvdevSource(transcript, {.paths = {"/no/such/event0"}, .waitForPaths = true}).getDeviceCount(),
            0U);
  EXPECT_EQ(transcript.warnings, Lines{});
  EXPECT_EQ(transcript.openSinks, 0);
  EXPECT_TRUE(listEvdevDevices("/no/such/input").empty());
}

}  // namespace
}  // namespace inputbus::test
