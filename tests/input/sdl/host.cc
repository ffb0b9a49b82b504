#include "tests/input/sdl/host.h"

#include <sstream>
#include <stdexcept>

#include "inputbus/inputbus.h"

namespace inputbus::test {
namespace {

constexpr int kPatienceMs = 60'000;

std::string describe(const Event* event, const auto&... parts) {
  std::ostringstream line;
  line.precision(4);
  (line << ... << parts);
  if (event->isSynthetic()) line << " (" << toString(event->getCancelReason()) << ")";
  return line.str();
}

}  // namespace

SdlLibrary::SdlLibrary(Uint32 subsystems) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (SDL_Init(subsystems) != 0) throw std::runtime_error(SDL_GetError());
}

Host::Host(SDL_Window* window, const SdlOptions& options)
    : _director(std::make_unique<Director>()),
      _bus(std::make_unique<Bus>(*_director->getEventDispatcher(), BusOptions{.watchdogLimit = {}})),
      _adapter(std::make_unique<SdlAdapter>(*_bus, window, options)) {
  _director->setFrameSize(1000, 500);
  listenToKeys();
  listenToPointers();
  listenToControllers();
  listenToTheRest();
}

Host::~Host() { _bus->stop(); }

Lines Host::pump() {
  _director->mainLoop();
  return std::exchange(_lines, {});
}

Lines Host::hand(const std::vector<SDL_Event>& events) {
  for (const SDL_Event& event : events) _adapter->handleEvent(event);
  return pump();
}

Lines Host::poll() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) _adapter->handleEvent(event);
  return pump();
}

Lines Host::pollUntil(const std::function<bool(const SDL_Event&)>& isLast) {
  const Uint64 deadline = SDL_GetTicks64() + kPatienceMs;
  while (SDL_GetTicks64() < deadline) {
    SDL_Event event;
    // SDL holds a change of focus back, and does not wake for it.
    if (SDL_WaitEventTimeout(&event, 20) == 0) continue;
    _adapter->handleEvent(event);
    if (isLast(event)) return pump();
  }
  throw std::runtime_error("the awaited SDL event did not come");
}

Lines Host::pollUntil(SDL_EventType type) {
  return pollUntil([type](const SDL_Event& event) { return event.type == type; });
}

Lines Host::pollUntil(SDL_WindowEventID change) {
  return pollUntil([change](const SDL_Event& event) {
    return event.type == SDL_WINDOWEVENT && event.window.event == change;
  });
}

Size Host::getFrameSize() const { return _director->getFrameSize(); }

void Host::listenToKeys() {
  const auto note = [this](const char* phase) {
    return [this, phase](KeyCode key, Event* event) {
      const auto* keyEvent = static_cast<EventKeyboard*>(event);
      const std::string code = key == KeyCode::Unknown ? " " + std::to_string(keyEvent->getScanCode()) : "";
      _lines.push_back(describe(event, "key ", phase, " ", toString(key), code));
      typed += keyEvent->getText();
      lastKeyTime = event->getTimestamp();
    };
  };
  auto keys = EventListenerKeyboard::create();
  keys->onKeyPressed = note("pressed");
  keys->onKeyRepeated = note("repeated");
  keys->onKeyReleased = note("released");
  _director->getEventDispatcher()->addEventListenerWithFixedPriority(keys, 1);
}

void Host::listenToPointers() {
  const auto noteTouches = [this](const char* phase) {
    return [this, phase](const std::vector<Touch*>& touches, Event* event) {
      for (const Touch* touch : touches) {
        const Vec2 at = touch->getLocationInView();
        _lines.push_back(describe(event, "touch ", phase, " ", touch->getID(), " at ", at.x, ",", at.y));
        lastForce = touch->getCurrentForce();
      }
    };
  };
  auto touches = EventListenerTouchAllAtOnce::create();
  touches->onTouchesBegan = noteTouches("began");
  touches->onTouchesMoved = noteTouches("moved");
  touches->onTouchesEnded = noteTouches("ended");
  touches->onTouchesCancelled = noteTouches("cancelled");
  _director->getEventDispatcher()->addEventListenerWithFixedPriority(touches, 1);

  const auto noteButton = [this](const char* phase) {
    return [this, phase](EventMouse* event) {
      const Vec2 at = event->getLocationInView();
      const int button = static_cast<int>(event->getMouseButton());
      _lines.push_back(describe(event, "mouse ", phase, " ", button, " at ", at.x, ",", at.y));
    };
  };
  auto mouse = EventListenerMouse::create();
  mouse->onMouseDown = noteButton("down");
  mouse->onMouseUp = noteButton("up");
  mouse->onMouseMove = [this](EventMouse* event) {
    const Vec2 by = event->getDeviceDelta();
    const Vec2 to = event->getLocationInView();
    _lines.push_back(by == Vec2::ZERO ? describe(event, "mouse to ", to.x, ",", to.y)
                                      : describe(event, "mouse by ", by.x, ",", by.y));
  };
  mouse->onMouseScroll = [this](EventMouse* event) {
    _lines.push_back(describe(event, "scroll ", event->getScrollX() + 0.0F, ",", event->getScrollY()));
  };
  _director->getEventDispatcher()->addEventListenerWithFixedPriority(mouse, 1);
}

void Host::listenToControllers() {
  const auto note = [this](const char* kind) {
    return [this, kind](Controller* controller, int code, Event* event) {
      _lines.push_back(describe(event, kind, " ", code, " = ", controller->getKeyStatus(code).value));
    };
  };
  auto pads = EventListenerController::create();
  pads->onConnected = [this](Controller*, Event*) { _lines.emplace_back("connected"); };
  pads->onDisconnected = [this](Controller*, Event*) { _lines.emplace_back("disconnected"); };
  pads->onKeyDown = note("button");
  pads->onKeyUp = note("button");
  pads->onKeyRepeat = note("repeat");
  pads->onAxisEvent = note("axis");
  _director->getEventDispatcher()->addEventListenerWithFixedPriority(pads, 1);
}

void Host::listenToTheRest() {
  EventDispatcher* dispatcher = _director->getEventDispatcher();
  auto gravity = EventListenerAcceleration::create([this](Acceleration* value, Event* event) {
    _lines.push_back(describe(event, "acceleration ", value->x, ",", value->y, ",", value->z));
  });
  dispatcher->addEventListenerWithFixedPriority(gravity, 1);

  auto plugs = EventListenerDevice::create();
  plugs->onConnected = [this](EventDevice* event) { devices.push_back("+ " + event->getDeviceName()); };
  plugs->onDisconnected = [this](EventDevice* event) { devices.push_back("- " + event->getDeviceName()); };
  dispatcher->addEventListenerWithFixedPriority(plugs, 1);

  for (const char* name : {EVENT_COME_TO_BACKGROUND, EVENT_COME_TO_FOREGROUND, EVENT_RENDERER_RECREATED}) {
    dispatcher->addCustomEventListener(name, [this, name](EventCustom*) { _lines.emplace_back(name); });
  }
}

}  // namespace inputbus::test
