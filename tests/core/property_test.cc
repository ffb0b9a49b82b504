// Changes a scene at random, inside callbacks too. The seed is in BUILD; set RC_PARAMS to try others.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <stdexcept>

#include "bus/cli/stress/stream_check.h"
#include "inputbus/core/core.h"

namespace inputbus {
namespace {

using Phase = EventTouch::EventCode;

// Every choice is read from the script, so that RapidCheck can shrink a failure to a short one.
class RandomWorld {
 public:
  explicit RandomWorld(std::vector<std::uint8_t> script) : _script(std::move(script)) {
    _director.runWithScene(_scene);
    for (auto& node : _nodes) _scene->addChild(node = Node::create());
    _scene->addChild(_camera);
    for (int i = 0; i < kListeners; ++i) {
      _listeners.at(i) = i % 3 == 2 ? makeAllAtOnce(i) : makeOneByOne(i);
      addListener(i);
    }
  }

  // Returns the first fault, or nothing.
  std::string play() {
    while (_next < _script.size()) {
      try {
        pick(2) == 0 ? touchAtRandom() : change();
      } catch (const std::domain_error&) {
        ++throws;
      }
      for (int i = 0; i < kListeners; ++i) {
        const auto& listener = *_listeners.at(i);
        if (listener.isPaused() || !listener.isEnabled() || !_dispatcher->isEnabled()) expectNothingOpen(i);
      }
      if (!isOrderRight()) return "the order differs from the model's";
    }
    for (int id = 0; id < kFingers; ++id) touch(Phase::ENDED, {id});
    for (int i = 0; i < kListeners; ++i) expectNothingOpen(i);
    return _violations.count() == 0 ? "" : _violations.first().front();
  }

  int syntheticCancels = 0;
  int throws = 0;

 private:
  static constexpr int kNodes = 6;
  static constexpr int kListeners = 9;
  static constexpr int kDevice = 0;
  static constexpr int kFingers = 3;

  int pick(int choices) { return _next < _script.size() ? _script[_next++] % choices : choices - 1; }
  std::shared_ptr<Node>& anyNode() { return _nodes.at(pick(kNodes)); }

  stress::StreamCheck& streamOf(int index) {
    return _streams.try_emplace(index, "listener " + std::to_string(index), _violations).first->second;
  }

  void expectNothingOpen(int index) {
    if (_listeners.at(index)->isRegistered()) streamOf(index).checkAllEnded(kDevice);
  }

  std::shared_ptr<EventListener> makeOneByOne(int index) {
    auto listener = EventListenerTouchOneByOne::create();
    listener->onTouchBegan = [this, index](Touch* touch, Event* event) {
      const auto number = _listeners.at(index)->getRegistrationNumber();
      // Until it has answered, the checker could not tell this touch from another of the same ID.
      ++_asking.at(touch->getID());
      const std::shared_ptr<void> answered(nullptr, [&](void*) { --_asking.at(touch->getID()); });
      react(event);
      const bool claims = pick(4) != 0;
      if (claims && number == _listeners.at(index)->getRegistrationNumber())
        streamOf(index).begin(kDevice, touch->getID());
      return claims;
    };
    listener->onTouchMoved = listener->onTouchEnded = listener->onTouchCancelled =
        [this, index](Touch* touch, Event* event) { hear(index, {touch}, event); };
    return listener;
  }

  std::shared_ptr<EventListener> makeAllAtOnce(int index) {
    auto listener = EventListenerTouchAllAtOnce::create();
    listener->onTouchesBegan = listener->onTouchesMoved = listener->onTouchesEnded =
        listener->onTouchesCancelled =
            [this, index](const std::vector<Touch*>& touches, Event* event) { hear(index, touches, event); };
    return listener;
  }

  void hear(int index, const std::vector<Touch*>& touches, Event* event) {
    const EventListener& listener = *_listeners.at(index);
    RC_ASSERT(listener.isRegistered());
    RC_ASSERT(event->isSynthetic() || (listener.isEnabled() && !listener.isPaused()));
    syntheticCancels += event->isSynthetic() ? 1 : 0;
    const Phase phase = static_cast<EventTouch*>(event)->getEventCode();
    for (const Touch* touch : touches) {
      if (phase == Phase::BEGAN) streamOf(index).begin(kDevice, touch->getID());
      if (phase == Phase::MOVED) streamOf(index).goOn(kDevice, touch->getID());
      if (phase == Phase::ENDED || phase == Phase::CANCELLED) streamOf(index).end(kDevice, touch->getID());
    }
    react(event);
  }

  void react(Event* event) {
    const int choice = pick(24);
    if (choice == 0) event->stopPropagation();
    if (choice == 1) throw std::domain_error("a listener's fault");
    if (choice == 2) touchAtRandom();
    if (choice >= 3 && choice < 9) change();
  }

  void touchAtRandom() {
    const auto phase = static_cast<Phase>(pick(7) / 2);
    const int chosen = 1 + pick((1 << kFingers) - 1);
    std::vector<int> ids;
    for (int id = 0; id < kFingers; ++id) {
      if ((chosen & (1 << id)) != 0 && (phase != Phase::BEGAN || _asking.at(id) == 0)) ids.push_back(id);
    }
    touch(phase, ids);
  }

  void touch(Phase phase, const std::vector<int>& ids) {
    std::array<Touch, kFingers> fingers;
    std::vector<Touch*> touches;
    for (const int id : ids) touches.emplace_back(&fingers.at(id))->setTouchInfo(id, 1, 1);
    EventTouch event;
    event.setEventCode(phase);
    event.setTouches(touches);
    _dispatcher->dispatchEvent(&event);
  }

  void addListener(int index) {
    _dispatcher->removeEventListener(_listeners.at(index));
    _streams.erase(index);  // A removed listener is owed nothing.
    if (pick(3) == 0) {
      _dispatcher->addEventListenerWithFixedPriority(_listeners.at(index), 2 * pick(4) - 3);
    } else {
      _dispatcher->addEventListenerWithSceneGraphPriority(_listeners.at(index), anyNode());
    }
  }

  void reattach() {
    const auto node = anyNode();
    const std::shared_ptr<Node> parent = pick(2) == 0 ? anyNode() : _scene;
    node->removeFromParent();
    for (const Node* above = parent.get(); above != nullptr; above = above->getParent()) {
      if (above == node.get()) return;
    }
    if (node->getParent() == nullptr) parent->addChild(node, pick(3) - 1);
  }

  void change() {
    const int index = pick(kListeners);
    EventListener& listener = *_listeners.at(index);
    auto* oneByOne = dynamic_cast<EventListenerTouchOneByOne*>(&listener);
    const auto node = anyNode();
    const int value = pick(4);
    Touch finger;
    finger.setTouchInfo(value, 0, 0);
    const std::vector<std::function<void()>> changes = {
        [&] { addListener(index); },
        [&] { addListener(index); },
        [&] { _dispatcher->removeEventListener(&listener); },
        [&] { listener.setEnabled(value != 0); },
        [&] { _dispatcher->setPriority(&listener, 2 * value - 3); },
        [&] { oneByOne != nullptr ? oneByOne->setSwallowTouches(value == 0) : void(); },
        [&] { oneByOne != nullptr ? void(oneByOne->takeTouch(&finger)) : void(); },
        [&] { _dispatcher->pauseEventListenersForTarget(node, value == 0); },
        [&] { _dispatcher->resumeEventListenersForTarget(node, true); },
        [&] { node->setLocalZOrder(value - 2); },
        [&] { node->setGlobalZOrder(static_cast<float>(value % 2)); },
        [&] { reattach(); },
        [&] { reattach(); },
        [&] { std::exchange(anyNode(), Node::create())->removeFromParent(); },
        [&] { _camera->setVisible(value == 0); },
        [&] { _dispatcher->setEnabled(value != 0); },
        [&] { value == 0 ? _dispatcher->cancelAllTouches() : _dispatcher->setEnabled(true); }};
    changes.at(pick(static_cast<int>(changes.size())))();
  }

  // The slow, obvious model of rules 1 to 4: draw the scene, then sort everything.
  static void draw(const Node& node, std::vector<const Node*>& drawn) {
    for (const auto& child : node.getChildren()) {
      if (child->getLocalZOrder() < 0) draw(*child, drawn);
    }
    drawn.push_back(&node);
    for (const auto& child : node.getChildren()) {
      if (child->getLocalZOrder() >= 0) draw(*child, drawn);
    }
  }

  bool isOrderRight() {
    // Looking sorts the channels, so most steps don't: changes must pile up too.
    if (pick(4) != 3) return true;
    const Dump dump = _dispatcher->dump();
    std::vector<const Node*> drawn;
    draw(*_scene, drawn);
    using Key = std::tuple<int, bool, float, std::ptrdiff_t, std::uint64_t>;
    std::map<EventListener::Type, std::set<Key>> expected;
    for (const auto& listener : _listeners) {
      if (!listener->isRegistered()) continue;
      const Node* node = listener->getAssociatedNode();
      const auto place = std::find(drawn.begin(), drawn.end(), node);
      const bool isDrawn = place != drawn.end();
      expected[listener->getType()].emplace(listener->getFixedPriority(), !isDrawn,
                                            isDrawn ? -node->getGlobalZOrder() : 0, drawn.begin() - place,
                                            listener->getRegistrationNumber());
    }
    const auto matches = [&](const Dump::Channel& channel) {
      const auto& keys = expected[channel.type];
      return std::equal(
          keys.begin(), keys.end(), channel.listeners.begin(), channel.listeners.end(),
          [](const Key& key, const Dump::Listener& found) { return std::get<4>(key) == found.number; });
    };
    return dump.channels.size() == expected.size() &&
           std::all_of(dump.channels.begin(), dump.channels.end(), matches);
  }

  std::vector<std::uint8_t> _script;
  std::size_t _next = 0;
  stress::Violations _violations;
  std::map<int, stress::StreamCheck> _streams;
  std::array<int, kFingers> _asking{};
  Director _director;
  EventDispatcher* _dispatcher = _director.getEventDispatcher();
  std::shared_ptr<Scene> _scene = Scene::create();
  std::shared_ptr<Camera> _camera = Camera::create();
  std::array<std::shared_ptr<Node>, kNodes> _nodes;
  std::array<std::shared_ptr<EventListener>, kListeners> _listeners;
};

TEST(Property, EveryStreamIsWellFormedAndTheOrderIsTheModels) {
  int syntheticCancels = 0;
  int throws = 0;
  EXPECT_TRUE(rc::check([&] {
    const auto byte = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint8_t>());
    RandomWorld world(*rc::gen::scale(20, rc::gen::container<std::vector<std::uint8_t>>(byte)));
    RC_ASSERT(world.play() == "");
    syntheticCancels += world.syntheticCancels;
    throws += world.throws;
  }));
  // The scripts must reach the hard parts.
  EXPECT_GT(syntheticCancels, 500);
  EXPECT_GT(throws, 100);
}

}  // namespace
}  // namespace inputbus
