#include "bus/overflow/merged_motion.h"

#include <algorithm>

#include "input/stream/overloaded.h"

namespace inputbus::detail {

MousePath& MergedMotion::renew(Rank rank, int key, const RawInput& input, Timestamp time) {
  const auto end = std::ranges::find_if(_parts, [&](const Part& part) { return part.rank > rank; });
  auto own = std::ranges::find_if(_parts.begin(), end,
                                  [&](const Part& part) { return part.rank == rank && part.key == key; });
  own = own == end ? _parts.insert(end, {rank, key}) : std::rotate(own, own + 1, end);
  own->time = time;
  own->last = input;
  return own->steps;
}

void MergedMotion::add(const RawInput& input, Timestamp time) {
  const auto put = [&](Rank rank, int key = 0) -> MousePath& { return renew(rank, key, input, time); };
  const auto find = [this](Rank rank) { return std::ranges::find(_parts, rank, &Part::rank); };
  std::visit(
      Overloaded{
          [&](const RawFrameSize& /*size*/) { put(Rank::FrameSize); },
          [&](RawLifeCycle change) { put(Rank::LifeCycle, static_cast<int>(change)); },
          [&](const RawMouseMove& move) {
            put(find(Rank::Position) != _parts.end() ? Rank::Path : Rank::PathBeforePosition).add(move);
          },
          [&](const RawMousePosition& /*position*/) {
            // The position overrules where the moves led, but their sum still counts.
            if (const auto found = find(Rank::Path); found != _parts.end()) {
              const Part path = *found;
              _parts.erase(found);
              renew(Rank::PathBeforePosition, 0, path.last, path.time)
                  .add({path.steps.sum().x, path.steps.sum().y});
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
          [&](const RawSwitch& change) { put(Rank::Switch, change.code); },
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
