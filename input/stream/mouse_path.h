#pragma once

#include <algorithm>

#include "inputbus/core/events/geometry.h"
#include "inputbus/input/raw_input.h"

namespace inputbus {

// A run of relative moves in constant space. It keeps how far the run strayed to each side, so that a cursor
// that stops at the screen's edge ends where the single moves would have left it. That is exact unless the
// run crosses the whole screen again after its furthest points.
class MousePath {
 public:
  MousePath() = default;
  explicit MousePath(RawMouseMove move) { add(move); }

  void add(RawMouseMove move) {
    _x.add(move.dx);
    _y.add(move.dy);
  }

  Vec2 sum() const { return {static_cast<float>(_x.sum), static_cast<float>(_y.sum)}; }

  // Where a cursor ends that stays on the pixels of the frame.
  Vec2 follow(Vec2 start, Size frame) const {
    return {_x.follow(start.x, std::max(frame.width - 1, 0.0F)),
            _y.follow(start.y, std::max(frame.height - 1, 0.0F))};
  }

 private:
  struct Axis {
    void add(double delta) {
      sum += delta;
      if (sum <= lowest) {
        lowest = sum;
        highestCameLast = false;
      } else if (sum >= highest) {
        highest = sum;
        highestCameLast = true;
      }
    }

    float follow(double position, double limit) const {
      double travelled = 0;
      for (const double stop :
           {highestCameLast ? lowest : highest, highestCameLast ? highest : lowest, sum}) {
        position = std::clamp(position + stop - travelled, 0.0, limit);
        travelled = stop;
      }
      return static_cast<float>(position);
    }

    double sum = 0;
    double lowest = 0;
    double highest = 0;
    bool highestCameLast = false;
  };

  Axis _x;
  Axis _y;
};

}  // namespace inputbus
