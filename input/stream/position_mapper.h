#pragma once

#include "inputbus/input/producer_options.h"

namespace inputbus {

// Turns a device's position into a pixel: its area, then its calibration, then its rotation.
Vec2 mapToPixel(Vec2 position, const ProducerOptions& options, Size frame);

// Throws std::invalid_argument, naming the option, if the area, calibration or rotation cannot work.
void checkPositionOptions(const ProducerOptions& options);

}  // namespace inputbus
