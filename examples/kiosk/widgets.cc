#include "examples/kiosk/widgets.h"

#include <algorithm>
#include <cmath>

namespace kiosk {

using namespace inputbus;

namespace {

constexpr float kRowHeight = 64;
constexpr float kRowPitch = 74;
constexpr float kThumbWidth = 6;
constexpr float kDragThreshold = 10;  // A finger that strays less than this is still a tap.

// Blends the rows into the background at an edge of the list that has more of them beyond it.
void fadeOut(Canvas& canvas, const Rect& list, float edge, float inwards) {
  constexpr int kDepth = 40;
  for (int step = 0; step < kDepth; ++step) {
    SDL_Color veil = kBackground;
    veil.a = 255 - 255 * step * step / (kDepth * kDepth);
    canvas.fill({list.getMinX(), edge + inwards * (step + 0.5F) - 0.5F, list.size.width, 1}, veil);
  }
}

}  // namespace

Widget::Widget(const Rect& frame, SDL_Color fill, float radius) : _fill(fill), _radius(radius) {
  setPosition(frame.origin);
  setContentSize(frame.size);
}

Widget* Widget::addLabel(const Rect& frame, std::string label, const TextStyle& style) {
  auto* widget = add<Widget>(frame);
  widget->_text = std::move(label);
  widget->_style = style;
  return widget;
}

void Widget::draw(Canvas& canvas) const {
  if (!isVisible()) return;
  if (getFill().a != 0) canvas.fill(getWorldBounds(), getFill(), _radius);
  canvas.write(getWorldBounds(), _text, _style);
  for (const auto& child : getChildren()) static_cast<const Widget&>(*child).draw(canvas);
}

bool Widget::shows(Vec2 worldPoint) const {
  const auto* parent = dynamic_cast<const Widget*>(getParent());
  return parent == nullptr || parent->shows(worldPoint);
}

void Widget::listen(const std::shared_ptr<EventListenerTouchOneByOne>& listener) {
  listener->setHitTestEnabled(true);
  listener->setSwallowTouches(true);
  listener->setMaxTouches(1);
  _eventDispatcher->addEventListenerWithSceneGraphPriority(listener, this);
}

void Widget::listenToWheel(std::function<void(EventMouse*)> onScroll) {
  auto listener = EventListenerMouse::create();
  listener->setHitTestEnabled(true);
  listener->onMouseScroll = std::move(onScroll);
  _eventDispatcher->addEventListenerWithSceneGraphPriority(listener, this);
}

Button::Button(std::string name, const Rect& frame, SDL_Color fill, float radius,
               std::function<void()> action)
    : Widget(frame, fill, radius), _listener(EventListenerTouchOneByOne::create()) {
  setName(std::move(name));
  _listener->onTouchBegan = [this](Touch* touch, Event*) { return _isHeld = shows(touch->getLocation()); };
  _listener->onTouchMoved = [this](Touch* touch, Event*) { _isHeld = isUnder(touch); };
  _listener->onTouchCancelled = [this](Touch*, Event*) { _isHeld = false; };
  _listener->onTouchEnded = [this, action = std::move(action)](Touch*, Event*) {
    if (!std::exchange(_isHeld, false)) return;
    _eventDispatcher->dispatchCustomEvent("pressed", getName());
    action();
  };
  listen(_listener);
}

SDL_Color Button::getFill() const {
  const SDL_Color fill = Widget::getFill();
  const auto lighten = [](Uint8 value) { return static_cast<Uint8>(value + (255 - value) / 4); };
  return _isHeld ? SDL_Color{lighten(fill.r), lighten(fill.g), lighten(fill.b), fill.a} : fill;
}

bool Button::isUnder(const Touch* touch) const {
  return getWorldBounds().containsPoint(touch->getLocation());
}

ScrollList::ScrollList(std::string name, const Rect& frame, SDL_Color thumbColor)
    : Widget(frame), _thumbColor(thumbColor) {
  setName(std::move(name));
  const auto report = [this] {
    _eventDispatcher->dispatchCustomEvent("scrolled", static_cast<int>(_offset));
  };

  // The row under a finger and the list both claim it. Once it moves the list takes it, and the row is
  // cancelled.
  auto drag = EventListenerTouchOneByOne::create();
  drag->onTouchBegan = [](Touch*, Event*) { return true; };
  drag->onTouchMoved = [this, self = drag.get()](Touch* touch, Event*) {
    const float travel = touch->getLocation().y - touch->getStartLocation().y;
    if (_isDragging) {
      scrollTo(_offset + touch->getDelta().y);
    } else if (std::abs(travel) > kDragThreshold) {
      _isDragging = self->takeTouch(touch);
      scrollTo(_offset + travel);
    }
  };
  drag->onTouchEnded = drag->onTouchCancelled = [this, report](Touch*, Event*) {
    if (std::exchange(_isDragging, false)) report();
  };
  listen(drag);

  listenToWheel([this, report](EventMouse* event) {
    scrollTo(_offset + event->getScrollY() * kRowPitch);
    report();
  });
}

Button* ScrollList::addRow(std::string name, SDL_Color fill, std::function<void()> action) {
  const Rect frame(0, 0, getContentSize().width - 3 * kThumbWidth, kRowHeight);
  auto* row = add<Button>(std::move(name), frame, fill, 12, std::move(action));
  row->shareTouches();
  scrollTo(_offset);
  return row;
}

void ScrollList::draw(Canvas& canvas) const {
  const Rect bounds = getWorldBounds();
  canvas.clipTo(bounds);
  Widget::draw(canvas);
  canvas.clipTo(std::nullopt);
  if (_offset > 0) fadeOut(canvas, bounds, bounds.getMaxY(), -1);
  if (_offset < getLength() - bounds.size.height) fadeOut(canvas, bounds, bounds.getMinY(), 1);
  const float scale = bounds.size.height / getLength();
  const float bottom = bounds.getMaxY() - (_offset + bounds.size.height) * scale;
  canvas.fill({bounds.getMaxX() - kThumbWidth, bottom, kThumbWidth, bounds.size.height * scale}, _thumbColor,
              3);
}

bool ScrollList::shows(Vec2 worldPoint) const {
  return getWorldBounds().containsPoint(worldPoint) && Widget::shows(worldPoint);
}

float ScrollList::getLength() const {
  return std::max(getChildrenCount() * kRowPitch - (kRowPitch - kRowHeight), getContentSize().height);
}

void ScrollList::scrollTo(float offset) {
  const float height = getContentSize().height;
  _offset = std::clamp(offset, 0.0F, getLength() - height);
  float bottom = height + _offset - kRowHeight;
  for (const auto& row : getChildren()) {
    row->setPositionY(bottom);
    row->setVisible(bottom < height && bottom + kRowHeight > 0);
    bottom -= kRowPitch;
  }
}

Modal::Modal(std::string name, const Rect& frame, SDL_Color shade) : Widget(frame, shade) {
  setName(std::move(name));
  auto blocker = EventListenerTouchOneByOne::create();
  blocker->onTouchBegan = [](Touch*, Event*) { return true; };
  listen(blocker);
  blocker->setMaxTouches(0);  // A second finger must not get through either.
  listenToWheel([](EventMouse* event) { event->stopPropagation(); });
}

void Modal::onEnter() {
  Widget::onEnter();
  _eventDispatcher->cancelAllTouches();  // Another finger may be resting on a button behind it.
}

}  // namespace kiosk
