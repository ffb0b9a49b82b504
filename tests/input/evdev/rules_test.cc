#include <gtest/gtest.h>
#include <sys/stat.h>

#include <filesystem>

#include "input/evdev/node_rules.h"
#include "input/evdev/rule_matching.h"
#include "tests/input/support/devices.h"

namespace inputbus::test {
namespace {

TEST(RuleMatching, AllThatIsSetMustFit) {
  evdev::Description device = mouse().with(keyboard()).describe();
  device.name = " ACME [2] Combo ";
  device.identity = {0x05e0, 0x1200, "usb-0000:00:14.0-2/input1"};
  const auto fits = [&](const DeviceMatch& match) { return evdev::fitsButForPath(match, device); };
  EXPECT_TRUE(fits({}));
  EXPECT_TRUE(fits({.name = "ACME [2] Combo"}));
  EXPECT_TRUE(fits({.name = "*Combo", .vendor = 0x05e0, .product = 0x1200, .kind = DeviceKind::Keyboard}));
  EXPECT_TRUE(fits({.port = "usb-0000:00:14.0-2/input1"}));
  EXPECT_TRUE(fits({.port = "usb-0000:00:14.0-2"}));
  EXPECT_TRUE(fits({.port = "usb-*-2"}));
  EXPECT_FALSE(fits({.name = "ACME"}));
  EXPECT_FALSE(fits({.name = "*Combo", .vendor = 1}));
  EXPECT_FALSE(fits({.vendor = 0x05e0, .product = 0}));
  EXPECT_FALSE(fits({.port = "usb-0000:00:14.0"}));
  EXPECT_FALSE(fits({.port = "usb-0000:00:14.0-2/input0"}));
  EXPECT_FALSE(fits({.kind = DeviceKind::Touchscreen}));
}

TEST(RuleMatching, OnlyTheFirstMatchAppliesAndTheRestIsTheSources) {
  const std::vector<DeviceRule> rules = {
      {.match = {.path = "/dev/null"}, .ignore = true},
      {.match = {.kind = DeviceKind::Keyboard}, .rotation = 0, .role = "a"},
      {.layout = "fr", .ignore = true}};
  ProducerOptions producer = {.input = {.rotation = 90, .layout = "de"}};
  std::optional<DeviceKind> treatAs = DeviceKind::Pen;
  EXPECT_TRUE(evdev::adjustBy(rules)(keyboard().describe(), producer, treatAs));
  EXPECT_EQ(producer.input.rotation, 0);
  EXPECT_EQ(producer.input.role, "a");
  EXPECT_EQ(producer.input.layout, "de");
  EXPECT_EQ(treatAs, DeviceKind::Pen);
  EXPECT_FALSE(evdev::adjustBy(rules)(mouse().describe(), producer, treatAs));
}

// /dev/null stands for a keyboard's node, and /dev/zero for another device's.
class RulesWithALink : public ::testing::Test {
 protected:
  ~RulesWithALink() override { std::filesystem::remove(link); }

  evdev::NodeRules plugIn() const {
    struct stat status {};
    EXPECT_EQ(stat("/dev/null", &status), 0);
    return {rules, keyboard().describe(), status.st_rdev};
  }

  void pointLinkAt(const char* target) const {
    std::filesystem::remove(link);
    std::filesystem::create_symlink(target, link);
  }

  const std::string link = ::testing::TempDir() + "pad";
  std::vector<DeviceRule> rules = {{.match = {.path = link}, .isPrivate = true}, {.layout = "de"}};
  const evdev::Verdict inDoubt = {.rule = 1, .privateRuleInDoubt = 0};
};

TEST_F(RulesWithALink, APrivateRuleIsInDoubtUntilItsLinkLeadsSomewhere) {
  evdev::NodeRules node = plugIn();
  EXPECT_EQ(node.decide(), inDoubt);
  pointLinkAt("/no/such/node");
  EXPECT_EQ(node.decide(), inDoubt);
  pointLinkAt("/dev/zero");
  EXPECT_EQ(node.decide(), evdev::Verdict{.rule = 1});
  pointLinkAt("/dev/null");
  EXPECT_EQ(node.decide(), evdev::Verdict{.rule = 0});
}

TEST_F(RulesWithALink, ALinkThatGoesChangesNothing) {
  for (const char* target : {"/dev/null", "/dev/zero"}) {
    pointLinkAt(target);
    evdev::NodeRules node = plugIn();
    const evdev::Verdict verdict = node.decide();
    std::filesystem::remove(link);
    EXPECT_EQ(node.decide(), verdict);
    EXPECT_EQ(plugIn().decide(), inDoubt);
  }
}

TEST_F(RulesWithALink, NothingIsInDoubtIfTheRuleCannotMakeTheDevicePrivate) {
  for (const DeviceRule& rule : {DeviceRule{.match = {.name = "Other", .path = link}, .isPrivate = true},
                                 DeviceRule{.match = {.path = "/dev/input/event9999"}, .isPrivate = true},
                                 DeviceRule{.match = {.path = link}, .role = "scanner"}}) {
    rules.front() = rule;
    EXPECT_EQ(plugIn().decide(), evdev::Verdict{.rule = 1});
  }
}

}  // namespace
}  // namespace inputbus::test
