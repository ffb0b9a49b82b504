#include "inputbus/core/scene/view.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

namespace inputbus {
namespace {

Size checked(Size size, const char* what) {
  if (!(size.width > 0 && size.height > 0 && std::isfinite(size.width) && std::isfinite(size.height))) {
    throw std::invalid_argument(std::string("The ") + what +
                                "'s width and height must be positive and finite.");
  }
  return size;
}

}  // namespace

void View::setFrameSize(Size size) {
  _frame = checked(size, "frame");
  fit();
}

void View::setDesignResolutionSize(Size size, ResolutionPolicy policy) {
  _requestedDesign = checked(size, "design resolution");
  _policy = policy;
  fit();
}

Rect View::getVisibleRect() const {
  if (_policy != ResolutionPolicy::NO_BORDER) return {Vec2::ZERO, _design};
  return {pixelToView(Vec2::ZERO), {_frame.width / _scale.x, _frame.height / _scale.y}};
}

void View::fit() {
  _design = _requestedDesign.value_or(_frame);
  _scale = {_frame.width / _design.width, _frame.height / _design.height};
  switch (_policy) {
    case ResolutionPolicy::EXACT_FIT:
      break;
    case ResolutionPolicy::NO_BORDER:
      _scale.x = _scale.y = std::max(_scale.x, _scale.y);
      break;
    case ResolutionPolicy::SHOW_ALL:
      _scale.x = _scale.y = std::min(_scale.x, _scale.y);
      break;
    case ResolutionPolicy::FIXED_HEIGHT:
      _scale.x = _scale.y;
      _design.width = std::ceil(_frame.width * _design.height / _frame.height);
      break;
    case ResolutionPolicy::FIXED_WIDTH:
      _scale.y = _scale.x;
      _design.height = std::ceil(_frame.height * _design.width / _frame.width);
      break;
  }
  _offset = Vec2(_frame.width - _design.width * _scale.x, _frame.height - _design.height * _scale.y) / 2;
}

}  // namespace inputbus
