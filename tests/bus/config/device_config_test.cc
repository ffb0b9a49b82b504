#include "inputbus/bus/config/device_config.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace inputbus::test {
namespace {

using ::testing::StartsWith;

DeviceRule ruleOf(const std::string& text) {
  return parseDeviceConfig("devices:\n- " + text, "f").rules.at(0);
}

template <class Load>
std::string errorOf(Load load) {
  try {
    load();
  } catch (const ConfigError& error) {
    return error.what();
  }
  return "none";
}

TEST(DeviceConfig, ReadsEveryKey) {
  const DeviceConfig config = parseDeviceConfig(R"(screen: 600x800
devices:
  - match: {name: 1200, id: 05e0:1200, port: usb-1, path: /dev/pad, kind: mouse}
    as: touchscreen
    calibration: 2 0 -0.5 0 1 0
    rotate: 270
    layout: no
    xkb-options: [compose:ralt, "caps:none"]
    role: pad
    mouse-as-finger: yes
    grab: false
    private: true
    show-keys: off
    ignore: true
  - match: {}
)",
                                                "f");
  EXPECT_EQ(config.screen, Size(600, 800));
  ASSERT_EQ(config.rules.size(), 2U);
  const DeviceRule& rule = config.rules[0];
  EXPECT_EQ(rule.match.name, "1200");
  EXPECT_EQ(rule.match.vendor, 0x05e0);
  EXPECT_EQ(rule.match.product, 0x1200);
  EXPECT_EQ(rule.match.port, "usb-1");
  EXPECT_EQ(rule.match.path, "/dev/pad");
  EXPECT_EQ(rule.match.kind, DeviceKind::Mouse);
  EXPECT_EQ(rule.treatAs, DeviceKind::Touchscreen);
  EXPECT_EQ(rule.calibration, (std::array<float, 6>{2, 0, -0.5, 0, 1, 0}));
  EXPECT_EQ(rule.rotation, 270);
  EXPECT_EQ(rule.layout, "no");
  EXPECT_EQ(rule.xkbOptions, "compose:ralt,caps:none");
  EXPECT_EQ(rule.role, "pad");
  EXPECT_EQ(rule.mouseAsFinger, true);
  EXPECT_EQ(rule.grab, false);
  EXPECT_EQ(rule.isPrivate, true);
  EXPECT_EQ(rule.showKeys, false);
  EXPECT_TRUE(rule.ignore);
  EXPECT_EQ(rule.origin, "f:3");

  const DeviceRule& bare = config.rules[1];
  EXPECT_FALSE(bare.match.name || bare.layout || bare.grab || bare.isPrivate || bare.ignore);
}

TEST(DeviceConfig, VendorAndProductAreHexHoweverTheyLook) {
  const std::pair<std::string, int> kForms[] = {{"05e0", 0x5e0},  {"0x05e0", 0x5e0}, {"0X5E0", 0x5e0},
                                                {"1200", 0x1200}, {"0010", 0x10},    {"'1e10'", 0x1e10},
                                                {"0b01", 0xb01}};
  for (const auto& [text, number] : kForms) {
    EXPECT_EQ(ruleOf("match: {vendor: " + text + "}").match.vendor, number) << text;
    EXPECT_EQ(ruleOf("match: {product: " + text + "}").match.product, number) << text;
  }
  EXPECT_EQ(ruleOf("match:\n    id: 0012:0034").match.product, 0x34);  // YAML 1.1 has numbers of base 60.
}

TEST(DeviceConfig, AMistakeNamesItsLine) {
  const std::string start = "devices:\n  - match:\n      name: Pad\n";
  const std::pair<std::string, std::string> kMistakes[] = {
      {"    privat: true", "f:4: unknown key \"privat\"; the keys here are match, as,"},
      {"      private: true", "f:4: unknown key \"private\"; the keys here are name, id,"},
      {"private: true", "f:4: unknown key \"private\"; the keys here are screen, devices"},
      {"    private: ture", "f:4: private: expected true or false, not \"ture\""},
      {"    private:\n\n    grab: true", "f:4: private: expected true or false, not nothing"},
      {"    grab: true\n    grab: false", "f:5: grab is given twice, first on line 4"},
      {"      name: Other", "f:4: name is given twice, first on line 3"},
      {"devices: []", "f:4: devices is given twice, first on line 1"},
      {"    layout: nowhere", "f:4: there is no keyboard layout \"nowhere\""},
      {"    xkb-options: compose:toe", "f:4: there is no XKB option \"compose:toe\""},
      {"    layout: ''", "f:4: layout: expected some text"},
      {"    rotate: 45", "f:4: the rotation must be 0, 90, 180 or 270"},
      {"    rotate: left", "f:4: rotate: expected 0, 90, 180 or 270"},
      {"    calibration: [1, 0, 0]", "f:4: calibration: expected six numbers"},
      {"    calibration: 1,02 0 0 0 1 0", "f:4: calibration: expected six numbers"},
      {"    calibration: [nan, 0, 0, 0, 1, 0]", "f:4: calibration: expected six numbers"},
      {"    as: toaster", "f:4: as: expected one of touchscreen, pen,"},
      {"    role: Scanner", "f:4: role: expected scanner in small letters"},
      {"    role: pad\n      private true", "f:4: role: expected one word"},
      {"    role: [a]", "f:4: role: expected one value, not a list"},
      {"    role: “pad”", "f:4: role: expected straight quotes"},
      {"      vendor: 12345", "f:4: vendor: expected a hex number"},
      {"      vendor: -1", "f:4: vendor: expected a hex number"},
      {"      id: 05e0", "f:4: id: expected vendor and product in hex"},
      {"      id: 1:2\n      vendor: 1", "f:5: give either id, or vendor and product"},
      {"      path: by-id/pad", "f:4: path: expected a whole path"},
      {"      path: /dev/input/by-id/*", "f:4: path: expected a whole path"},
      {"    private: true\n    show-keys: true", "f:2: this rule cannot both"},
      {"  - private: true", "f:4: this rule has no match"},
      {"  - match:\n    private: true", "f:4: match: expected lines of the form"},
      {"screen: wide", "f:4: screen: expected a size"},
      {"      port: \"usb\n    private true\n", "f:4: a quote is not closed"},
      {"      port: *usb", "f:4: this is not valid YAML"},
      {"---\ndevices: []", "f:4: this is no part of what stands above it"},
  };
  for (const auto& mistake : kMistakes) {
    EXPECT_THAT(errorOf([&] { parseDeviceConfig(start + mistake.first, "f"); }), StartsWith(mistake.second));
  }
}

TEST(DeviceConfig, AFileOfAnotherShapeIsRefused) {
  const std::pair<std::string, std::string> kFiles[] = {
      {"# Only this.\n", "f: the file has no settings"},
      {"- match: {}", "f:1: the file: expected lines of the form"},
      {"devices:\n  match: {}", "f:1: devices: expected a list"},
      {"  screen: 1x1\ndevices: []", "f:2: this is no part of what stands above it"},
      {",", "f:1: "},
      {std::string(100000, '['), "f:"},
  };
  for (const auto& file : kFiles) {
    EXPECT_THAT(errorOf([&] { parseDeviceConfig(file.first, "f"); }), StartsWith(file.second));
  }
  EXPECT_EQ(errorOf([] { loadDeviceConfig("/no/such"); }), "/no/such: No such file or directory");
  EXPECT_EQ(errorOf([] { loadDeviceConfig("/"); }), "/: Is a directory");
  EXPECT_THAT(errorOf([] { loadDeviceConfig("/dev/zero"); }), StartsWith("/dev/zero: the file is larger"));
}

TEST(DeviceConfig, NamesACauseThatCannotBeSeen) {
  const std::pair<std::string, std::string> kFiles[] = {
      {"devices:\n- match:\n    name: PIN\u00a0Pad\n", "no-break space"},
      {"devices:\n- match: {}\n  private:\u00a0true\n", "no-break space"},
      {"devices:\n\t- match:\n\t\t\tname: Pad\n", "not tabs"},
      {"screen: 1x1\rdevices: []\r", "not CR alone"},
  };
  for (const auto& file : kFiles) {
    EXPECT_THAT(errorOf([&] { parseDeviceConfig(file.first, "f"); }), ::testing::HasSubstr(file.second));
  }
}

TEST(DeviceConfig, ReadsWhatEditorsSave) {
  const std::string text = "---\r\ndevices:\r\n- match:\r\n    name: Pad  \r\n...\r\n";
  std::string wide = "\xff\xfe";
  for (const char letter : text) wide += {letter, '\0'};
  for (const std::string& saved : {text, "\xef\xbb\xbf" + text, wide}) {
    EXPECT_EQ(parseDeviceConfig(saved, "f").rules.at(0).match.name, "Pad");
  }
}

}  // namespace
}  // namespace inputbus::test
