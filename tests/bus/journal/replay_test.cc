#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <thread>

#include "tests/bus/journal/stage.h"

namespace inputbus::test {
namespace {

using MouseButton = EventMouse::MouseButton;

// Runs `act` on the stage, and gives its journal.
std::string record(Stage& stage, const std::function<void(Journal&)>& act, JournalOptions options = {}) {
  const std::string path = freshPath();
  options.showKeys = true;
  Journal journal(stage.dispatcher, stage.bus, path, options);
  act(journal);
  stage.bus.stop();
  journal.close();
  return readFile(path);
}

std::string recordTaps(Stage& stage) {
  return record(stage, [&](Journal&) {
    Producer panel = stage.bus.makeProducer("panel");
    tap(panel, 50, 10);
    tap(panel, 150, 10);
  });
}

// Devices of every kind that come, go, and do whatever they can.
void actAtRandom(Stage& stage, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const auto place = [&] { return static_cast<float>(below(100000)) / 77; };
  const std::vector<std::vector<DeviceKind>> kinds = {
      {}, {DeviceKind::Controller}, {DeviceKind::Touchscreen}};
  std::array<Producer, 3> devices;
  std::array<std::vector<RawTouch>, 3> fingers;
  for (int step = 0; step < 300; ++step) {
    const int index = below(3);
    Producer& device = devices[index];
    std::vector<RawTouch>& down = fingers[index];
    const int choice = device.getId() == 0 ? 0 : below(40);
    const bool pressed = below(2) == 0;
    if (choice == 0) {
      device = stage.bus.makeProducer("d" + std::to_string(step),
                                      {.input = {.layout = "de"}, .kinds = kinds[index]});
    } else if (choice == 1) {
      device.cancelInput(CancelReason::FocusLost);
    } else if (choice == 2) {
      device.post(pressed ? RawLifeCycle::ComeToBackground : RawLifeCycle::ComeToForeground);
    } else if (choice < 20) {
      if (!down.empty() && below(3) == 0) down.erase(down.begin() + below(static_cast<int>(down.size())));
      if (!down.empty()) down.back().x = place();
      if (below(3) == 0) down.push_back({step, place(), place(), 0.5F});
      touch(device, down);
    } else if (choice < 26) {
      device.post(RawKey{std::array{KeyCode::Y, KeyCode::LeftShift, KeyCode::Semicolon}[below(3)], pressed});
    } else {
      const std::array<RawInput, 7> others = {RawMouseMove{place() - 600, place() - 600},
                                              RawMousePosition{place(), place()},
                                              RawMouseButton{static_cast<MouseButton>(below(2)), pressed},
                                              RawScroll{0.25F, -1},
                                              RawControllerButton{1004 + below(2), pressed},
                                              RawControllerAxis{1000, pressed ? 0.3F : 0},
                                              RawAcceleration{0.1, -1, place()}};
      device.post(others[below(7)]);
      if (below(5) == 0) device.post("score", step);
    }
  }
}

// Going to the background cancels device by device, in the order of their making, which a journal lacks.
void sortBackgroundCancels(Lines& heard) {
  const auto isCancel = [](const std::string& line) { return countOf(line, R"("reason":"background")") > 0; };
  const auto deviceOf = [](const std::string& line) { return line.substr(line.rfind(' ')); };
  for (auto first = heard.begin(); first != heard.end();) {
    first = std::find_if(first, heard.end(), isCancel);
    const auto last = std::find_if_not(first, heard.end(), isCancel);
    std::ranges::stable_sort(first, last, {}, deviceOf);
    first = last;
  }
}

TEST(Replay, GivesListenersTheSameEventsAndRoutes) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Stage first;
    Stage second;
    first.director.setFrameSize(1366, 768);
    for (Stage* stage : {&first, &second}) {
      if (seed % 2 == 1) stage->director.setDesignResolutionSize(1000, 700, ResolutionPolicy::SHOW_ALL);
      stage->addButton("left", 400);
      stage->addButton("", 800, 2);
      stage->tapeInput();
    }
    const std::string text = record(first, [&](Journal&) { actAtRandom(first, seed); }, {.layout = "de"});
    ASSERT_EQ(second.check(text), std::to_string(first.heard.size()) + " match") << seed;
    ASSERT_EQ(second.heard.size(), first.heard.size()) << seed;
    sortBackgroundCancels(first.heard);
    sortBackgroundCancels(second.heard);
    for (std::size_t index = 0; index < first.heard.size(); ++index) {
      // A scaled view rounds the cursor's pixel, and a relative move carries that on.
      if (seed % 2 == 1 && first.heard[index].starts_with(R"({"type":"mouse")")) continue;
      ASSERT_EQ(second.heard[index], first.heard[index]) << seed << ", line " << index + 2;
    }
    EXPECT_EQ(second.warnings, Lines{});
  }
}

TEST(Replay, KeepsNumbersThatNoSocketClientMaySend) {
  Stage first;
  const std::string text = record(first, [&](Journal&) {
    Producer device = first.bus.makeProducer("device");
    touch(device, {{0, 1e20F, 1, 2}});
    device.post(RawControllerAxis{1000, -3});
    device.post(RawAcceleration{1e300, 0, -1.2345678901234568e19});
    device.post("mass", 1.2345678901234568e20);
  });
  EXPECT_EQ(countOf(text, R"("data":123456789012345683968,)"), 1);
  Stage second;
  EXPECT_EQ(second.check(text), std::to_string(first.heard.size()) + " match");
  EXPECT_EQ(second.heard, first.heard);
}

TEST(Replay, FollowsTheScreensSizeOrScalesToTheHosts) {
  Stage first;
  const std::string text = record(first, [&](Journal&) {
    Producer panel = first.bus.makeProducer("panel");
    panel.post(RawFrameSize{400, 200});
    tap(panel, 100, 100);
  });
  Stage same;
  same.replay(text);
  EXPECT_EQ(same.director.getFrameSize(), Size(400, 200));
  EXPECT_EQ(same.heard, first.heard);

  Stage larger;
  larger.replay(text, {.frameSize = Size(1920, 1080)});
  EXPECT_EQ(larger.director.getFrameSize(), Size(1920, 1080));
  EXPECT_EQ(countOf(larger.heard.at(0), R"("y":540)"), 1);
}

TEST(Replay, KeepsTheRecordedOrderOfBothClassesAndWhatFollowedAReset) {
  const auto resetOnCue = [](Stage& stage) {
    stage.dispatcher.addCustomEventListener("reset", [&stage](EventCustom*) { stage.director.reset(); });
  };
  Stage first;
  resetOnCue(first);
  const std::string text = record(first, [&](Journal&) {
    Producer panel = first.bus.makeProducer("panel", {.kinds = {DeviceKind::Touchscreen}});
    for (const char* name : {"result", "reset", "result"}) {
      first.bus.post(name);
      first.bus.flush();
      tap(panel, 1, 1);
    }
  });

  // The whole journal is queued before any of it is dispatched.
  Stage second;
  resetOnCue(second);
  auto played = std::async(std::launch::async, [&] { second.replay(text); });
  const std::size_t events =
      first.heard.size() + 1 - 2;  // The screen's size comes too; a device's own two do not.
  while (second.bus.getStats().accepted < events) std::this_thread::yield();
  while (played.wait_for(std::chrono::seconds(0)) != std::future_status::ready) second.bus.pump();
  EXPECT_EQ(second.heard, first.heard);
}

TEST(Replay, CancelsAtAGapAndSkipsWhatHasNoStart) {
  Stage first;
  first.addButton("left", 100);
  const std::string text = record(first, [&](Journal& journal) {
    Producer panel = first.bus.makeProducer("panel");
    touch(panel, {{0, 1, 1}});
    first.bus.flush();
    journal.pause();
    touch(panel, {{0, 2, 2}});
    first.bus.flush();
    journal.resume();
    touch(panel, {{0, 2, 2}, {1, 9, 9}});
    touch(panel, {{1, 9, 9}});
    touch(panel, {});
  });
  Stage second;
  second.addButton("left", 100);
  EXPECT_EQ(second.check(text), "3 match");  // Although the second finger has another ID now.
  EXPECT_EQ(countOf(second.heard.at(1), "cancelled"), 1);
  EXPECT_EQ(second.warnings,
            (Lines{"j: skipped 1 event whose start is not in the journal, or whose type is unknown",
                   "j: the recording was paused in 1 place"}));
}

TEST(Replay, KeepsFewProducersForAJournalOfManyClients) {
  std::string text = kHeader + R"({"type":"key","phase":"pressed","key":"KEY_F1","device_id":9999})" + '\n';
  for (int id = 0; id < 5000; ++id)
    text += R"({"type":"custom","name":"n","device_id":)" + std::to_string(id) + "}\n";
  Stage stage;
  text += R"({"type":"custom","name":"end"})";
  stage.dispatcher.addCustomEventListener("end", [&](EventCustom*) {
    EXPECT_LT(stage.bus.getProducerStats().size(), 600);
    EXPECT_TRUE(stage.bus.isKeyHeld(KeyCode::F1));
  });
  EXPECT_EQ(stage.replay(text).played, 5002);
  EXPECT_FALSE(stage.bus.isKeyHeld(KeyCode::F1));
}

TEST(Replay, AStopRequestEndsAWaitForTheNextEvent) {
  Stage stage;
  std::stop_source stopper;
  stage.dispatcher.addCustomEventListener("now", [&](EventCustom*) { stopper.request_stop(); });
  stage.bus.start();
  auto input = RecordingInput::fromText("j", kHeader + R"({"type":"custom","name":"now","time":0}
{"type":"custom","name":"next year","time":3e7})",
                                        stopper.get_token());
  EXPECT_EQ(playJournal(input, stage.bus).played, 1);
  stage.bus.stop();
}

TEST(Check, NamesTheFirstListenerThatDiffers) {
  Stage first;
  first.addButton("left", 100);
  Stage second;
  second.addButton("left", 200);
  EXPECT_EQ(second.check(recordTaps(first)),
            "4: touch began at (150, 10): \"left\" was called for touch 0 / "
            "\"left\" was called for touch 0, and claimed and swallowed");
}

TEST(Check, SeesAListenerThatIsMissingOrNew) {
  Stage first;
  first.addButton("left", 100);
  const std::string text = recordTaps(first);
  EXPECT_TRUE(Stage().check(text).ends_with("/ no listener was called"));
  Stage more;
  more.addButton("left", 100);
  more.addButton("", 0, 2);
  EXPECT_TRUE(more.check(text).ends_with("nothing more happened / \"#2\" was called for touch 0"));
}

TEST(Check, LooksInsideRaisedEvents) {
  Stage first;
  first.addButton("left", 100);
  const std::string text = recordTaps(first);
  Stage renamed;
  renamed.addButton("left", 100)->onTouchEnded = [&](Touch*, Event*) {
    renamed.dispatcher.dispatchCustomEvent("hit");
  };
  EXPECT_EQ(renamed.check(text),
            R"(3: touch ended at (50, 10): "left" raised "custom pressed" / "left" raised "custom hit")");
  Stage heard;
  heard.addButton("left", 100);
  heard.dispatcher.addCustomEventListener("pressed", [](EventCustom* event) { event->stopPropagation(); });
  EXPECT_EQ(countOf(heard.check(text), R"(/ "#2" was called, and stopped, in "custom pressed")"), 1);
}

TEST(Check, PassesOverGuestsUnlessTheyTakeTheEvent) {
  const auto recordWithGuest = [](bool swallows) {
    Stage stage;
    auto guest = EventListenerTouchOneByOne::create();
    guest->setGuest(true);
    guest->setName("socket:1");
    guest->setSwallowTouches(swallows);
    guest->onTouchBegan = [](Touch*, Event*) { return true; };
    stage.dispatcher.addEventListenerWithFixedPriority(guest, -1);
    stage.addButton("", 100);
    return recordTaps(stage);
  };
  Stage second;
  second.addButton("", 100);
  EXPECT_EQ(second.check(recordWithGuest(false)), "4 match");
  EXPECT_EQ(countOf(second.check(recordWithGuest(true)), "\"socket:1\" was called"), 1);
}

TEST(Check, PassesForNamesThatAreNotUtf8AndRoutesOfAnySize) {
  const auto prepare = [](Stage& stage) {
    stage.addButton("caf\xe9", 100)->onTouchEnded = [&stage](Touch*, Event*) {
      stage.dispatcher.dispatchCustomEvent("deep");
      for (int count = 0; count < 100000; ++count) stage.dispatcher.dispatchCustomEvent("many");
    };
    stage.dispatcher.addCustomEventListener("deep", [&stage](EventCustom*) {
      try {
        stage.dispatcher.dispatchCustomEvent("deep");
      } catch (const std::runtime_error&) {  // The dispatcher's limit.
      }
    });
  };
  Stage first;
  Stage second;
  prepare(first);
  prepare(second);
  const std::string text = recordTaps(first);
  EXPECT_LT(text.size(), 300000);
  EXPECT_EQ(second.check(text), "4 match");
}

TEST(Check, WorksFromAnotherThreadAndIgnoresOtherProducers) {
  Stage first;
  first.addButton("left", 100);
  const std::string text = recordTaps(first);
  Stage second;
  second.addButton("left", 100);
  second.dispatcher.addCustomEventListener("pressed", [](EventCustom*) {})->setEnabled(false);
  JournalCheck check(second.dispatcher, second.bus);
  second.bus.start();
  std::jthread worker([&] {
    for (int count = 0; count < 1000; ++count) second.bus.post("progress", count);
  });
  second.replay(text, {.check = &check});
  EXPECT_FALSE(check.getDifference());
  EXPECT_EQ(check.getMatchCount(), 4);
  worker.join();
  second.bus.stop();
}

}  // namespace
}  // namespace inputbus::test
