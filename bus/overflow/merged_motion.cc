#include "bus/overflow/merged_motion.h"

#include <algorithm>

#include "input/stream/overloaded.h"

namespace inputbus::detail {

std::optional<MergedMotion::Part> MergedMotion::take(Rank rank, int key) {
  const auto found =
      std::ranges::find_if(_parts, [&](const Part& part) { return part.rank == rank && part.key == key; });
  if (found == _parts.end()) return std::nullopt;
  const Part part = *found;
  _parts.erase(found);
  return part;
}

MousePath& MergedMotion::renew(Part part) {
  if (const auto earlier = take(part.rank, part.key)) part.steps = earlier->steps;
  return _parts.insert(std::ranges::upper_bound(_parts, part.rank, {}, &Part::rank), part)->steps;
}

void MergedMotion::add(const RawInput& input, Timestamp time) {
  const auto put = [&](Rank rank, int key = 0) -> MousePath& { return renew({rank, key, time, input}); };
  std::visit(Overloaded{
                 [&](const RawFrameSize& /*size*/) { put(Rank::FrameSize); },
                 [&](RawLifeCycle change) { put(Rank::LifeCycle, static_cast<int>(change)); },
                 [&](const RawMouseMove& move) {
                   const bool hasPosition = std::ranges::count(_parts, Rank::Position, &Part::rank) != 0;
                   put(hasPosition ? Rank::Path : Rank::PathBeforePosition).add(move);
                 },
                 [&](const RawMousePosition& /*position*/) {
                   // The position overrules where the moves led, but their sum still counts.
                   if (const auto path = take(Rank::Path)) {
                     const Vec2 sum = path->steps.sum();
                     renew({Rank::PathBeforePosition, 0, path->time, path->last}).add({sum.x, sum.y});
                   }
                   put(Rank::Position);
                 },
                 [&](const RawScroll& step) {
                   put(Rank::Scroll).add({step.x, step.y});
                 },
                 [&](const RawTouchFrame& frame) {
                   _fingers.assign(frame.touches.begin(), frame.touches.end());
                   put(Rank::Fingers);
                 },
                 [&](const RawControllerAxis& axis) { put(Rank::Axis, axis.code); },
                 [&](const auto& /*reading*/) { put(Rank::Other, static_cast<int>(input.index())); },
             },
             input);
  _unmergedPosts = std::max(_unmergedPosts, _parts.size());
}

void MergedMotion::applyTo(DeviceStream& stream) const {
  for (const auto& [rank, key, time, last, steps] : _parts) {
    if (rank == Rank::PathBeforePosition || rank == Rank::Path) {
      stream.apply(steps, time);
    } else if (rank == Rank::Scroll) {
      stream.apply(RawScroll{steps.sum().x, steps.sum().y}, time);
    } else {
      stream.apply(rank == Rank::Fingers ? RawTouchFrame{_fingers} : last, time);
    }
  }
}

}  // namespace inputbus::detail
