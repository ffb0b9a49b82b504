#include "bus/service/feeders.h"

#include <algorithm>

namespace inputbus::service {
namespace {

// A client that adds less than this while a subscriber lags is not the cause.
constexpr std::size_t kFloodBytes = std::size_t{32} << 10;

}  // namespace

void Feeders::add(int producer) {
  const detail::Lock lock(_mutex);
  _debts.try_emplace(producer);
}

void Feeders::remove(int producer) {
  const detail::Lock lock(_mutex);
  _debts.erase(producer);
}

void Feeders::charge(int producer, const std::shared_ptr<Outbox>& outbox, std::size_t bytes) {
  const detail::Lock lock(_mutex);
  const auto found = _debts.find(producer);
  if (found == _debts.end()) return;
  Debt& debt = found->second;
  debt.bytes += bytes;
  if (std::ranges::find(debt.outboxes, outbox) == debt.outboxes.end()) debt.outboxes.push_back(outbox);
}

std::shared_ptr<Outbox> Feeders::findFlooded(int producer) {
  const detail::Lock lock(_mutex);
  Debt& debt = _debts.at(producer);
  std::erase_if(debt.outboxes, [](const auto& outbox) { return !outbox->isLagging(); });
  if (debt.outboxes.empty()) debt.bytes = 0;
  return debt.bytes >= kFloodBytes ? debt.outboxes.front() : nullptr;
}

}  // namespace inputbus::service
