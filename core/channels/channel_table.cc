#include "core/channels/channel_table.h"

#include <algorithm>

#include "inputbus/core/events/life_cycle.h"

namespace inputbus::detail {

ChannelTable::ChannelTable() {
  // A built-in channel gets its ID from its first listener: a dispatcher may be older than the LISTENER_IDs.
  for (std::size_t type = 0; type < _builtIn.size(); ++type) {
    _builtIn.at(type) = std::make_unique<Channel>(static_cast<EventListener::Type>(type), "");
    _builtIn.at(type)->isPermanent = true;
  }
  for (const char* name : {EVENT_COME_TO_FOREGROUND, EVENT_COME_TO_BACKGROUND, EVENT_RENDERER_RECREATED}) {
    Channel& channel = getCustom(name);
    channel.isPermanent = true;
    channel.isLifeCycle = true;
  }
}

Channel& ChannelTable::getFor(const EventListener& listener) {
  if (listener.getType() == EventListener::Type::CUSTOM) return getCustom(listener.getListenerID());
  return getBuiltIn(listener.getType());
}

bool ChannelTable::hasListeners(std::string_view id) const {
  const auto matches = [id](const auto& channel) {
    return channel != nullptr && !channel->isEmpty() && channel->getId() == id;
  };
  return matches(findCustom(id)) || std::ranges::any_of(_builtIn, matches);
}

std::vector<Channel*> ChannelTable::getAll() const {
  std::vector<Channel*> all = _custom.getAll();
  std::ranges::sort(all, {}, &Channel::getId);
  for (std::size_t i = 0; i < _builtIn.size(); ++i) all.insert(all.begin() + i, _builtIn.at(i).get());
  return all;
}

void ChannelTable::onRemovedFrom(Channel& channel) {
  channel.onRemoved();
  if (!std::exchange(channel.awaitsTidying, true)) _untidy.push_back(&channel);
}

void ChannelTable::tidy(RegistrationPool& pool) {
  for (Channel* channel : _untidy) {
    channel->awaitsTidying = false;
    channel->tidy(pool);
    if (channel->isEmpty() && !channel->isPermanent) _custom.erase(*channel);
  }
  _untidy.clear();
}

Channel& ChannelTable::getCustom(std::string_view name) {
  if (Channel* known = findCustom(name)) return *known;
  return _custom.insert(name);
}

Channel& ChannelTable::addToIndex(const InternedName& name) {
  Channel& channel = getCustom(name.text);
  channel.isPermanent = true;
  if (name.index >= _byIndex.size()) _byIndex.resize(name.index + 1);
  _byIndex[name.index] = &channel;
  return channel;
}

}  // namespace inputbus::detail
