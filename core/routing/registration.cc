#include "core/routing/registration.h"

#include <algorithm>
#include <utility>

#include "inputbus/core/base/process_wide.h"

namespace inputbus::detail {

std::mutex& labelMutex() {
  struct Labels {
    std::mutex mutex;
  };
  return processWide<Labels>().mutex;
}

Registration& RegistrationPool::acquire(std::shared_ptr<EventListener> listener, Node* node) {
  const std::scoped_lock lock(labelMutex());
  if (_free.empty()) _free.push_back(&_storage.emplace_back());
  Registration& registration = *_free.back();
  _free.pop_back();

  constexpr std::uint64_t kGuestNumbers = 1'000'000'000;
  const std::uint64_t number = ++_lastNumber;
  ListenerLinks& links = Access::links(*listener);
  links.registration = &registration;
  links.number = listener->isGuest() ? kGuestNumbers + ++_guestCount : number - _guestCount;
  links.formerNodeName.clear();
  registration = {.word = number << Registration::kNumberShift,
                  .node = node,
                  .listener = std::move(listener),
                  .number = number};
  return registration;
}

void RegistrationPool::recycle() {
  _free.insert(_free.end(), _retired.rbegin(), _retired.rend());
  _retired.clear();
}

std::string RegistrationPool::findLabel(std::uint64_t number) const {
  const std::scoped_lock lock(labelMutex());
  const auto found = std::ranges::find(_storage, number, &Registration::number);
  if (found == _storage.end() || !found->listener) return numberLabel(number);
  return labelOf(*found->listener, found->node, found->listener->getRegistrationNumber());
}

std::string numberLabel(std::uint64_t number) { return "#" + std::to_string(number); }

std::string labelOf(const EventListener& listener, const Node* node, std::uint64_t number) {
  if (!listener.getName().empty()) return listener.getName();
  const std::string& nodeName = node != nullptr ? node->getName() : Access::links(listener).formerNodeName;
  return nodeName.empty() ? numberLabel(number) : nodeName;
}

}  // namespace inputbus::detail
