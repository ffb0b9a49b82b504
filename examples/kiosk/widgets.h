#pragma once

#include <inputbus/core/core.h>

#include <functional>
#include <memory>
#include <string>

#include "examples/kiosk/canvas.h"

// The kiosk's few kinds of node. All belong to the dispatch thread.
namespace kiosk {

inline constexpr SDL_Color kBackground = {22, 26, 34, 255};

// A rounded box with a text in it. Either may be left out.
class Widget : public inputbus::Node {
 public:
  // `frame` is in the parent's space.
  explicit Widget(const Rect& frame, SDL_Color fill = {}, float radius = 0);

  template <class Kind, class... Arguments>
  Kind* add(Arguments&&... arguments) {
    auto child = std::make_shared<Kind>(std::forward<Arguments>(arguments)...);
    addChild(child);
    return child.get();
  }
  Widget* addLabel(const Rect& frame, std::string label, const TextStyle& style);

  void setText(std::string text) { _text = std::move(text); }
  void setFill(SDL_Color fill) { _fill = fill; }
  Rect getWorldBounds() const { return {convertToWorldSpace(Vec2::ZERO), getContentSize()}; }

  // Draws it and then its children. Touches go the other way round, so what is on top hears first.
  virtual void draw(Canvas& canvas) const;

  // False where it, or an ancestor, cuts its children off.
  virtual bool shows(Vec2 worldPoint) const;

 protected:
  virtual SDL_Color getFill() const { return _fill; }

  // Adds a listener that is offered the touches inside the widget, one finger at a time.
  void listen(const std::shared_ptr<inputbus::EventListenerTouchOneByOne>& listener);
  void listenToWheel(std::function<void(inputbus::EventMouse*)> onScroll);

 private:
  SDL_Color _fill;
  float _radius;
  std::string _text;
  TextStyle _style;
};

// Acts when a finger that came down on it lifts on it. It then raises "pressed", with its name.
class Button final : public Widget {
 public:
  Button(std::string name, const Rect& frame, SDL_Color fill, float radius, std::function<void()> action);

  // Lets the widgets behind it follow its touches too, as a list must.
  void shareTouches() { _listener->setSwallowTouches(false); }

 private:
  SDL_Color getFill() const override;
  bool isUnder(const inputbus::Touch* touch) const;

  std::shared_ptr<inputbus::EventListenerTouchOneByOne> _listener;
  bool _isHeld = false;
};

// A column of buttons that a drag or the wheel scrolls. It raises "scrolled", with its offset, after either.
class ScrollList final : public Widget {
 public:
  ScrollList(std::string name, const Rect& frame, SDL_Color thumbColor);

  Button* addRow(std::string name, SDL_Color fill, std::function<void()> action);

  void draw(Canvas& canvas) const override;
  bool shows(Vec2 worldPoint) const override;

 private:
  float getLength() const;
  void scrollTo(float offset);

  SDL_Color _thumbColor;
  float _offset = 0;
  bool _isDragging = false;
};

// Covers the screen, and keeps touches and the wheel from all that is behind it.
class Modal final : public Widget {
 public:
  Modal(std::string name, const Rect& frame, SDL_Color shade);

  void onEnter() override;
};

}  // namespace kiosk
