#include <gtest/gtest.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/kernel/host.h"
#include "tests/kernel/virtual_device.h"

namespace inputbus::test {
namespace {

TEST(HotPlug, ATouchscreenIsUnpluggedInMidDragAndPluggedInAgain) {
  ASSERT_NE(access("/dev/input", F_OK), 0) << "the folder must be missing at the start";
  Host host;
  for (int round = 0; round < 3; ++round) {
    VirtualDevice panel(touchscreen());
    EXPECT_EQ(host.until("Test Panel"), Lines{"Test Panel: connected"});
    panel.send({id(0), atX(100), atY(200), key(BTN_TOUCH, 1)});
    panel.send({atX(1919), atY(1079)});
    EXPECT_EQ(host.until("Test Panel: moved"),
              (Lines{"Test Panel: began 0 at 100,200", "Test Panel: moved 0 at 1919,1079"}));
    panel.unplug();
    EXPECT_EQ(host.until("Test Panel: disconnected"),
              (Lines{"Test Panel: cancelled 0 at 1919,1079 (device_lost)", "Test Panel: disconnected"}));
  }
  EXPECT_EQ(host.finish(), Lines{});
}

TEST(HotPlug, AKeyboardIsUnpluggedWithAKeyDown) {
  Host host;
  VirtualDevice keys(keyboard());
  host.until("Test Keyboard: connected");
  keys.send({key(KEY_A, 1), kReport, key(KEY_A, 2)});
  EXPECT_EQ(host.until("Test Keyboard: repeated"),
            (Lines{"Test Keyboard: pressed KEY_A", "Test Keyboard: repeated KEY_A"}));
  keys.unplug();
  // The release is the kernel's if that is read in time, and otherwise ours.
  const Lines last = host.until("Test Keyboard: disconnected");
  ASSERT_EQ(last.size(), 2U);
  EXPECT_TRUE(last[0].starts_with("Test Keyboard: released KEY_A")) << last[0];
}

TEST(HotPlug, AControllerIsUnpluggedWithItsHatHeld) {
  Host host;
  VirtualDevice pad(gamepad());
  host.until("Test Gamepad: connected");
  pad.send({key(BTN_SOUTH, 1), kReport, key(BTN_SOUTH, 0), kReport, axis(ABS_X, -32768), kReport,
            axis(ABS_X, 0), axis(ABS_HAT0Y, -1)});
  EXPECT_EQ(host.until("Test Gamepad: pad down 1010"),
            (Lines{"Test Gamepad: pad down 1004", "Test Gamepad: pad up 1004", "Test Gamepad: axis 1000 -1",
                   "Test Gamepad: axis 1000 0", "Test Gamepad: pad down 1010"}));
  pad.unplug();
  EXPECT_EQ(host.until("Test Gamepad: disconnected"),
            (Lines{"Test Gamepad: pad up 1010 (device_lost)", "Test Gamepad: disconnected"}));
}

TEST(HotPlug, ANodeIsOpenedOnceItBecomesReadable) {
  setfsuid(kNobody);  // Of this thread alone, and the device thread inherits it.
  Host host;
  setfsuid(kRoot);
  const VirtualDevice keys(keyboard());
  EXPECT_EQ(host.until("log"),
            Lines{"log: " + keys.getPath() +
                  " cannot be opened (is this user in the `input` group?): Permission denied"});
  ASSERT_EQ(chmod(keys.getPath().c_str(), 0644), 0);
  EXPECT_EQ(host.until("Test Keyboard"), Lines{"Test Keyboard: connected"});
}

TEST(HotPlug, ANamedNodeIsFollowedButNotAnotherDeviceThatTakesItsNumber) {
  std::optional<VirtualDevice> device(keyboard());
  const std::string path = device->getPath();
  const VirtualDevice other(gamepad());
  Host host({.paths = {path}});
  EXPECT_EQ(host.getDeviceCount(), 1U);
  device.reset();
  host.until("Test Keyboard: disconnected");

  ASSERT_EQ(device.emplace(mouse()).getPath(), path);
  EXPECT_EQ(host.until("log"),
            Lines{"log: " + path + " is now \"Test Mouse\" and is not read; waiting for \"Test Keyboard\""});
  device.reset();
  ASSERT_EQ(device.emplace(keyboard()).getPath(), path);
  EXPECT_EQ(host.until("Test Keyboard"), Lines{"Test Keyboard: connected"});
}

TEST(HotPlug, ALinkMayAppearLaterInAFolderThatIsMissing) {
  Host host({.paths = {"/tmp/links/by-id/panel"}, .waitForPaths = true});
  const VirtualDevice panel(touchscreen());
  ASSERT_EQ(mkdir("/tmp/links", 0755), 0);
  ASSERT_EQ(mkdir("/tmp/links/by-id", 0755), 0);
  ASSERT_EQ(symlink(panel.getPath().c_str(), "/tmp/links/by-id/panel"), 0);
  EXPECT_EQ(host.until("Test Panel"), Lines{"Test Panel: connected"});
  unlink("/tmp/links/by-id/panel");
  rmdir("/tmp/links/by-id");
  rmdir("/tmp/links");
}

TEST(Options, FilterByKindAndName) {
  const VirtualDevice panel(touchscreen());
  const VirtualDevice combo(mouse().with(keyboard()));
  const VirtualDevice pad(gamepad());
  EXPECT_EQ(Host().getDeviceCount(), 3U);
  EXPECT_EQ(Host({.kinds = {DeviceKind::Keyboard}}).finish(),
            (Lines{"Test Mouse: connected", "Test Mouse: disconnected"}));
  EXPECT_EQ(Host({.nameContains = "Game"}).finish(),
            (Lines{"Test Gamepad: connected", "Test Gamepad: disconnected"}));
  EXPECT_EQ(Host({.kinds = {DeviceKind::Touchscreen}, .nameContains = "Game"}).getDeviceCount(), 0U);
}

TEST(Options, OverruleTheGuessAndRotate) {
  VirtualDevice panel(absoluteMouse());
  Host host({.treatAs = DeviceKind::Touchscreen, .input = {.rotation = 180}});
  panel.send({axis(ABS_X, 1024), axis(ABS_Y, 2048), key(BTN_LEFT, 1)});
  EXPECT_EQ(host.until("Test Tablet: began").back(), "Test Tablet: began 0 at 1440,540");
}

TEST(Options, BadOnesAreRefusedWithNoDevicePresent) {
  EXPECT_THROW(Host({.input = {.rotation = 45}}), std::invalid_argument);
}

}  // namespace
}  // namespace inputbus::test
