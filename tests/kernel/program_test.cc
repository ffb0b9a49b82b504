// `inputbus devices` and `inputbus monitor`, as a user runs them.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <optional>
#include <utility>

#include "input/system/descriptor.h"
#include "tests/kernel/virtual_device.h"
#include "tests/support/process.h"

namespace inputbus::test {
namespace {

// The running program, with its standard output and error in one pipe.
class Program {
 public:
  explicit Program(std::vector<std::string> words, User user = kRoot) {
    words.insert(words.begin(), "/bin/inputbus");
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
    _output.emplace(ends[0]);
    const detail::Descriptor itsEnd(ends[1]);
    _process.emplace(std::move(words), [&] {
      dup2(itsEnd.get(), STDOUT_FILENO);
      dup2(itsEnd.get(), STDERR_FILENO);
      if (setgid(user) != 0 || setuid(user) != 0) _exit(127);
    });
  }

  // Reads until the text comes, after what earlier calls found.
  ::testing::AssertionResult prints(const std::string& text) {
    while (_text.find(text, _found) == std::string::npos) {
      if (!readMore()) return ::testing::AssertionFailure() << "no \"" << text << "\" in:\n" << _text;
    }
    _found = _text.find(text, _found) + text.size();
    return ::testing::AssertionSuccess();
  }

  // Returns the exit status, or -1 if a signal killed it. Signal 0 only waits.
  int finish(int signal = 0) {
    _process->signal(signal);
    while (readMore()) {
    }
    return _process->wait();
  }

  const std::string& getText() const { return _text; }

 private:
  bool readMore() {
    constexpr int kPatience = 60000;  // Milliseconds. Only a failing test waits this long.
    pollfd wait = {_output->get(), POLLIN, 0};
    std::array<char, 4096> bytes{};
    const ssize_t count = poll(&wait, 1, kPatience) > 0 ? read(wait.fd, bytes.data(), bytes.size()) : 0;
    if (count > 0) _text.append(bytes.data(), count);
    return count > 0;
  }

  std::optional<detail::Descriptor> _output;
  std::optional<Process> _process;
  std::string _text;
  std::size_t _found = 0;
};

TEST(Devices, ListsEachWithWhatItIsTakenFor) {
  const VirtualDevice panel(touchscreen());
  const VirtualDevice combo(DeviceSpec{.name = "Odd \"name\"\x1b[2J"}.with(mouse()).with(keyboard()));
  Program json({"devices", "--json"});
  EXPECT_TRUE(json.prints(R"({"path":"/dev/input/event0","name":"Test Panel","kinds":["touchscreen"],)"));
  EXPECT_TRUE(json.prints(R"("name":"Odd \"name\"\u001b[2J","kinds":["mouse","keyboard"],)"));
  EXPECT_EQ(json.finish(), 0);

  Program table({"devices"});
  EXPECT_TRUE(table.prints("touchscreen"));
  EXPECT_FALSE(table.prints("\x1b"));
}

TEST(Devices, ShowsEachIdentityAndRule) {
  std::ofstream("/tmp/config") << "devices:\n"
                                  "- {match: {id: 05e0:1200}, role: scanner}\n"
                                  "- {match: {kind: mouse}, ignore: true}\n"
                                  "- {match: {name: Absent}}\n";
  const VirtualDevice scanner(keyboard(), {{0x05e0, 0x1200, "usb-1/input0"}});
  const VirtualDevice pointer(mouse());
  const VirtualDevice pad(gamepad());
  Program table({"devices", "--config", "/tmp/config"});
  EXPECT_TRUE(table.prints("\n  id: 05e0:1200\n  port: usb-1/input0\n  matches rule 1 (/tmp/config:2)\n"));
  EXPECT_TRUE(table.prints("(ignored)"));
  EXPECT_TRUE(table.prints("Test Gamepad\n  id: 0000:0000\n  matches no rule\n"));
  EXPECT_TRUE(table.prints("rule 3 (/tmp/config:4) applies to none"));

  const std::string identity =
      R"("id":"05e0:1200","vendor":1504,"product":4608,"port":"usb-1/input0","links":[],)";
  EXPECT_TRUE(Program({"devices", "--json", "--config", "/tmp/config"})
                  .prints(identity + R"("rule":1,"rule_at":"/tmp/config:2"})"));
  EXPECT_TRUE(Program({"devices", "--json"}, kNobody).prints(identity + R"("error")"));
}

TEST(Devices, SaysWhenThereAreNone) { EXPECT_TRUE(Program({"devices"}).prints("no input devices")); }

TEST(Devices, WithoutPermissionNamesTheDeviceAndTheInputGroup) {
  const VirtualDevice panel(touchscreen());
  EXPECT_TRUE(Program({"devices"}, kNobody).prints("Test Panel"));
  EXPECT_TRUE(Program({"devices"}, kNobody).prints("'input' group"));
}

TEST(Monitor, FollowsHotPlugAndEndsCleanlyAtSigterm) {
  Program monitor({"monitor", "--json"});
  ASSERT_TRUE(monitor.prints("no input devices"));
  VirtualDevice panel(touchscreen());
  ASSERT_TRUE(monitor.prints(R"("phase":"connected")"));
  panel.send({id(1), atX(10), atY(20)});
  ASSERT_TRUE(monitor.prints(R"("phase":"began","touches":[{"id":0,"x":10,"y":20)"));
  panel.unplug();
  ASSERT_TRUE(monitor.prints(R"("phase":"cancelled")"));
  ASSERT_TRUE(monitor.prints(R"("phase":"disconnected")"));

  VirtualDevice keys(keyboard());
  ASSERT_TRUE(monitor.prints(R"("phase":"connected")"));
  keys.send({key(KEY_LEFTSHIFT, 1), key(KEY_A, 1)});
  ASSERT_TRUE(monitor.prints(R"("text":"A")"));
  EXPECT_EQ(monitor.finish(SIGTERM), 0);
  EXPECT_TRUE(monitor.prints(R"("phase":"released","key":"KEY_A")"));
}

TEST(Monitor, GrabsANamedDeviceAndEndsCleanlyAtSigint) {
  VirtualDevice pad(gamepad());
  Program monitor({"monitor", "--grab", pad.getPath()});
  ASSERT_TRUE(monitor.prints("connected"));
  pad.send({key(BTN_SOUTH, 1)});
  ASSERT_TRUE(monitor.prints("BUTTON_A"));

  Program rival({"monitor", "--grab", pad.getPath()});
  EXPECT_TRUE(rival.prints("cannot be grabbed"));
  EXPECT_EQ(monitor.finish(SIGINT), 0);
  pad.send({key(BTN_EAST, 1)});
  EXPECT_TRUE(rival.prints("BUTTON_B"));
  EXPECT_EQ(rival.finish(SIGINT), 0);
}

TEST(Monitor, TakesEachDevicesSettingsFromTheConfigFile) {
  std::ofstream("/tmp/config") << "devices:\n"
                                  "- {match: {id: 05e0:1200}, role: scanner, layout: us}\n"
                                  "- {match: {port: usb-2}, private: true}\n";
  VirtualDevice scanner(keyboard(), {{0x05e0, 0x1200, "usb-1/input0"}});
  VirtualDevice pad(keyboard(), {{1, 1, "usb-2/input0"}});
  VirtualDevice staff(keyboard(), {{1, 1, "usb-3/input0"}});
  Program monitor({"monitor", "--json", "--layout", "de", "--config", "/tmp/config"});
  ASSERT_TRUE(monitor.prints("usb-3/input0"));
  pad.type({KEY_7});
  scanner.type({KEY_Y, KEY_MINUS, KEY_1, KEY_ENTER});
  EXPECT_TRUE(monitor.prints(R"("y-1")"));
  staff.type({KEY_Y});
  EXPECT_TRUE(monitor.prints(R"("text":"z")"));
  EXPECT_EQ(monitor.finish(SIGTERM), 0);
  EXPECT_EQ(monitor.getText().find("KEY_7"), std::string::npos);
}

TEST(Monitor, WithoutPermissionNamesTheInputGroup) {
  const VirtualDevice keys(keyboard());
  Program named({"monitor", keys.getPath()}, kNobody);
  EXPECT_TRUE(named.prints("`input` group"));
  EXPECT_EQ(named.finish(), 2);

  Program all({"monitor"}, kNobody);
  ASSERT_TRUE(all.prints("`input` group"));
  ASSERT_EQ(chmod(keys.getPath().c_str(), 0644), 0);
  EXPECT_TRUE(all.prints("[Test Keyboard]"));
  EXPECT_EQ(all.finish(SIGTERM), 0);
}

TEST(Serve, WaitsForADeviceThatIsLateAndThenGrabbed) {
  const std::string link = "/tmp/late";
  Program service({"serve", "--socket", "/tmp/socket", "--device", link, "--grab"});
  ASSERT_TRUE(service.prints("listening on"));
  Program watcher({"watch", "--socket", "/tmp/socket"});

  VirtualDevice keys(keyboard());
  Program rival({"monitor", "--grab", keys.getPath()});
  ASSERT_TRUE(rival.prints("connected"));
  ASSERT_EQ(symlink(keys.getPath().c_str(), link.c_str()), 0);
  ASSERT_TRUE(service.prints("cannot be grabbed"));
  EXPECT_EQ(rival.finish(SIGTERM), 0);
  keys.send({key(KEY_A, 1)});
  EXPECT_TRUE(watcher.prints("Test Keyboard"));
  EXPECT_EQ(service.finish(SIGTERM), 0);
  unlink(link.c_str());
}

}  // namespace
}  // namespace inputbus::test
