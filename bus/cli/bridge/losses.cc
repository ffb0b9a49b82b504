#include "bus/cli/bridge/losses.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "bus/cli/terminal/messages.h"

namespace inputbus::bridge {

void Losses::Drops::log() {
  const std::uint64_t news = count - std::exchange(logged, count);
  cli::printWarning(news == 1 ? "dropped a message because " + lastReason
                              : fmt::format("dropped {} messages, the last because {}", news, lastReason));
}

void Losses::drop(Cause cause, const std::string& reason, std::uint64_t count) {
  if (count == 0) return;
  const detail::Lock lock(_mutex);
  Drops& drops = _drops.at(static_cast<std::size_t>(cause));
  drops.count += count;
  drops.lastReason = reason;
  if (drops.lines.allows()) drops.log();
}

void Losses::noteGap(const std::string& description) {
  cli::printWarning("a gap: " + description);
  const detail::Lock lock(_mutex);
  ++_gaps;
  _lastGap = description;
}

void Losses::logHeldBack(bool isLastChance) {
  const detail::Lock lock(_mutex);
  for (Drops& drops : _drops) {
    if (drops.logged != drops.count && (isLastChance || drops.lines.allows())) drops.log();
  }
}

void Losses::addTo(nlohmann::json& health) const {
  const detail::Lock lock(_mutex);
  std::uint64_t total = 0;
  for (std::size_t index = 0; index < kNames.size(); ++index) {
    total += _drops[index].count;
    if (_drops[index].count > 0) health["dropped_by"][kNames[index]] = _drops[index].count;
  }
  health["dropped"] = total;
  health["gaps"] = _gaps;
  if (_gaps > 0) health["last_gap"] = _lastGap;
}

}  // namespace inputbus::bridge
