#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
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
  EXPECT_TRUE(readFile(path).starts_with(R"({"format":"inputbus-journal","version":2,)"));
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

TEST_F(Record, IsMadeAndDestroyedOnAnyThreadAndHoldsAllThatWasPostedBetween) {
  collect("n");
  bus.start();
  Producer panel = bus.makeProducer("panel", {.priority = Priority::Input});
  {
    Stall stall(bus);
    onAnotherThread([this] { start(); });
    tap(panel, 1, 1);
  }
  for (int number = 0; number < 5000; ++number) device.post("n", number);
  onAnotherThread([this] { journal.reset(); });
  const std::string text = readFile(path);
  bus.stop();
  Stage later;
  later.collect("n");
  EXPECT_EQ(later.check(text), "5002 match");
}

TEST_F(Record, ClosingPumpsButDyingDoesNotAndStillLosesNothing) {
  collect("n");
  start();
  device.post("n", 1);
  journal->close();
  EXPECT_EQ(countOf(readFile(path), "\"custom\""), 1);

  for (const bool isOnAnotherThread : {false, true}) {
    path = freshPath();
    start();
    numbers.clear();
    device.post("n", 2);
    isOnAnotherThread ? onAnotherThread([this] { journal.reset(); }) : journal.reset();
    EXPECT_TRUE(numbers.empty());
    device.post("n", 3);
    bus.pump();
    EXPECT_EQ(countOf(readFile(path), "\"custom\""), 1);
    EXPECT_EQ(countOf(readFile(path), "\"data\":2"), 1);
  }
}

TEST_F(Record, MayDieInAListenerOrAfterItsBus) {
  dispatcher.addCustomEventListener("quit", [this](EventCustom*) { journal.reset(); });
  start();
  device.post("quit");
  device.post("last");
  bus.flush();
  bus.flush();
  EXPECT_EQ(countOf(readFile(path), "\"route\":"), 2);

  path = freshPath();
  {
    Stage brief;
    brief.bus.start();
    journal.emplace(brief.dispatcher, brief.bus, path);
    brief.bus.post("only");
  }
  journal->startNewFile();
  journal.reset();
  EXPECT_EQ(countOf(readFile(path), "only"), 1);
}

TEST_F(Record, EndsWithTheEventThatKillsTheProcess) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  path = testing::TempDir() + "/crash";
  const std::vector<void (*)()> deaths = {std::abort, std::terminate, [] { raise(SIGSEGV); },
                                          [] { std::quick_exit(3); }};
  for (void (*die)() : deaths) {
    const auto run = [&] {
      start({.overwrite = true});
      dispatcher.addCustomEventListener("fatal", [die](EventCustom*) { die(); });
      for (int number = 0; number < 1000; ++number) device.post("n", number);
      device.post("fatal", 7);
      device.post("never");
      bus.pump();
    };
    EXPECT_DEATH(run(), "");
    Stage later;
    EXPECT_EQ(later.check(readFile(path)), "1000 match");
    EXPECT_EQ(later.heard.back(), R"({"type":"custom","name":"fatal","data":7} )");
  }
}

TEST_F(Record, LeavesACrashToTheHostsOwnHandler) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [&] {
    signal(SIGBUS, [](int) { _exit(42); });
    start();
    raise(SIGBUS);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(42), "");
}

TEST_F(Record, KeepsRaisedEventsInTheRouteAndLeavesOutTheHosts) {
  addButton("", 100);
  dispatcher.addCustomEventListener("pressed", [](EventCustom* event) { event->stopPropagation(); })
      ->setName("till");
  start();
  dispatcher.dispatchCustomEvent("frame");
  tap(device, 5, 5);
  const std::string text = finish();
  EXPECT_EQ(countOf(text, "\n"), 4);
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
  EXPECT_EQ(countOf(text, "\n"), 5);
  EXPECT_EQ(countOf(text, R"("x":5,"y":5)"), 2);
}

TEST_F(Record, KeepsTheTapThatPausesItToItsEnd) {
  for (const bool pausesAtBegan : {false, true}) {
    Stage first;
    const auto button = first.addButton("open", 100);
    const std::string text = first.record([&](Journal& recording) {
      button->onTouchBegan = [&](Touch*, Event*) { return pausesAtBegan ? recording.pause() : void(), true; };
      button->onTouchEnded = [&](Touch*, Event*) {
        first.dispatcher.dispatchCustomEvent("pressed");
        if (!recording.isPaused()) recording.pause();
      };
      Producer panel = first.bus.makeProducer("panel");
      touch(panel, {{0, 5, 5}});
      first.bus.post("meanwhile");
      touch(panel, {});
      tap(panel, 77, 77);
    });
    EXPECT_EQ(countOf(text, "\"x\":77"), 0);
    Stage same;
    same.addButton("open", 100);
    EXPECT_EQ(same.check(text), pausesAtBegan ? "2 match" : "3 match");
    Stage noDialog;
    noDialog.addButton("open", 100)->onTouchEnded = [](Touch*, Event*) {};
    EXPECT_EQ(countOf(noDialog.check(text), R"("open" raised "custom pressed" / nothing more)"), 1);
  }
}

TEST_F(Record, HidesWhatWasPostedDuringAPauseAndIsDispatchedAfterIt) {
  const auto postSecret = [this] {
    journal->pause();
    bus.post("secret", 1234);
    journal->resume();
  };
  dispatcher.addCustomEventListener("before", [&](EventCustom*) { postSecret(); });
  start({.showKeys = true});
  bus.post("before");
  postSecret();
  onAnotherThread(postSecret);
  bus.post("after");
  bus.flush();
  const std::string text = finish();
  EXPECT_EQ(countOf(text, "secret"), 0);
  EXPECT_EQ(countOf(text, "\"name\":"), 2);
}

TEST_F(Record, AListenerThatEndsAnEarlierPauseEndsItAtOnce) {
  dispatcher.addCustomEventListener("open", [this](EventCustom*) { journal->pause(); });
  dispatcher.addCustomEventListener("digit", [this](EventCustom*) { bus.post("later"); });
  dispatcher.addCustomEventListener("ok", [this](EventCustom*) { journal->resume(); });
  start();
  bus.post("open");
  bus.flush();
  for (const char* name : {"digit", "ok", "receipt"}) bus.post(name);
  bus.flush();
  const std::string text = finish();
  EXPECT_EQ(countOf(text, "\"name\":"), 2);
  EXPECT_EQ(countOf(text, "receipt"), 1);
}

TEST_F(Record, MadeInAListenerKnowsWhatLaterOnesPost) {
  dispatcher.addCustomEventListener("n",
                                    [this](EventCustom*) { journal ? void(bus.post("echo")) : start(); });
  for (int round = 0; round < 2; ++round) {
    journal.reset();
    path = freshPath();
    for (int count = 0; count < 3; ++count) device.post("n");
    bus.flush();
    bus.flush();
  }
  EXPECT_EQ(countOf(finish(), "\"posted\":true"), 2);
}

TEST_F(Record, PausesNest) {
  start();
  journal->resume();  // One too many counts for nothing.
  journal->pause();
  journal->pause();
  journal->resume();
  device.post("secret");
  bus.flush();
  EXPECT_EQ(bus.getJournalStats().value_or(JournalStats()).state, JournalStats::State::Paused);
  journal->resume();
  device.post("open");
  const std::string text = finish();
  EXPECT_EQ(countOf(text, "secret"), 0);
  EXPECT_EQ(countOf(text, "open"), 1);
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
  journal->flush();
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
  EXPECT_LE(text.size(), pipeSize + 2 * kBacklog);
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
  bus.flush();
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
