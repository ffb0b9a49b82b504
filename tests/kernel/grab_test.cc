#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/ioctl.h>

#include <thread>

#include "tests/kernel/host.h"
#include "tests/kernel/virtual_device.h"

namespace inputbus::test {
namespace {

// Another program that has a device open.
class Rival {
 public:
  explicit Rival(const VirtualDevice& device)
      : _node(open(device.getPath().c_str(), O_RDONLY | O_NONBLOCK)) {}

  bool grab(int isOn = 1) { return ioctl(_node.get(), EVIOCGRAB, isOn) == 0; }

  // What has come since the last call.
  Lines readEvents(int type = EV_KEY) {
    Lines lines;
    input_event event{};
    while (read(_node.get(), &event, sizeof(event)) > 0) {
      if (event.type == type) lines.push_back(std::to_string(event.code) + "=" + std::to_string(event.value));
    }
    return lines;
  }

  // Sends `nudge` until it no longer comes here.
  bool isShutOutSoon(VirtualDevice& device, const Events& nudge) {
    for (int round = 0; round < 300; ++round) {
      device.send(nudge);
      if (readEvents(EV_SYN).empty()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return false;
  }

 private:
  detail::Descriptor _node;
};

const Events kTap = {key(KEY_F1, 1), kReport, key(KEY_F1, 0)};

TEST(Grabs, OnlyAGrabStarvesOtherReaders) {
  VirtualDevice keys(keyboard());
  Host bystander;
  {
    Host grabber({.grab = true});
    keys.type({KEY_A});
    grabber.until("Test Keyboard: released KEY_A");
  }
  Host sharer;
  keys.send({key(KEY_B, 1)});
  EXPECT_EQ(sharer.until("Test Keyboard: pressed"),
            (Lines{"Test Keyboard: connected", "Test Keyboard: pressed KEY_B"}));
  EXPECT_EQ(bystander.until("Test Keyboard: pressed"),
            (Lines{"Test Keyboard: connected", "Test Keyboard: pressed KEY_B"}));
}

TEST(Grabs, TheDesktopHearsTheReleaseOfTheEnterThatStartedTheProgram) {
  VirtualDevice keys(keyboard());
  Rival desktop(keys);
  keys.send({key(KEY_ENTER, 1)});
  Host host({.grab = true});
  EXPECT_EQ(host.until("log").back(), "log: \"Test Keyboard\" at " + keys.getPath() +
                                          " is not grabbed yet, since one of its keys is down");
  keys.type({KEY_A});
  EXPECT_EQ(host.until("Test Keyboard: released"),
            (Lines{"Test Keyboard: pressed KEY_A", "Test Keyboard: released KEY_A"}));
  keys.send({key(KEY_ENTER, 0)});
  EXPECT_EQ(desktop.readEvents(), (Lines{"28=1", "30=1", "30=0", "28=0"}));
  EXPECT_TRUE(desktop.isShutOutSoon(keys, kTap));
  host.until("Test Keyboard: released KEY_F1");
}

TEST(Grabs, AnothersGrabIsWarnedOfAndTakenOverWithNoEventToTellOfItsEnd) {
  VirtualDevice keys(keyboard());
  Rival rival(keys);
  ASSERT_TRUE(rival.grab());
  Host host({.paths = {keys.getPath()}, .grab = true});
  EXPECT_EQ(host.until("log").back(),
            "log: \"Test Keyboard\" at " + keys.getPath() +
                " cannot be grabbed, since another program has grabbed it; trying again");
  keys.type({KEY_A});
  EXPECT_EQ(rival.readEvents(), (Lines{"30=1", "30=0"}));

  ASSERT_TRUE(rival.grab(0));
  bool isTaken = false;
  for (int round = 0; round < 100 && !isTaken; ++round) {
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    isTaken = !(rival.grab() && rival.grab(0));
  }
  EXPECT_TRUE(isTaken);
  keys.type({KEY_B});
  EXPECT_EQ(host.until("Test Keyboard: pressed"), Lines{"Test Keyboard: pressed KEY_B"});
  EXPECT_EQ(rival.readEvents(), Lines{});
}

TEST(Grabs, AnothersGrabIsWarnedOfWhenNoneIsWanted) {
  VirtualDevice keys(keyboard());
  Rival rival(keys);
  ASSERT_TRUE(rival.grab());
  keys.send({key(KEY_A, 1)});
  Host host;
  EXPECT_EQ(host.until("log").back(),
            "log: \"Test Keyboard\" at " + keys.getPath() +
                " is grabbed by another program, and gives no events until that lets go");
  keys.send({key(KEY_A, 0)});
  ASSERT_TRUE(rival.grab(0));
  keys.type({KEY_A});
  EXPECT_EQ(host.until("Test Keyboard: released"),
            (Lines{"Test Keyboard: pressed KEY_A", "Test Keyboard: released KEY_A"}));
  EXPECT_EQ(rival.readEvents(), (Lines{"30=1", "30=0", "30=1", "30=0"}));
}

TEST(Grabs, APanelCatchesUpWithWhatItSentToAnotherProgram) {
  VirtualDevice panel(touchscreen());
  Rival rival(panel);
  ASSERT_TRUE(rival.grab());
  Host host;
  host.until("log");
  panel.send({slot(3), id(1), atX(70), atY(80), kReport, id(-1)});
  ASSERT_TRUE(rival.grab(0));
  panel.send({id(2), atX(71)});
  EXPECT_EQ(host.until("Test Panel: began"), Lines{"Test Panel: began 0 at 71,80"});
}

TEST(Grabs, TheTailOfACodeThatAnotherProgramBeganToReadIsNoGoodScan) {
  VirtualDevice scanner(keyboard());
  Rival rival(scanner);
  ASSERT_TRUE(rival.grab());
  Host host({.input = {.role = "scanner"}});
  host.until("log");
  scanner.type({KEY_1, KEY_2});
  ASSERT_TRUE(rival.grab(0));
  scanner.type({KEY_3, KEY_ENTER});
  EXPECT_EQ(host.until("Test Keyboard"), Lines{"Test Keyboard: failed scan"});
}

TEST(Grabs, LookingForAnothersGrabTakesNothingFromOtherReaders) {
  VirtualDevice keys(keyboard());
  Rival desktop(keys);
  std::jthread typist([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      keys.type({KEY_A});
      ASSERT_EQ(desktop.readEvents(), (Lines{"30=1", "30=0"}));
      std::this_thread::yield();
    }
  });
  for (int round = 0; round < 5; ++round) {
    for (const std::string& line : Host().finish()) EXPECT_EQ(line.find("grabbed"), std::string::npos);
  }
}

TEST(Grabs, NoEmptyFrameLiftsTheFingerOfAProtocolAPanel) {
  VirtualDevice panel(anonymousTouchscreen());
  panel.send({atX(5), atY(5), kEndOfPacket, key(BTN_TOUCH, 1)});
  Rival desktop(panel);
  const Host host;
  EXPECT_EQ(desktop.readEvents(EV_SYN), Lines{});
}

TEST(Grabs, RulesChooseWhatIsGrabbedAndALidIsLeftAlone) {
  const VirtualDevice keys(keyboard());
  const VirtualDevice pointer(mouse());
  const VirtualDevice pad(gamepad());
  const VirtualDevice lid({.name = "Lid"}, {.switches = {SW_LID}});
  {
    const Host host({.grab = true,
                     .rules = {{.match = {.kind = DeviceKind::Mouse}, .grab = false},
                               {.match = {.kind = DeviceKind::Controller}, .ignore = true}}});
    EXPECT_FALSE(Rival(keys).grab());
    EXPECT_TRUE(Rival(pointer).grab());
    EXPECT_TRUE(Rival(pad).grab());
    EXPECT_TRUE(Rival(lid).grab());
  }
  const Host host({.rules = {{.match = {.name = "Lid"}, .grab = true}}});
  EXPECT_TRUE(Rival(keys).grab());
  EXPECT_FALSE(Rival(lid).grab());
}

}  // namespace
}  // namespace inputbus::test
