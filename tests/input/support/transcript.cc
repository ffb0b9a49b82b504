#include "tests/input/support/transcript.h"

#include <sstream>

namespace inputbus::test {
namespace {

struct Describe {
  std::ostream& out;

  static const char* state(bool pressed) { return pressed ? " down" : " up"; }

  void operator()(const RawTouchFrame& frame) const {
    out << "touches";
    for (const RawTouch& touch : frame.touches) {
      out << ' ' << touch.id << ":(" << touch.x << ',' << touch.y << ')';
      if (touch.force != 0) out << '*' << touch.force;
    }
    if (frame.liftReason != CancelReason::None) out << " cancelling " << toString(frame.liftReason);
  }
  void operator()(const RawKey& key) const { out << "key " << key.scanCode << state(key.pressed); }
  void operator()(const RawMouseMove& move) const { out << "move " << move.dx << ',' << move.dy; }
  void operator()(const RawMousePosition& at) const { out << "position " << at.x << ',' << at.y; }
  void operator()(const RawMouseButton& button) const {
    out << "button " << static_cast<int>(button.button) << state(button.pressed);
  }
  void operator()(const RawScroll& scroll) const { out << "scroll " << scroll.x << ',' << scroll.y; }
  void operator()(const RawControllerButton& button) const {
    out << "pad " << button.code << state(button.pressed);
  }
  void operator()(const RawControllerAxis& axis) const { out << "axis " << axis.code << ' ' << axis.value; }
  void operator()(const RawAcceleration& g) const { out << "g " << g.x << ',' << g.y << ',' << g.z; }
  void operator()(const RawSwitch& change) const {
    out << "switch " << change.code << (change.on ? " on" : " off");
  }
  void operator()(const RawLocks& locks) const {
    out << "locks" << (locks.capsLock ? " caps" : "") << (locks.numLock ? " num" : "");
  }
  void operator()(RawInputLost /*gap*/) const { out << "lost"; }
  void operator()(const auto& /*other*/) const { out << "other"; }
};

class Sink final : public InputSink {
 public:
  explicit Sink(Transcript& transcript) : _transcript(transcript) { ++_transcript.openSinks; }
  ~Sink() override { --_transcript.openSinks; }

  PostResult postInput(const RawInput& input, Timestamp time, const std::stop_token& /*stop*/) override {
    std::ostringstream line;
    std::visit(Describe{line}, input);
    _transcript.lines.push_back(line.str());
    _transcript.times.push_back(time);
    return _transcript.onPost();
  }

  void cancelInput(CancelReason reason) override {
    _transcript.lines.push_back("cancel " + std::string(toString(reason)));
  }

 private:
  Transcript& _transcript;
};

}  // namespace

std::unique_ptr<InputSink> Transcript::makeSink(std::string deviceName, const ProducerOptions& options) {
  opened.push_back({std::move(deviceName), options});
  return std::make_unique<Sink>(*this);
}

}  // namespace inputbus::test
