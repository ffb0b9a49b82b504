#include <gtest/gtest.h>

#include <thread>

#include "tests/bus/journal/stage.h"

namespace inputbus::test {
namespace {

std::string recordTaps(Stage& stage) {
  return stage.record([&](Journal&) {
    Producer panel = stage.bus.makeProducer("panel");
    tap(panel, 50, 10);
    tap(panel, 150, 10);
  });
}

TEST(Replay, KeepsNumbersThatNoSocketClientMaySend) {
  Stage first;
  const std::string text = first.record([&](Journal&) {
    Producer device = first.bus.makeProducer("device");
    touch(device, {{0, 1e20F, 1, 2}});
    device.post(RawControllerAxis{1000, -3});
    device.post(RawAcceleration{1e300, 0, -1.2345678901234568e19});
    device.post("mass", 1.2345678901234568e20);
  });
  Stage second;
  EXPECT_EQ(second.check(text), std::to_string(first.heard.size()) + " match");
  EXPECT_EQ(second.heard, first.heard);
}

TEST(Replay, FollowsTheScreensSizeOrScalesToTheHosts) {
  Stage first;
  const std::string text = first.record([&](Journal&) {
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
  const std::string text = first.record([&](Journal&) {
    Producer panel = first.bus.makeProducer("panel", {.kinds = {DeviceKind::Touchscreen}});
    for (const char* name : {"result", "reset", "result"}) {
      first.bus.post(name);
      first.bus.flush();
      tap(panel, 1, 1);
    }
  });

  // Events of both classes are queued before any is dispatched.
  Stage second;
  resetOnCue(second);
  auto played = std::async(std::launch::async, [&] { second.replay(text); });
  while (second.bus.getStats().accepted < 2 * first.heard.size()) std::this_thread::yield();
  while (played.wait_for(std::chrono::seconds(0)) != std::future_status::ready) second.bus.pump();
  EXPECT_EQ(second.heard, first.heard);
}

TEST(Replay, CancelsAtAGapAndSkipsWhatHasNoStart) {
  Stage first;
  first.addButton("left", 100);
  const std::string text = first.record([&](Journal& journal) {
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

TEST(Replay, CancelsOneFingerOfThree) {
  Stage first;
  first.tapeInput();
  const std::string text = first.record([&](Journal&) {
    Producer panel = first.bus.makeProducer("panel");
    touch(panel, {{0, 1, 1}, {1, 2, 2}, {2, 3, 3}});
    const std::vector<RawTouch> two = {{0, 1, 1}, {2, 3, 3}};
    panel.post(RawTouchFrame{two, CancelReason::Requested});
    touch(panel, {{0, 9, 9}, {2, 3, 3}});
    touch(panel, {});
  });
  Stage second;
  second.tapeInput();
  EXPECT_EQ(second.check(text), "4 match");
  EXPECT_EQ(second.tape, first.tape);
  EXPECT_EQ(countOf(second.heard.at(3), "ended"), 1);
}

TEST(Replay, TypesWhatEachDeviceTyped) {
  Stage first;
  const std::string text = first.record([&](Journal&) {
    for (const char* layout : {"de", "us"}) {
      Producer keyboard = first.bus.makeProducer(layout, {.input = {.layout = layout}});
      for (const KeyCode key : {KeyCode::Y, KeyCode::Z, KeyCode::Slash}) type(keyboard, key);
    }
  });
  Stage second;
  std::string typed;
  auto keys = EventListenerKeyboard::create();
  keys->onKeyPressed = [&](KeyCode, Event* event) { typed += static_cast<EventKeyboard*>(event)->getText(); };
  second.dispatcher.addEventListenerWithFixedPriority(keys, 1);
  second.replay(text);
  EXPECT_EQ(typed, "zy-yz/");
}

TEST(Replay, GivesEveryEventItsRecordedTimeAtFullSpeed) {
  Stage stage;
  std::vector<Timestamp> times;
  const auto note = [&](Event* event) { times.push_back(event->getTimestamp()); };
  stage.dispatcher.addCustomEventListener("tick", [&](EventCustom* event) {
    note(event);
    stage.dispatcher.dispatchCustomEvent("raised");
  });
  stage.dispatcher.addCustomEventListener("raised", note);
  auto keys = EventListenerKeyboard::create();
  keys->onKeyPressed = keys->onKeyReleased = [&](KeyCode, Event* event) { note(event); };
  stage.dispatcher.addEventListenerWithFixedPriority(keys, 1);
  stage.replay(kHeader + R"({"type":"custom","name":"tick","time":100}
{"type":"key","phase":"pressed","key":"KEY_F1","time":99.5}
{"type":"key","phase":"released","key":"KEY_F1","reason":"device_lost","time":130}
{"type":"custom","name":"tick","time":3700})");
  std::vector<double> seconds;
  seconds.reserve(times.size());
  for (const Timestamp time : times)
    seconds.push_back(std::chrono::duration<double>(time - times[0]).count());
  EXPECT_EQ(seconds, (std::vector<double>{0, 0, -0.5, 30, 3600, 3600}));

  stage.dispatcher.dispatchCustomEvent("raised");
  EXPECT_LE(times.back(), std::chrono::steady_clock::now());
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

TEST(Check, FailsWithNothingToCompareAndCountsWhatItCouldNot) {
  const std::string masked = R"({"type":"key","phase":"pressed","masked":true})"
                             "\n";
  for (const std::string& text : {std::string(), kHeader, kHeader + masked})
    EXPECT_EQ(Stage().check(text), "0: the end: no event that can be compared / nothing was checked");

  Stage stage;
  JournalCheck check(stage.dispatcher, stage.bus);
  stage.replay(kHeader + masked + R"({"type":"custom","name":"n","route":[]}
{"type":"custom","name":"n"}
{"type":"key","phase":"released","key":"KEY_F1","route":[]})",
               {.check = &check});
  EXPECT_FALSE(check.getDifference());
  EXPECT_EQ(check.getMatchCount(), 1);
  EXPECT_EQ(check.getUncomparedCount(), 3);
}

TEST(Check, ComparesRaisedPayloadsOnlyIfTheyMayBeStored) {
  const auto prepare = [](Stage& stage, auto price) {
    stage.addButton("buy", 100)->onTouchEnded = [&stage, price](Touch*, Event*) {
      stage.dispatcher.dispatchCustomEvent("price", price);
    };
  };
  const auto recordPrice = [&](bool showKeys) {
    Stage stage;
    prepare(stage, 199);
    Producer panel = stage.bus.makeProducer("panel");
    return stage.record([&](Journal&) { tap(panel, 1, 1); }, {.showKeys = showKeys});
  };
  const auto checkWith = [&](auto price) {
    Stage stage;
    prepare(stage, price);
    return stage.check(recordPrice(true));
  };
  EXPECT_EQ(checkWith(199), "2 match");
  EXPECT_TRUE(checkWith(19900).ends_with(
      R"("buy" raised "custom price" with 199 (int) / "buy" raised "custom price" with 19900 (int))"));
  EXPECT_TRUE(checkWith(199.0).ends_with("with 199.0 (double)"));

  const std::string masked = recordPrice(false);
  EXPECT_EQ(countOf(untimed(masked), "199"), 0);
  Stage dearer;
  prepare(dearer, 19900);
  JournalCheck check(dearer.dispatcher, dearer.bus);
  dearer.replay(masked, {.check = &check});
  EXPECT_FALSE(check.getDifference());
  EXPECT_EQ(check.getUncomparedPayloadCount(), 1);
}

TEST(Check, NamesTheFirstListenerThatDiffers) {
  Stage first;
  first.addButton("left", 100);
  Stage second;
  second.addButton("left", 200);
  EXPECT_EQ(second.check(recordTaps(first)),
            "6: touch began at (150, 10): \"left\" was called for touch 0 / "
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
            R"(4: touch ended at (50, 10): "left" raised "custom pressed" / "left" raised "custom hit")");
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
