// `inputbus devices` and `inputbus monitor`, as a user runs them.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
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
  EXPECT_TRUE(json.prints(R"({"path":"/dev/input/event0","name":"Test Panel","kinds":["touchscreen"]})"));
  EXPECT_TRUE(json.prints(R"("name":"Odd \"name\"\u001b[2J","kinds":["mouse","keyboard"]})"));
  EXPECT_EQ(json.finish(), 0);

  Program table({"devices"});
  EXPECT_TRUE(table.prints("touchscreen"));
  EXPECT_FALSE(table.prints("\x1b"));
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
  EXPECT_EQ(rival.finish(), 2);
  EXPECT_EQ(monitor.finish(SIGINT), 0);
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

  const VirtualDevice keys(keyboard());
  Program rival({"monitor", "--grab", keys.getPath()});
  ASSERT_TRUE(rival.prints("connected"));
  ASSERT_EQ(symlink(keys.getPath().c_str(), link.c_str()), 0);
  ASSERT_TRUE(service.prints("cannot be grabbed"));
  EXPECT_EQ(rival.finish(SIGTERM), 0);
  EXPECT_TRUE(watcher.prints("Test Keyboard"));
  EXPECT_EQ(service.finish(SIGTERM), 0);
  unlink(link.c_str());
}

}  // namespace
}  // namespace inputbus::test
