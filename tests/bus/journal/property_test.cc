// Records random runs, and replays them at full speed.

#include <gtest/gtest.h>

#include <random>

#include "bus/json/event_json.h"
#include "tests/bus/journal/payloads.h"
#include "tests/bus/journal/stage.h"

namespace inputbus::test {
namespace {

void postPayload(Producer& producer, NameRef name, std::size_t choice) {
  static const auto kPayloads = awkwardPayloads();
  choice %= std::tuple_size_v<decltype(kPayloads)>;
  const auto postIfChosen = [&](const auto& payload) {
    if (choice-- == 0) producer.post(name, payload);
  };
  std::apply([&](const auto&... each) { (postIfChosen(each), ...); }, kPayloads);
}

// Listeners that write down all that they can learn of an event, and post by what they have heard so far.
class Witness : public Stage {
 public:
  explicit Witness(bool isScaled) {
    if (isScaled) director.setDesignResolutionSize(1000, 700, ResolutionPolicy::SHOW_ALL);
    addButton("left", 400);
    addButton("", 800, 2);
    auto fingers = EventListenerTouchAllAtOnce::create();
    fingers->onTouchesBegan = fingers->onTouchesMoved = fingers->onTouchesEnded =
        fingers->onTouchesCancelled = [this](const auto& /*touches*/, Event* event) { hear(*event); };
    dispatcher.addEventListenerWithFixedPriority(fingers, 3);
    using enum Event::Type;
    for (const Event::Type kind : {KEYBOARD, ACCELERATION, MOUSE, GAME_CONTROLLER, DEVICE}) {
      // A scaled view rounds the cursor's pixel, and a relative move carries that on.
      if (kind == MOUSE && isScaled) continue;
      dispatcher.addEventListenerWithFixedPriority(
          detail::makeListenerFor(kind, [this](const Event& event) { hear(event); }), 1);
    }
    for (const char* name : {"score", "posted", "pressed", EVENT_COME_TO_BACKGROUND})
      dispatcher.addCustomEventListener(name, [this](EventCustom* event) { hear(*event); });
  }

  Lines said;
  std::vector<Timestamp> times;

 private:
  void hear(const Event& event) {
    const std::string json = toJson(event);
    const auto* custom = dynamic_cast<const EventCustom*>(&event);
    const Device* producer = custom != nullptr ? bus.getCurrentProducer() : event.getDevice();
    said.push_back(json.substr(0, json.rfind(",\"time\":")) + (producer != nullptr ? producer->name : "") +
                   (custom != nullptr ? exactPayloadOf(*custom) : ""));
    // What the dispatcher raises by itself has no time in the journal.
    const bool hasOwnTime =
        !heard.empty() && heard.back().starts_with(json.substr(0, json.rfind(",\"time\":")));
    times.push_back(hasOwnTime ? event.getTimestamp() : Timestamp());
    if (_random() % 4 != 0) return;
    postPayload(_own, "posted", _random());
    if (_random() % 2 == 0) bus.post("posted", static_cast<int>(said.size()));
  }

  std::minstd_rand _random{1};
  Producer _own = bus.makeProducer("own");
};

// Devices of every kind that come, go, and do whatever they can.
void actAtRandom(Stage& stage, unsigned seed) {
  using MouseButton = EventMouse::MouseButton;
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
    const int choice = device.getId() == 0 ? 0 : below(48);
    const bool pressed = below(2) == 0;
    if (choice == 0) {
      device = stage.bus.makeProducer("d" + std::to_string(step),
                                      {.input = {.layout = index == 0 ? "de" : "us"}, .kinds = kinds[index]});
    } else if (choice == 1) {
      device.cancelInput(CancelReason::FocusLost);
    } else if (choice == 2) {
      device.post(pressed ? RawLifeCycle::ComeToBackground : RawLifeCycle::ComeToForeground);
    } else if (choice < 20) {
      if (!down.empty() && below(3) == 0) down.erase(down.begin() + below(static_cast<int>(down.size())));
      if (!down.empty()) down.back().x = place();
      if (below(3) == 0) down.push_back({step, place(), place(), 0.5F});
      device.post(RawTouchFrame{down, below(3) == 0 ? CancelReason::Requested : CancelReason::None});
    } else if (choice < 26) {
      constexpr std::array kKeys = {KeyCode::Y, KeyCode::LeftShift, KeyCode::Semicolon, KeyCode::Equal,
                                    KeyCode::CapsLock};
      device.post(RawKey{kKeys[below(kKeys.size())], pressed});
    } else if (choice < 34) {
      postPayload(device, "score", random());
    } else {
      const std::array<RawInput, 7> others = {RawMouseMove{place() - 600, place() - 600},
                                              RawMousePosition{place(), place()},
                                              RawMouseButton{static_cast<MouseButton>(below(2)), pressed},
                                              RawScroll{0.25F, -1},
                                              RawControllerButton{1004 + below(2), pressed},
                                              RawControllerAxis{1000, pressed ? 0.3F : 0},
                                              RawAcceleration{0.1, -1, place()}};
      device.post(others[below(7)]);
    }
    if (stage.bus.isDispatchThread() && below(5) == 0) stage.bus.pump();
  }
}

void dispatchAll(Bus& bus) {
  while (bus.getStats().depth > 0) bus.flush();
  bus.flush();
}

TEST(Property, AReplayGivesListenersExactlyWhatTheyHeard) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Witness first(seed % 2 == 1);
    first.director.setFrameSize(1366, 768);
    const std::string text = first.record([&](Journal&) {
      if (seed % 3 == 0) first.bus.start();
      actAtRandom(first, seed);
      first.bus.flush();
      dispatchAll(first.bus);
    });

    Witness second(seed % 2 == 1);
    JournalCheck check(second.dispatcher, second.bus);
    if (seed % 4 < 2) second.bus.start();
    second.replay(text, {.check = &check});
    second.bus.stop();
    ASSERT_EQ(second.said, first.said);
    EXPECT_GT(countOf(text, "\"posted\":true"), 10);
    EXPECT_EQ(check.getMatchCount(), first.heard.size())
        << check.getDifference().value_or(RouteDifference()).line;
    EXPECT_EQ(second.warnings, Lines{});

    std::optional<Timestamp::duration> shift;
    for (std::size_t index = 0; index < first.times.size(); ++index) {
      if (first.times[index] == Timestamp()) continue;
      const auto difference = second.times[index] - first.times[index];
      if (!shift) shift = difference;
      ASSERT_LE(std::chrono::abs(difference - *shift), std::chrono::microseconds(1)) << first.said[index];
    }
  }
}

}  // namespace
}  // namespace inputbus::test
