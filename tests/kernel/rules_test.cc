// The guest has no udev. Where a test needs one, it writes udev's files itself, and libudev reads them.
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <filesystem>
#include <fstream>

#include "tests/kernel/host.h"
#include "tests/kernel/virtual_device.h"

namespace inputbus::test {
namespace {

namespace fs = std::filesystem;

DeviceSpec keyboardNamed(const std::string& name) { return DeviceSpec{.name = name}.with(keyboard()); }

class Rules : public ::testing::Test {
 protected:
  ~Rules() override {
    fs::remove_all("/run/udev");
    fs::remove_all("/dev/links");
  }

  static void startUdev() {
    fs::create_directories("/run/udev/data");
    std::ofstream("/run/udev/control").put('\n');
  }

  static void writeUdevRecord(const VirtualDevice& device, const std::string& lines) {
    struct stat status {};
    ASSERT_EQ(stat(device.getPath().c_str(), &status), 0);
    std::ofstream("/run/udev/new") << "I:1\n" << lines << "V:1\n";
    fs::rename("/run/udev/new", "/run/udev/data/c13:" + std::to_string(minor(status.st_rdev)));
  }

  void linkTo(const VirtualDevice& device) const {
    fs::create_directories("/dev/links");
    fs::create_symlink(device.getPath(), link);
  }

  const std::string link = "/dev/links/pad";
  const EvdevOptions privateByLink = {.rules = {{.match = {.path = link}, .role = "pad", .isPrivate = true}}};
  const std::string mirror = "E:LIBINPUT_CALIBRATION_MATRIX=-1 0 1 0 1 0\n";
};

TEST_F(Rules, TellDevicesApartByTheirIdentity) {
  VirtualDevice first(keyboardNamed("First"), {{0x046d, 0xc31c, "usb-1/input0"}});
  VirtualDevice second(keyboardNamed("Second"), {{0x046d, 0xc31c, "usb-2/input0"}});
  const VirtualDevice ignored(keyboardNamed("Third"), {{0x05e0, 0x1200, "usb-3/input0"}});
  Host host({.input = {.layout = "de"},
             .rules = {{.match = {.port = "usb-2"}, .layout = "us"},
                       {.match = {.vendor = 0x05e0, .product = 0x1200}, .ignore = true}}});
  EXPECT_EQ(host.getDeviceCount(), 2U);
  first.type({KEY_Y});
  host.until("First: released");
  second.type({KEY_Y});
  host.until("Second: released");
  EXPECT_EQ(host.getText(), "zy");
  const DeviceIdentity identity = host.getOptionsOf("Second").identity;
  EXPECT_EQ(std::tie(identity.vendor, identity.product, identity.port),
            std::tuple(0x046d, 0xc31c, "usb-2/input0"));
}

TEST_F(Rules, TheKindOfARuleCountsForTheFilter) {
  VirtualDevice panel(absoluteMouse());
  Host host(
      {.kinds = {DeviceKind::Touchscreen},
       .rules = {{.match = {.path = panel.getPath()}, .treatAs = DeviceKind::Touchscreen, .rotation = 180}}});
  panel.send({axis(ABS_X, 1024), axis(ABS_Y, 2048), key(BTN_LEFT, 1)});
  EXPECT_EQ(host.until("Test Tablet: began").back(), "Test Tablet: began 0 at 1440,540");
}

TEST_F(Rules, ABadOneIsRefusedWithNoDevicePresent) {
  EXPECT_THROW(Host({.rules = {{.match = {.name = "Absent"}, .layout = "nowhere"}}}), std::invalid_argument);
}

TEST_F(Rules, WithoutUdevEachCandidateIsPrivateUntilTheLinkComes) {
  Host host(privateByLink);
  const VirtualDevice staff(keyboardNamed("Staff"));
  host.until("Staff: connected");
  VirtualDevice pad(keyboardNamed("Pad"));
  host.until("Pad: connected");
  EXPECT_TRUE(host.getOptionsOf("Staff").input.isPrivate);
  EXPECT_TRUE(host.getOptionsOf("Pad").input.isPrivate);

  linkTo(pad);
  host.until("Pad: connected");
  EXPECT_FALSE(host.getOptionsOf("Staff").input.isPrivate);
  EXPECT_TRUE(host.getOptionsOf("Pad").input.isPrivate);
  EXPECT_EQ(host.getOptionsOf("Pad").input.role, "pad");

  pad.unplug();
  host.until("Pad: disconnected");
  const VirtualDevice other(mouse());  // It takes the pad's number, and is opened by a scan of all devices.
  host.until("Test Mouse: connected");
  EXPECT_FALSE(host.getOptionsOf("Staff").input.isPrivate);
}

TEST_F(Rules, WithUdevADeviceWaitsForItsRecordAndComesOnce) {
  startUdev();
  Host host(privateByLink);
  const VirtualDevice staff(keyboardNamed("Staff"));
  writeUdevRecord(staff, "S:links/staff\n");
  EXPECT_EQ(host.until("Staff"), Lines{"Staff: connected"});
  EXPECT_FALSE(host.getOptionsOf("Staff").input.isPrivate);

  const VirtualDevice pad(keyboardNamed("Pad"));
  writeUdevRecord(pad, "S:links/pad\n");  // The link itself never comes.
  EXPECT_EQ(host.until("Pad"), Lines{"Pad: connected"});
  EXPECT_EQ(host.getOptionsOf("Pad").input.role, "pad");
  EXPECT_EQ(listEvdevDevices().back().links, Lines{link});
}

TEST_F(Rules, ALinkThatALateUdevHasNotRenewedProvesNothing) {
  startUdev();
  const VirtualDevice other(mouse());
  linkTo(other);
  Host host(privateByLink);
  const VirtualDevice pad(keyboardNamed("Pad"));
  EXPECT_EQ(host.until("log: \"Pad\"").back(), "log: \"Pad\" at " + pad.getPath() + " is private until " +
                                                   link + " shows which device rule 1 means");
  host.until("Pad: connected");
  EXPECT_TRUE(host.getOptionsOf("Pad").input.isPrivate);
}

TEST_F(Rules, UdevsMatrixAppliesUnlessAnotherIsGiven) {
  startUdev();
  VirtualDevice panel(touchscreen());
  writeUdevRecord(panel, mirror);
  const auto tap = [&](const EvdevOptions& options) {
    Host host(options);
    panel.send({id(1), atX(480), atY(270), kReport, id(-1)});
    return host.until("Test Panel: began").back();
  };
  const std::array<float, 6> half = {0.5, 0, 0, 0, 1, 0};
  EXPECT_EQ(tap({}), "Test Panel: began 0 at 1440,270");
  EXPECT_EQ(tap({.rules = {{.rotation = 180}}}), "Test Panel: began 0 at 480,810");
  EXPECT_EQ(tap({.input = {.calibration = half}}), "Test Panel: began 0 at 240,270");
  EXPECT_EQ(tap({.rules = {{.calibration = InputOptions().calibration}}}), "Test Panel: began 0 at 480,270");
  EXPECT_EQ(tap({.usesUdevCalibration = false}), "Test Panel: began 0 at 480,270");
}

TEST_F(Rules, AMatrixThatComesLateIsTakenUpAndABadOneIsWarnedOf) {
  VirtualDevice panel(touchscreen());
  Host host;
  host.until("Test Panel: connected");
  startUdev();
  writeUdevRecord(panel, mirror);
  host.until("Test Panel: connected");
  panel.send({id(1), atX(480), atY(270)});
  EXPECT_EQ(host.until("Test Panel: began").back(), "Test Panel: began 0 at 1440,270");
  writeUdevRecord(panel, "E:LIBINPUT_CALIBRATION_MATRIX=1 0\n");
  EXPECT_TRUE(host.until("log").back().ends_with("MATRIX, \"1 0\", is not six numbers"));
}

}  // namespace
}  // namespace inputbus::test
