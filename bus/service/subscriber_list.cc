#include "bus/service/subscriber_list.h"

namespace inputbus::service {

void SubscriberList::add(std::uint64_t id, const SubscribeCall& call, std::shared_ptr<Outbox> outbox) {
  Subscriber& added = _subscribers.try_emplace(id, id, call, std::move(outbox), _shared).first->second;
  if (added.watches()) _watchers.push_back(&added);
  if (_subscribers.size() == 1) _shared.dispatcher.addObserver(*this);
}

void SubscriberList::remove(std::uint64_t id) {
  const auto found = _subscribers.find(id);
  if (found == _subscribers.end()) return;
  std::erase(_watchers, &found->second);
  std::erase(_shared.owing, &found->second);
  _subscribers.erase(found);
  if (_subscribers.empty()) _shared.dispatcher.removeObserver(*this);
}

void SubscriberList::clear() {
  while (!_subscribers.empty()) remove(_subscribers.begin()->first);
}

std::map<std::string, Rect> SubscriberList::swallowedAreas() const {
  std::map<std::string, Rect> areas;
  for (const auto& [id, subscriber] : _subscribers) {
    if (const std::optional<Rect> area = subscriber.swallowedArea()) areas.emplace(subscriber.label(), *area);
  }
  return areas;
}

void SubscriberList::onEventStart(const Event& event, const EventInfo& info) {
  sendOwedTouches();  // They came before this nested event.
  // After a cancel that is owed, the finger goes on. Dropped input is still sent, so that every touch and key
  // ends.
  if (_watchers.empty() || info.isOwed || (info.isDropped && event.getType() == Event::Type::CUSTOM)) return;
  for (Subscriber* watcher : _watchers) watcher->watch(event, info.isQueued);
  sendOwedTouches();
}

void SubscriberList::onEventEnd(const Event& /*event*/, const EventInfo& /*info*/) { sendOwedTouches(); }

void SubscriberList::sendOwedTouches() {
  for (Subscriber* subscriber : _shared.owing) subscriber->sendTouches();
  _shared.owing.clear();
}

}  // namespace inputbus::service
