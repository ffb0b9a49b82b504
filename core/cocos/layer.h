#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "inputbus/core/events/event_acceleration.h"
#include "inputbus/core/events/key_code.h"
#include "inputbus/core/scene/node.h"
#include "inputbus/core/touch_dispatcher.h"

namespace inputbus {

// A node of the view's size that is a touch delegate while it runs with touch enabled.
// Node's thread rule applies.
class Layer : public Node, public TouchDelegate {
 public:
  // Gets one touch, or with `isMultiTouches` all of them. The result claims a single touch that begins.
  using ScriptTouchHandler = std::function<bool(EventTouch::EventCode, std::span<Touch* const>)>;

  static std::shared_ptr<Layer> create();
  Layer();

  void setTouchEnabled(bool enabled);
  bool isTouchEnabled() const { return _isTouchEnabled; }

  // How it registers. It starts as a standard delegate (ALL_AT_ONCE) at priority 0; ONE_BY_ONE is targeted.
  void setTouchMode(Touch::DispatchMode mode);
  Touch::DispatchMode getTouchMode() const { return _touchMode; }
  void setTouchPriority(int priority);
  int getTouchPriority() const { return _touchPriority; }
  void setSwallowsTouches(bool swallows);
  bool isSwallowsTouches() const { return _swallowsTouches; }

  // The handler then hears the touches, and decides how the layer registers: standard at priority 0 if
  // `isMultiTouches`, otherwise targeted. Touch must still be enabled.
  void registerScriptTouchHandler(ScriptTouchHandler handler, bool isMultiTouches = false, int priority = 0,
                                  bool swallowsTouches = false);
  void unregisterScriptTouchHandler();

  // Called when it starts to run with touch enabled. Override it to register in another way.
  virtual void registerWithTouchDispatcher();

  // Its director's; the default director's until it has a scene.
  TouchDispatcher* getTouchDispatcher() const;

  void onEnter() override;
  void onExit() override;

  // Version 2. Each goes to the script handler if there is one, and otherwise to its version 3 namesake.
  bool ccTouchBegan(Touch* touch, Event* event) override;
  void ccTouchMoved(Touch* touch, Event* event) override;
  void ccTouchEnded(Touch* touch, Event* event) override;
  void ccTouchCancelled(Touch* touch, Event* event) override;
  void ccTouchesBegan(TouchSet* touches, Event* event) override;
  void ccTouchesMoved(TouchSet* touches, Event* event) override;
  void ccTouchesEnded(TouchSet* touches, Event* event) override;
  void ccTouchesCancelled(TouchSet* touches, Event* event) override;

  // Version 3, for a subclass to override and bind to its listeners.
  virtual bool onTouchBegan(Touch* /*touch*/, Event* /*event*/) { return false; }
  virtual void onTouchMoved(Touch* /*touch*/, Event* /*event*/) {}
  virtual void onTouchEnded(Touch* /*touch*/, Event* /*event*/) {}
  virtual void onTouchCancelled(Touch* /*touch*/, Event* /*event*/) {}
  virtual void onTouchesBegan(const std::vector<Touch*>& /*touches*/, Event* /*event*/) {}
  virtual void onTouchesMoved(const std::vector<Touch*>& /*touches*/, Event* /*event*/) {}
  virtual void onTouchesEnded(const std::vector<Touch*>& /*touches*/, Event* /*event*/) {}
  virtual void onTouchesCancelled(const std::vector<Touch*>& /*touches*/, Event* /*event*/) {}
  virtual void onKeyPressed(KeyCode /*key*/, Event* /*event*/) {}
  virtual void onKeyReleased(KeyCode /*key*/, Event* /*event*/) {}
  virtual void onAcceleration(Acceleration* /*value*/, Event* /*event*/) {}

 private:
  struct Script;

  void startTouches();
  void stopTouches();
  void restartTouches();
  bool runScript(EventTouch::EventCode phase, std::span<Touch* const> touches);

  std::shared_ptr<const Script> _script;
  Touch::DispatchMode _touchMode = Touch::DispatchMode::ALL_AT_ONCE;
  int _touchPriority = 0;
  bool _swallowsTouches = true;
  bool _isTouchEnabled = false;
  bool _hasStartedTouches = false;
};

}  // namespace inputbus
