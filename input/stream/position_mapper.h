#pragma once

#include "inputbus/core/scene/view.h"
#include "inputbus/input/producer_options.h"

namespace inputbus {

// Turns a device's position into a pixel, by its area, then its calibration, then its rotation; and a pixel
// into a point in view. It borrows both arguments.
class PositionMapper {
 public:
  PositionMapper(const ProducerOptions& options, const View& view);

  // For positions that are in view already.
  explicit PositionMapper(const View& view) : _view(view) {}

  Vec2 toPixel(Vec2 position) const {
    if (_units == Units::View) return _view.viewToPixel(position);
    return _units == Units::Pixels ? position : mapToPixel(position);
  }
  Vec2 toView(Vec2 position) const {
    return _units == Units::View ? position : _view.pixelToView(toPixel(position));
  }

 private:
  enum class Units { View, Pixels, Device };

  Vec2 mapToPixel(Vec2 position) const;

  const View& _view;
  const ProducerOptions* _options = nullptr;
  Units _units = Units::View;
};

// Throws std::invalid_argument, naming the option, if the area, calibration or rotation cannot work.
void checkPositionOptions(const ProducerOptions& options);

}  // namespace inputbus
