#include "bus/lane/lane_table.h"

#include <algorithm>
#include <utility>

namespace inputbus::detail {
namespace {

// Enough for a pool whose threads come and go. Past it, only lanes that still hold events are kept.
constexpr std::size_t kMostSpareLanes = 8;

void addTo(Stats& total, const Stats& part) {
  for (const auto count :
       {&Stats::accepted, &Stats::dispatched, &Stats::merged, &Stats::dropped, &Stats::refused, &Stats::depth,
        &Stats::exceptions, &Stats::ignoredTouches, &Stats::unheard, &Stats::mismatched})
    total.*count += part.*count;
  total.maxDepth = std::max(total.maxDepth, part.maxDepth);
}

}  // namespace

void LaneTable::add(const std::shared_ptr<Lane>& lane) {
  // The nodes are made outside the lock, which the consumer also takes.
  std::map<int, Entry> entry = {{lane->device.id, {lane.get(), lane}}};
  Lanes link = {lane};
  const Lock lock(_mutex);
  _lanes.merge(entry);
  if (_isShutDown) return;
  Lanes& waiting = _new[lane->priority];
  waiting.splice(waiting.end(), link);
  _hasNew[lane->priority].store(true, std::memory_order_relaxed);
}

void LaneTable::retire(Lane& lane) {
  const Lock lock(_mutex);
  _lanes.erase(lane.device.id);
  addTo(_retired[lane.priority], lane.counters.snapshot());
}

LaneTable::Lanes LaneTable::takeNew(Priority priority) {
  if (!_hasNew[priority].load(std::memory_order_relaxed)) return {};
  const Lock lock(_mutex);
  _hasNew[priority].store(false, std::memory_order_relaxed);
  return std::exchange(_new[priority], {});
}

std::shared_ptr<Lane> LaneTable::takeSpare() {
  Lanes taken;
  const Lock lock(_mutex);
  if (_spare.empty()) return nullptr;
  taken.splice(taken.end(), _spare, _spare.begin());
  return taken.front();
}

void LaneTable::addSpare(std::shared_ptr<Lane> lane) {
  Lanes link = {std::move(lane)};
  const std::uint64_t depth = link.front()->counters.depth();
  if (depth < link.front()->options.capacity) {
    const Lock lock(_mutex);
    if (!_isShutDown && (_spare.size() < kMostSpareLanes || depth > 0)) _spare.splice(_spare.begin(), link);
    _hasExtraSpares.store(_spare.size() > kMostSpareLanes, std::memory_order_relaxed);
  }
  if (!link.empty()) link.front()->close();
}

void LaneTable::trimSpares() {
  if (!_hasExtraSpares.load(std::memory_order_relaxed)) return;
  Lanes extra;
  {
    const Lock lock(_mutex);
    while (_spare.size() > kMostSpareLanes) extra.splice(extra.end(), _spare, std::prev(_spare.end()));
    _hasExtraSpares.store(false, std::memory_order_relaxed);
  }
  for (const auto& lane : extra) lane->close();
}

void LaneTable::shutDown() {
  Lanes released;  // They die after the lock, since a dying lane retires itself.
  const Lock lock(_mutex);
  _isShutDown = true;
  released.splice(released.end(), _new.input);
  released.splice(released.end(), _new.normal);
  released.splice(released.end(), _spare);
}

bool LaneTable::isShutDown() const {
  const Lock lock(_mutex);
  return _isShutDown;
}

std::vector<std::shared_ptr<Lane>> LaneTable::liveLanes() const {
  std::vector<std::shared_ptr<Lane>> lanes;
  const Lock lock(_mutex);
  lanes.reserve(_lanes.size());
  for (const auto& [id, entry] : _lanes) {
    if (auto lane = entry.owner.lock()) lanes.push_back(std::move(lane));
  }
  return lanes;
}

void LaneTable::countDirectMismatch() {
  const Lock lock(_mutex);
  ++_retired.normal.mismatched;
}

Stats LaneTable::totals(std::optional<Priority> priority) const {
  const Lock lock(_mutex);
  Stats total;
  const auto add = [&](Priority its, const Stats& part) {
    if (priority.value_or(its) == its) addTo(total, part);
  };
  add(Priority::Input, _retired.input);
  add(Priority::Normal, _retired.normal);
  for (const auto& [id, entry] : _lanes) add(entry.lane->priority, entry.lane->counters.snapshot());
  return total;
}

}  // namespace inputbus::detail
