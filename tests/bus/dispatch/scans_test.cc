// A scanner's keys become whole codes, or failed scans. Not pumping is a stall.

#include <gtest/gtest.h>

#include <thread>

#include "tests/bus/rig.h"
#include "tests/bus/typing.h"

namespace inputbus::test {
namespace {

using namespace std::chrono_literals;

// Longer than the pause that ends a code, which is what these tests must let pass.
constexpr auto kPastThePause = 300ms;

class Scans : public testing::Test, public Rig {
 protected:
  Scans() {
    tapeInput();
    const auto scans = EventListenerScan::create();
    scans->onScan = [this](EventScan* event) { tape.push_back(event->getCode()); };
    scans->onScanFailed = [this](EventScan* event) { tape.push_back("failed" + event->getCode()); };
    dispatcher.addEventListenerWithFixedPriority(scans, 1);
    const auto devices = EventListenerDevice::create();
    devices->onInputLost = [this](EventDevice*) { tape.emplace_back("lost"); };
    dispatcher.addEventListenerWithFixedPriority(devices, 1);
  }

  // With the lane of a live device.
  Producer makeScanner(const std::string& layout = "us", Overflow overflow = Overflow::Merge) {
    return bus.makeProducer(
        "scanner", {.capacity = 1024, .overflow = overflow, .input = {.layout = layout, .role = "scanner"}});
  }

  // As a host that sleeps on the descriptor.
  Lines awaitTape() {
    while (tape.empty() && isReadable(bus.getDescriptor(), 60'000)) bus.pump();
    return std::exchange(tape, {});
  }

  Producer scanner = makeScanner();
  const Timestamp start = Timestamp(1h);
};

TEST_F(Scans, EnterOrTabEndsACodeAndNoKeyIsHeard) {
  typeText(scanner, "4006381333931\nAb1\t\n\n7\n", start);
  chord(scanner, {KeyCode::LeftCtrl, KeyCode::J}, start);
  typeText(scanner, "8", start);
  chord(scanner, {KeyCode::KpEnter}, start);
  EXPECT_EQ(play(), (Lines{"4006381333931", "Ab1", "7", "8"}));
  EXPECT_FALSE(isReadable(bus.getDescriptor(), 400)) << "an idle bus has a timer";
}

TEST_F(Scans, EachScannerHasItsOwnCodeAndLayout) {
  Producer german = makeScanner("de");
  scanner.post(RawKey{KeyCode::LeftShift, true}, start);
  for (const char* letter : {"y", "z", "\n"}) {
    typeText(scanner, letter, start);
    typeText(german, letter, start);
  }
  EXPECT_EQ(play(), (Lines{"YZ", "zy"}));
}

TEST_F(Scans, ControlCharactersAreKeptHoweverTheyAreSent) {
  using enum KeyCode;
  for (const char* layout : {"us", "de", "ru"}) {
    Producer own = makeScanner(layout);
    own.post(RawLocks{.capsLock = true}, start);
    typeText(own, "1", start);
    chord(own, {LeftCtrl, RightBracket}, start);
    chord(own, {KpHome}, start);
    for (const auto& digits :
         {std::vector{KpInsert, KpDown, KpPgUp}, {KpInsert, KpDown, KpPgDown, KpPgDown}}) {
      own.post(RawKey{LeftAlt, true}, start);
      for (const KeyCode digit : digits) chord(own, {digit}, start);
      own.post(RawKey{LeftAlt, false}, start);
    }
    chord(own, {LeftCtrl, D}, start);
    typeText(own, "\n", start);
    EXPECT_EQ(play(), Lines{"1\0357\035é\004"}) << layout;
  }
}

TEST_F(Scans, NeitherALitCapsLockNorARepeatChangesACode) {
  scanner.post(RawLocks{.capsLock = true}, start);
  scanner.post(RawKey{KeyCode::A, true}, start);
  scanner.post(RawKey{KeyCode::A, true}, start + 250ms);
  scanner.post(RawKey{KeyCode::A, false}, start + 500ms);
  typeText(scanner, "B\n", start + 510ms);
  EXPECT_EQ(play(), Lines{"aB"});
}

TEST_F(Scans, ACharacterThatCannotBeToldFailsItsCode) {
  Producer german = makeScanner("de");
  for (const char* rest : {"e\n", "1x\n", "\n"}) {
    chord(german, {KeyCode::Equal}, start);  // An accent.
    typeText(german, rest, start);
  }
  EXPECT_EQ(play(), (Lines{"é", "failed", "failed"}));
}

TEST_F(Scans, PausesGoByTheKeysOwnTimes) {
  typeText(scanner, "1", start);
  typeText(scanner, "2", start + 199ms);
  typeText(scanner, "3", start + 399ms);
  bus.post("stall");
  dispatcher.addCustomEventListener("stall", [this](EventCustom*) {
    typeText(scanner, "4\n", start + 400ms);
    std::this_thread::sleep_for(kPastThePause);
  });
  bus.pump();
  EXPECT_EQ(play(), (Lines{"12", "34"}));
}

TEST_F(Scans, KeysWithNoTimeKeepTheirPausesBehindAStall) {
  typeText(scanner, "1");
  std::this_thread::sleep_for(kPastThePause);
  typeText(scanner, "2");
  std::this_thread::sleep_for(kPastThePause);
  scanner = {};
  EXPECT_EQ(play(), (Lines{"1", "2"}));
}

TEST_F(Scans, ALastCodeArrivesByItselfOnAPumpedBus) {
  typeText(scanner, "123", start);
  EXPECT_EQ(awaitTape(), Lines{"123"});
  EXPECT_FALSE(isReadable(bus.getDescriptor(), 400)) << "an idle bus has a timer";

  // By its time, this was only late.
  typeText(scanner, "45\n", start + 1ms);
  typeText(scanner, "6\n", start + 2ms);
  EXPECT_EQ(play(), (Lines{"failed", "6"}));
}

TEST_F(Scans, ALastCodeArrivesByItselfOnAStartedBusAndStaysPrivate) {
  std::promise<std::string> code;
  const auto first = EventListenerScan::create();
  first->onScan = [&](EventScan* event) {
    code.set_value(bus.getCurrentProducer()->name + event->getCode());
  };
  dispatcher.addEventListenerWithFixedPriority(first, -1);
  int watched = 0;
  Monitor monitor([&](const Event&, const auto&) { ++watched; });
  dispatcher.addObserver(monitor);
  bus.start();
  Producer cards = bus.makeProducer("cards ", {.input = {.role = "scanner", .isPrivate = true}});
  typeText(cards, "123", start);
  EXPECT_EQ(code.get_future().get(), "cards 123");
  bus.stop();
  EXPECT_EQ(watched, 0);
}

TEST_F(Scans, ALossFailsTheCodeAndItsTail) {
  typeText(scanner, "4006", start);
  scanner.post(RawKey{KeyCode::LeftShift, true}, start);
  scanner.post(RawInputLost{}, start + 1s);
  typeText(scanner, "3931\nab\n", start + 1001ms);
  EXPECT_EQ(play(), (Lines{"lost", "failed", "ab"}));

  // Between codes too, since the next may lack its start. A pause ends the damage.
  scanner.post(RawInputLost{}, start + 2s);
  typeText(scanner, "31", start + 2001ms);
  typeText(scanner, "77\n", start + 3s);
  EXPECT_EQ(play(), (Lines{"lost", "failed", "77"}));
}

TEST_F(Scans, ACancelTheBackgroundOrAnEndFailsOnlyAnUnfinishedCode) {
  typeText(scanner, "1\n", start);
  scanner.cancelInput();
  typeText(scanner, "23", start);
  scanner.cancelInput(CancelReason::EventsDropped);
  typeText(scanner, "45\n6\n7", start);
  scanner.post(RawLifeCycle::ComeToBackground, start);
  typeText(scanner, "8\n", start);
  scanner.post(RawKey{KeyCode::Digit9, true}, start);
  scanner = makeScanner();
  EXPECT_EQ(play(), (Lines{"1", "failed", "6", "failed", "failed"}));
  scanner.post(RawKey{KeyCode::Digit9, true}, start);
  bus.stop();
  EXPECT_EQ(tape, Lines{"failed"});
}

TEST_F(Scans, EightThousandCapitalsWaitOutAStallInAnyLane) {
  const std::string code(8000, 'Q');
  for (const Overflow overflow : {Overflow::Merge, Overflow::Reject}) {
    Producer own = makeScanner("us", overflow);
    typeText(own, code + "\n12\n", start);
    EXPECT_EQ(play(), (Lines{code, "12"}));
  }
}

TEST_F(Scans, ACodePastTheLimitFails) {
  const std::string longest(RawScan::kMaxBytes, '1');
  typeText(scanner, longest + '\n', start);
  EXPECT_EQ(play(), Lines{longest});
  typeText(scanner, longest + "23\n4\n", start);
  EXPECT_EQ(play(), (Lines{"failed", "4"}));
}

TEST_F(Scans, AFullLaneFailsTheCodeAndWhatFollowsItsLastDroppedKey) {
  for (const Overflow overflow : {Overflow::Merge, Overflow::Reject}) {
    Producer own = makeScanner("us", overflow);
    typeText(own, std::string(ProducerOptions::kLeastScannerCapacity, '\n') + "12", start);
    typeText(own, "\n34", start + 10s);
    EXPECT_LE(own.getStats().depth, 2 * ProducerOptions::kLeastScannerCapacity);
    EXPECT_EQ(play(), (Lines{"lost", "failed"}));
    typeText(own, "56\n78\n", start + 10'001ms);
    EXPECT_EQ(play(), Lines{"78"});
  }
}

TEST_F(Scans, AWholeCodeCanBePosted) {
  Producer serial = bus.makeProducer("serial");
  for (const std::size_t size : {3, 5000, 0}) serial.post(RawScan{std::string(size, 'x')});
  EXPECT_THROW(serial.post(RawScan{std::string(RawScan::kMaxBytes + 1, 'x')}), std::invalid_argument);
  EXPECT_EQ(play(), (Lines{"xxx", std::string(5000, 'x'), "failed"}));
}

}  // namespace
}  // namespace inputbus::test
