#include "tests/kernel/host.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <sstream>

#include "inputbus/inputbus.h"

namespace inputbus::test {
namespace {

// Only a failing test waits this long.
constexpr std::chrono::seconds kPatience(30);

template <typename... Parts>
std::string join(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

std::string at(const PointerPath& path) {
  return join(" at ", path.getLocationInView().x, ',', path.getLocationInView().y);
}

}  // namespace

// It stands between the source and the bus, so that it can count the posts and hold up the device thread.
class Host::Impl final : public SinkFactory {
 public:
  explicit Impl(const EvdevOptions& options) {
    listenToPointers();
    listenToKeys();
    listenToSwitchesAndScans();
    bus.start();
    source.emplace(*this, options);
  }

  ~Impl() {
    update([&] { holdDevices = holdListeners = false; });
    source.reset();
    bus.stop();
  }

  std::unique_ptr<InputSink> makeSink(std::string name, const ProducerOptions& options) override {
    update([&] { optionsByName[name] = options; });
    return std::make_unique<Sink>(*this, bus.makeSink(std::move(name), options));
  }

  void warn(const std::string& message) override {
    bus.invoke([this, message] { update([&] { lines.push_back("log: " + message); }); });
  }

  void update(const std::function<void()>& change) {
    const std::lock_guard lock(mutex);
    change();
    changed.notify_all();
  }

  void await(const std::string& what, const std::function<bool()>& condition) {
    std::unique_lock lock(mutex);
    if (changed.wait_for(lock, kPatience, condition)) return;
    std::string message = "waited in vain for: " + what;
    for (const std::string& line : lines) message += "\n  heard: " + line;
    throw std::runtime_error(message);
  }

  // Holds the calling thread for as long as `hold` is set.
  void pass(const bool& hold) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return !hold; });
  }

  std::mutex mutex;  // Guards the members down to holdListeners.
  std::condition_variable changed;
  Lines lines;
  std::string text;
  std::map<std::string, ProducerOptions> optionsByName;
  Timestamp lastTime;
  std::size_t posts = 0;
  bool holdDevices = false;
  bool holdListeners = false;

  Director director;
  Bus bus{*director.getEventDispatcher(), {.watchdogLimit = {}}};
  std::optional<EvdevSource> source;

 private:
  class Sink final : public InputSink {
   public:
    Sink(Impl& host, std::unique_ptr<InputSink> next) : _host(host), _next(std::move(next)) {}

    PostResult postInput(const RawInput& input, Timestamp time, const std::stop_token& stop) override {
      // Decided before the post, since a test may set the hold as soon as it has heard an event.
      bool held = false;
      _host.update([&] { held = _host.holdDevices, ++_host.posts; });
      const PostResult result = _next->postInput(input, time, stop);
      if (held) _host.pass(_host.holdDevices);
      return result;
    }
    void cancelInput(CancelReason reason) override { _next->cancelInput(reason); }

   private:
    Impl& _host;
    std::unique_ptr<InputSink> _next;
  };

  void note(const Event* event, const std::string& what) {
    const std::string reason =
        event->isSynthetic() ? join(" (", toString(event->getCancelReason()), ')') : "";
    update([&] {
      lines.push_back(event->getDeviceName() + ": " + what + reason);
      lastTime = event->getTimestamp();
    });
  }

  void add(const std::shared_ptr<EventListener>& listener) {
    director.getEventDispatcher()->addEventListenerWithFixedPriority(listener, 1);
  }

  void listenToPointers() {
    const auto touches = EventListenerTouchAllAtOnce::create();
    const auto onTouches = [this](const char* phase) {
      return [this, phase](const std::vector<Touch*>& fingers, Event* event) {
        for (const Touch* finger : fingers) note(event, join(phase, ' ', finger->getID(), at(*finger)));
      };
    };
    touches->onTouchesBegan = onTouches("began");
    touches->onTouchesMoved = onTouches("moved");
    touches->onTouchesEnded = onTouches("ended");
    touches->onTouchesCancelled = onTouches("cancelled");
    add(touches);

    const auto mouse = EventListenerMouse::create();
    mouse->onMouseDown = [this](EventMouse* event) { note(event, "down" + at(*event)); };
    mouse->onMouseUp = [this](EventMouse* event) { note(event, "up" + at(*event)); };
    mouse->onMouseMove = [this](EventMouse* event) { note(event, "move" + at(*event)); };
    add(mouse);
  }

  void listenToKeys() {
    const auto keys = EventListenerKeyboard::create();
    const auto onKey = [this](const char* phase) {
      return [this, phase](KeyCode key, Event* event) {
        const int scanCode = static_cast<EventKeyboard*>(event)->getScanCode();
        note(event, key == KeyCode::Unknown ? join(phase, ' ', scanCode) : join(phase, ' ', toString(key)));
      };
    };
    keys->onKeyPressed = [this, notePress = onKey("pressed")](KeyCode key, Event* event) {
      update([&] { text += static_cast<EventKeyboard*>(event)->getText(); });
      notePress(key, event);
    };
    keys->onKeyRepeated = onKey("repeated");
    keys->onKeyReleased = onKey("released");
    add(keys);

    const auto pads = EventListenerController::create();
    pads->onKeyDown = [this](Controller*, int code, Event* event) { note(event, join("pad down ", code)); };
    pads->onKeyUp = [this](Controller*, int code, Event* event) { note(event, join("pad up ", code)); };
    pads->onAxisEvent = [this](Controller* pad, int code, Event* event) {
      note(event, join("axis ", code, ' ', pad->getKeyStatus(code).value));
    };
    add(pads);

    const auto devices = EventListenerDevice::create();
    devices->onConnected = [this](EventDevice* event) { note(event, "connected"); };
    devices->onDisconnected = [this](EventDevice* event) { note(event, "disconnected"); };
    add(devices);
  }

  void listenToSwitchesAndScans() {
    const auto switches = EventListenerSwitch::create();
    switches->onSwitch = [this](EventSwitch* event) {
      note(event, join("switch ", event->getCode(), event->isOn() ? " on" : " off"));
    };
    add(switches);

    const auto scans = EventListenerScan::create();
    scans->onScan = [this](EventScan* event) { note(event, "scan " + event->getCode()); };
    scans->onScanFailed = [this](EventScan* event) { note(event, "failed scan"); };
    add(scans);
  }
};

Host::Host(const EvdevOptions& options) : _impl(std::make_unique<Impl>(options)) {}
Host::~Host() = default;

Lines Host::until(const std::string& start) {
  Lines& lines = _impl->lines;
  const auto find = [&] {
    return std::ranges::find_if(lines, [&](auto& line) { return line.starts_with(start); });
  };
  _impl->await(start, [&] { return find() != lines.end(); });
  const std::lock_guard lock(_impl->mutex);
  Lines taken(lines.begin(), find() + 1);
  lines.erase(lines.begin(), find() + 1);
  return taken;
}

Lines Host::finish() {
  _impl->source.reset();
  _impl->bus.stop();
  return std::move(_impl->lines);
}

std::size_t Host::getDeviceCount() const { return _impl->source->getDeviceCount(); }

ProducerOptions Host::getOptionsOf(const std::string& name) {
  const std::lock_guard lock(_impl->mutex);
  return _impl->optionsByName.at(name);
}

std::string Host::getText() {
  const std::lock_guard lock(_impl->mutex);
  return _impl->text;
}

Timestamp Host::getLastTime() {
  const std::lock_guard lock(_impl->mutex);
  return _impl->lastTime;
}

void Host::whileDeviceThreadStalls(const std::function<void()>& wake, const std::function<void()>& action) {
  std::size_t before = 0;
  _impl->update([&] { before = _impl->posts, _impl->holdDevices = true; });
  wake();
  awaitPosts(before + 1);
  action();
  _impl->update([&] { _impl->holdDevices = false; });
}

void Host::whileListenersStall(const std::function<void()>& action) {
  _impl->update([&] { _impl->holdListeners = true; });
  _impl->bus.invoke([impl = _impl.get()] { impl->pass(impl->holdListeners); });
  action();
  _impl->update([&] { _impl->holdListeners = false; });
}

void Host::awaitPosts(std::size_t count) {
  _impl->await(join(count, " posts"), [&] { return _impl->posts >= count; });
}

}  // namespace inputbus::test
