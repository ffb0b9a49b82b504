#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/bus/journal/stage.h"

namespace inputbus::test {
namespace {

class Record : public testing::Test, public Stage {
 protected:
  void start(const JournalOptions& options = {}) { journal.emplace(dispatcher, bus, path, options); }

  // The lines after the header.
  std::string finish() {
    bus.flush();
    journal->close();
    const std::string text = readFile(path);
    return text.substr(text.find('\n') + 1);
  }

  // The journal's disk is then a pipe, which takes 64 KiB and no more until it is read.
  int makePipe() {
    EXPECT_EQ(mkfifo(path.c_str(), 0600), 0);
    const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
    fcntl(reader, F_SETFL, 0);
    return reader;
  }

  std::string path = freshPath();
  Producer device = bus.makeProducer("device");
  std::optional<Journal> journal;
};

std::string drain(int reader) {
  std::string text;
  std::array<char, 4096> bytes{};
  for (ssize_t count = 0; (count = read(reader, bytes.data(), bytes.size())) > 0;)
    text.append(bytes.data(), count);
  close(reader);
  return text;
}

unsigned modeOf(const std::string& path) {
  struct stat file {};
  stat(path.c_str(), &file);
  return file.st_mode & 0777;
}

TEST_F(Record, HasTheVersionFirstAndIsPrivate) {
  const mode_t old = umask(0);
  start();
  umask(old);
  journal->flush();
  EXPECT_TRUE(readFile(path).starts_with(R"({"format":"inputbus-journal","version":1,)"));
  EXPECT_EQ(modeOf(path), 0600);
}

TEST_F(Record, ReplacesAFileOnlyWhenAsked) {
  std::ofstream(path) << "precious";
  chmod(path.c_str(), 0644);
  try {
    start();
    FAIL();
  } catch (const std::system_error& error) {
    EXPECT_EQ(error.code(), std::errc::file_exists);
  }
  EXPECT_EQ(readFile(path), "precious");
  start({.overwrite = true});
  EXPECT_EQ(modeOf(path), 0600);
}

TEST_F(Record, IsMadeOnTheDispatchThreadOnly) {
  EXPECT_THROW(onAnotherThread([this] { start(); }), std::logic_error);
  EXPECT_NE(access(path.c_str(), F_OK), 0);
}

TEST_F(Record, KeepsRaisedEventsInTheRouteAndLeavesOutTheHosts) {
  addButton("", 100);
  dispatcher.addCustomEventListener("pressed", [](EventCustom* event) { event->stopPropagation(); })
      ->setName("till");
  start();
  dispatcher.dispatchCustomEvent("frame");
  tap(device, 5, 5);
  const std::string text = finish();
  EXPECT_EQ(countOf(text, "\n"), 2);
  EXPECT_TRUE(text.ends_with(
      R"("route":[{"listener":"#1","touch":0,"claimed":false,"swallowed":true,"stopped":false,)"
      R"("nested":[{"event":"custom pressed","route":[{"listener":"till","claimed":false,)"
      R"("swallowed":false,"stopped":true}]}]}]})"
      "\n"))
      << text;
}

TEST_F(Record, WritesAPayloadBeforeAListenerTakesIt) {
  std::string taken;
  dispatcher.addCustomEventListener(
      "say", [&](EventCustom* event) { taken = std::move(*event->getPayload<std::string>()); });
  start();
  device.post("say", "two\nlines");
  EXPECT_EQ(countOf(finish(), R"("data":"two\nlines")"), 1);
}

TEST_F(Record, GivesTheSameTextWhicheverLettersAndDigitsAreTyped) {
  const auto record = [](KeyCode key, int scanCode) {
    Stage stage;
    auto keys = EventListenerKeyboard::create();
    keys->onKeyPressed = [&](KeyCode pressed, Event* event) {
      stage.dispatcher.dispatchCustomEvent(std::string(toString(pressed)));
      if (pressed == KeyCode::Q) event->stopPropagation();
    };
    stage.dispatcher.addEventListenerWithFixedPriority(keys, 1);
    const std::string file = freshPath();
    Journal recorder(stage.dispatcher, stage.bus, file);
    Producer keyboard = stage.bus.makeProducer("keyboard", {.input = {.layout = "de"}});
    for (const bool pressed : {true, true, false, true}) keyboard.post(RawKey{key, pressed, scanCode});
    stage.bus.stop();
    recorder.close();
    std::string text = readFile(file);
    for (std::size_t at = 0; (at = text.find("\"time\":", at)) != std::string::npos;) {
      text.erase(at, text.find(',', at) + 1 - at);
    }
    return text.substr(text.find('\n') + 1);
  };
  std::string masked;
  for (const std::string phase : {"pressed", "repeated", "released", "pressed", "released"}) {
    masked +=
        R"({"type":"key","phase":")" + phase + R"(","masked":true,"device":"keyboard","device_id":1})" + '\n';
  }
  // On a German keyboard, the semicolon's key types a letter, and that of the equals sign an accent.
  for (const KeyCode key : {KeyCode::Q, KeyCode::CapitalZ, KeyCode::Digit0, KeyCode::Digit9, KeyCode::KpHome,
                            KeyCode::KpInsert, KeyCode::Semicolon, KeyCode::Equal}) {
    EXPECT_EQ(record(key, 0), masked) << toString(key);
  }
  EXPECT_EQ(record(KeyCode::Unknown, 30), masked);
  EXPECT_EQ(record(KeyCode::F1, 30), masked);
  for (const KeyCode key :
       {KeyCode::Enter, KeyCode::Space, KeyCode::Comma, KeyCode::LeftShift, KeyCode::F1}) {
    EXPECT_EQ(countOf(record(key, 0), "masked"), 0) << toString(key);
  }
}

TEST_F(Record, ShowsKeysWhenAsked) {
  start({.showKeys = true});
  type(device, KeyCode::A);
  EXPECT_EQ(countOf(finish(), R"("key":"KEY_A","scan_code":30,"text":"a")"), 1);
}

TEST_F(Record, HidesWhatWentDownDuringAPauseUntilItIsUp) {
  start({.showKeys = true});
  journal->pause();
  tap(device, 111, 111);
  touch(device, {{0, 222, 222}});
  device.post(RawKey{KeyCode::Digit7, true});
  device.post(RawMouseButton{EventMouse::MouseButton::BUTTON_LEFT, true});
  device.post(RawControllerButton{1004, true});
  bus.flush();
  EXPECT_TRUE(journal->isPaused());
  journal->resume();
  touch(device, {{0, 223, 223}});
  touch(device, {});
  device.post(RawKey{KeyCode::Digit7, true});
  device.post(RawKey{KeyCode::Digit7, false});
  device.post(RawMouseMove{1, 1});
  device.post(RawMouseButton{EventMouse::MouseButton::BUTTON_LEFT, false});
  device.post(RawControllerButton{1004, false});
  tap(device, 5, 5);
  const std::string text = finish();
  EXPECT_TRUE(text.starts_with("{\"type\":\"gap\",\"reason\":\"paused\"}\n")) << text;
  EXPECT_EQ(countOf(text, "\n"), 3);
  EXPECT_EQ(countOf(text, R"("x":5,"y":5)"), 2);
}

TEST_F(Record, LeavesOutTheEventThatPausesIt) {
  dispatcher.addCustomEventListener("pin", [this](EventCustom*) {
    journal->pause();
    journal->resume();
  });
  start();
  device.post("pin", 1234);
  EXPECT_EQ(finish(), "{\"type\":\"gap\",\"reason\":\"paused\"}\n");
}

TEST_F(Record, AFullDiskStopsOnlyTheRecording) {
  path = "/dev/full";
  collect("n");
  start();
  journal->flush();
  EXPECT_EQ(journal->getError(), std::errc::no_space_on_device);
  device.post("n", 1);
  device.post("n", 2);
  bus.flush();
  EXPECT_EQ(numbers, (std::vector{1, 2}));
  EXPECT_EQ(journal->getLostCount(), 2);
  EXPECT_EQ(log.count("the recording has stopped: No space left on device"), 1);
}

TEST_F(Record, AStalledDiskDelaysNothingAndLosesWhatIsPastTheBacklog) {
  constexpr int kEvents = 20000;
  constexpr std::size_t kBacklog = 32768;
  const int reader = makePipe();
  const std::size_t pipeSize = fcntl(reader, F_GETPIPE_SZ);
  start({.maxBacklog = kBacklog});
  for (int number = 0; number < kEvents; ++number) {
    device.post("n", number);
    bus.pump();
  }
  auto reading = std::async(std::launch::async, drain, reader);
  journal->close();
  const std::string text = reading.get();
  EXPECT_LE(text.size(), pipeSize + kBacklog + 100);
  EXPECT_EQ(countOf(text, "\"custom\"") + journal->getLostCount(), kEvents);
  EXPECT_EQ(log.count("the disk is too slow"), 1);
  Stage later;
  EXPECT_GE(later.replay(text).gaps, 1);
}

TEST_F(Record, CanWaitForTheDiskInstead) {
  auto reading = std::async(std::launch::async, [this, reader = makePipe()] {
    log.waitFor("open");
    return drain(reader);
  });
  start({.maxBacklog = 1, .waitsForDisk = true});
  bus.warn("open");
  for (int number = 0; number < 2000; ++number) device.post("n", number);
  bus.flush();
  journal->close();
  EXPECT_EQ(countOf(reading.get(), "\"custom\""), 2000);
}

TEST_F(Record, AReaderThatLeavesRaisesNoSignal) {
  const int reader = makePipe();
  start();
  close(reader);
  device.post("n");
  bus.flush();
  journal->flush();
  EXPECT_EQ(journal->getError(), std::errc::broken_pipe);
}

TEST_F(Record, NeverWritesALineThatCannotBeRead) {
  start();
  device.post("huge", std::string(9 << 20, 'x'));
  device.post("small");
  finish();
  Stage later;
  const JournalPlayResult result = later.replay(readFile(path));
  EXPECT_EQ(result.played, 1);
  EXPECT_EQ(result.gaps, 1);
  EXPECT_EQ(log.count("too large"), 1);
}

TEST_F(Record, LeavesOutAPayloadThatIsNestedTooDeeply) {
  start();
  for (const std::size_t levels : {1100, 1099})
    device.post("deep", nlohmann::json::parse(std::string(levels, '[') + "0" + std::string(levels, ']')));
  finish();
  const JournalPlayResult result = Stage().replay(readFile(path));
  EXPECT_EQ(result.played, 1);
  EXPECT_EQ(result.gaps, 1);
}

TEST_F(Record, FollowsAStartedBusWhileOtherThreadsPauseAndFlush) {
  start();
  bus.start();
  std::jthread meddler([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      journal->pause();
      journal->resume();
      journal->flush();
      std::this_thread::yield();
    }
  });
  for (int number = 0; number < 2000; ++number) device.post("n", number);
  meddler = {};
  device.post("n", 2000);
  bus.stop();
  finish();
  Stage later;
  later.collect("n");
  later.replay(readFile(path));
  ASSERT_FALSE(later.numbers.empty());
  EXPECT_TRUE(std::ranges::is_sorted(later.numbers));
  EXPECT_EQ(later.numbers.back(), 2000);
}

}  // namespace
}  // namespace inputbus::test
