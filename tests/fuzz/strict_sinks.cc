#include "tests/fuzz/strict_sinks.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <set>

namespace inputbus::test {
namespace {

void require(bool holds, const char* rule) {
  if (holds) return;
  std::fprintf(stderr, "Broken rule: %s\n", rule);
  std::abort();
}

void requireFinite(double x, double y) { require(std::isfinite(x) && std::isfinite(y), "values are finite"); }

class StrictSink final : public InputSink {
 public:
  PostResult postInput(const RawInput& input, Timestamp time, const std::stop_token& /*stop*/) override {
    require(time >= _time, "time never goes back");
    _time = time;
    std::visit([this](const auto& event) { this->check(event); }, input);
    return PostResult::Accepted;
  }

  void cancelInput(CancelReason /*reason*/) override {
    _keys.clear();
    _buttons.clear();
  }

 private:
  static void check(const RawTouchFrame& frame) {
    std::set<int> ids;
    for (const RawTouch& touch : frame.touches) {
      require(ids.insert(touch.id).second, "a frame has each ID once");
      require(touch.force >= 0 && touch.force <= 1, "force is from 0 to 1");
      requireFinite(touch.x, touch.y);
    }
    require(ids.size() <= 256, "a frame has at most 256 fingers");
  }
  void check(const RawKey& key) {
    require(key.scanCode > 0, "a key has its scan code");
    if (key.pressed) _keys.insert(key.scanCode);
    require(key.pressed || _keys.erase(key.scanCode) == 1, "a release follows a press");
  }
  void check(const RawMouseButton& button) {
    const int number = static_cast<int>(button.button);
    require(number >= 0 && number < 8, "a mouse has eight buttons");
    require(button.pressed ? _buttons.insert(number).second : _buttons.erase(number) == 1,
            "a button goes down and up in turn");
  }
  static void check(const RawMouseMove& move) { requireFinite(move.dx, move.dy); }
  static void check(const RawMousePosition& position) { requireFinite(position.x, position.y); }
  static void check(const RawScroll& scroll) { requireFinite(scroll.x, scroll.y); }
  static void check(const RawControllerButton& button) { require(button.code > 0, "a button has a code"); }
  static void check(const RawControllerAxis& axis) {
    require(std::abs(axis.value) <= 1, "an axis is within 1");
  }
  static void check(const RawAcceleration& g) { requireFinite(g.x + g.y, g.z); }
  static void check(const RawSwitch& change) {
    require(change.code >= 0 && change.code < 32, "a switch has a code");
  }
  static void check(const RawLocks& /*locks*/) {}
  static void check(RawInputLost /*gap*/) {}
  static void check(const auto& /*other*/) { require(false, "a device posts only its own kinds of event"); }

  Timestamp _time;
  std::set<int> _keys;
  std::set<int> _buttons;
};

}  // namespace

std::unique_ptr<InputSink> StrictSinks::makeSink(std::string /*deviceName*/, const ProducerOptions& options) {
  const Size area = options.touchArea.size;
  require(area == Size::ZERO || (area.width > 0 && area.height > 0), "a touch area is empty or positive");
  return std::make_unique<StrictSink>();
}

void StrictSinks::warn(const std::string& message) {
  require(std::ranges::all_of(message, [](unsigned char letter) { return letter >= ' ' && letter != 0x7f; }),
          "a message is one line of printable text");
}

}  // namespace inputbus::test
