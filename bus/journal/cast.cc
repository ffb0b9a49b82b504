#include "bus/journal/cast.h"

namespace inputbus::journal {

Role* Cast::find(int id) {
  const auto found = _roles.find(id);
  if (found == _roles.end()) return nullptr;
  found->second.lastUse = ++_uses;
  return &found->second;
}

Role& Cast::add(int id, Role role) {
  constexpr std::size_t kKeptIdle = 256;
  if (_roles.size() >= 2 * kKeptIdle) {
    std::erase_if(_roles, [this](const auto& entry) {
      const Role& old = entry.second;
      return old.lastUse + kKeptIdle < _uses && !old.isAnnounced && !old.isController &&
             !old.standIn.holdsInput();
    });
  }
  if (_roles.size() >= kMaxRoles) {
    throw std::invalid_argument("more devices are in use at once than the limit of " +
                                std::to_string(kMaxRoles));
  }
  role.lastUse = ++_uses;
  return _roles.emplace(id, std::move(role)).first->second;
}

void Cast::letGo() {
  for (auto& [id, role] : _roles) role.standIn.letGo();
}

}  // namespace inputbus::journal
