#include "bus/lane/merge_cell.h"

#include <algorithm>

#include "input/stream/overloaded.h"

namespace inputbus::detail {
namespace {

template <class T>
T& update(std::optional<MergedMotion::Part<T>>& part, Timestamp time) {
  if (!part) part.emplace();
  part->time = time;
  return part->value;
}

}  // namespace

void MergedMotion::clear() {
  unmergedPosts = 0;
  frameSize.reset();
  lifeCycle.clear();
  pathBeforePosition.reset();
  position.reset();
  path.reset();
  scroll.reset();
  frameTime.reset();
  axes.clear();
  acceleration.reset();
}

void MergedMotion::add(const RawInput& input, Timestamp time) {
  std::visit(
      Overloaded{
          [&](const RawMouseMove& move) { update(position ? path : pathBeforePosition, time).add(move); },
          [&](const RawMousePosition& point) {
            // The position overrules where the moves led, but their sum still counts.
            if (path) {
              const Vec2 sum = path->value.sum();
              update(pathBeforePosition, path->time).add({sum.x, sum.y});
              path.reset();
            }
            update(position, time) = point;
          },
          [&](const RawScroll& step) {
            auto& [x, y] = update(scroll, time);
            x += step.x;
            y += step.y;
          },
          [&](const RawTouchFrame& frame) {
            frameTime = time;
            fingers.assign(frame.touches.begin(), frame.touches.end());
          },
          [&](const RawControllerAxis& axis) {
            std::erase_if(axes, [&](const auto& part) { return part.value.code == axis.code; });
            axes.push_back({axis, time});
          },
          [&](const RawAcceleration& reading) { update(acceleration, time) = reading; },
          [&](const RawFrameSize& size) { frameSize = size; },
          [&](RawLifeCycle change) {
            std::erase(lifeCycle, change);
            lifeCycle.push_back(change);
          },
          [](const auto& /*notMotion*/) {},
      },
      input);
  unmergedPosts = std::max(unmergedPosts, partCount());
}

std::size_t MergedMotion::partCount() const {
  const std::array present = {
      frameSize.has_value(), pathBeforePosition.has_value(), position.has_value(),    path.has_value(),
      scroll.has_value(),    frameTime.has_value(),          acceleration.has_value()};
  return std::ranges::count(present, true) + lifeCycle.size() + axes.size();
}

void MergedMotion::applyTo(DeviceStream& stream) const {
  if (frameSize) stream.apply(*frameSize, {});
  for (const RawLifeCycle change : lifeCycle) stream.apply(change, {});
  if (pathBeforePosition) stream.apply(pathBeforePosition->value, pathBeforePosition->time);
  if (position) stream.apply(position->value, position->time);
  if (path) stream.apply(path->value, path->time);
  if (scroll) {
    const auto& [x, y] = scroll->value;
    stream.apply(RawScroll{static_cast<float>(x), static_cast<float>(y)}, scroll->time);
  }
  if (frameTime) stream.apply(RawTouchFrame{fingers}, *frameTime);
  for (const auto& axis : axes) stream.apply(axis.value, axis.time);
  if (acceleration) stream.apply(acceleration->value, acceleration->time);
}

void MergeCell::start(const RawInput& input, Timestamp time) {
  _state.store(0, std::memory_order_relaxed);
  _copies[0].clear();
  _copies[0].add(input, time);
}

MergeCell::Added MergeCell::add(const RawInput& input, Timestamp time) {
  unsigned current = _state.load(std::memory_order_relaxed);
  if ((current & kClaimed) != 0) return Added::TooLate;
  MergedMotion& next = _copies[current ^ 1];
  next = _copies[current];
  next.add(input, time);
  const bool isNewPart = next.unmergedPosts > _copies[current].unmergedPosts;
  if (!_state.compare_exchange_strong(current, current ^ 1, std::memory_order_release,
                                      std::memory_order_relaxed)) {
    return Added::TooLate;
  }
  return isNewPart ? Added::AsNewPart : Added::IntoPart;
}

const MergedMotion& MergeCell::claim() {
  return _copies[_state.fetch_or(kClaimed, std::memory_order_acquire) & 1];
}

}  // namespace inputbus::detail
