#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "core/channels/channel.h"
#include "core/channels/name_table.h"
#include "inputbus/core/events/event_name.h"

namespace inputbus::detail {

// Finds channels. Custom names have a table of their own, so they never collide with the built-in IDs.
// A custom channel goes with its last listener, unless it has been dispatched to by EventName.
class ChannelTable {
 public:
  ChannelTable();

  // For any type but CUSTOM.
  Channel& getBuiltIn(EventListener::Type type) { return *_builtIn.at(static_cast<std::size_t>(type)); }

  Channel* findCustom(std::string_view name) const { return _custom.find(name); }

  Channel& getCustom(const InternedName& name) {
    Channel* known = name.index < _byIndex.size() ? _byIndex[name.index] : nullptr;
    return known != nullptr ? *known : addToIndex(name);
  }

  // Never null for an interned name.
  [[gnu::always_inline]] Channel* findToDispatch(NameRef name) {
    return name.interned() != nullptr ? &getCustom(*name.interned()) : _custom.find(name.text());
  }

  Channel& getFor(const EventListener& listener);

  // Whether a channel of either table has this ID and a listener.
  bool hasListeners(std::string_view id) const;

  // The built-in channels, then the custom ones by name.
  std::vector<Channel*> getAll() const;

  // Notes that a channel has lost a listener, for tidy(). Call that outside any dispatch.
  void onRemovedFrom(Channel& channel);
  void tidy(RegistrationPool& pool);

 private:
  Channel& getCustom(std::string_view name);
  [[gnu::cold]] Channel& addToIndex(const InternedName& name);

  std::vector<Channel*> _byIndex;
  NameTable _custom;
  // By type: one for each kind, and then UNKNOWN and the second kind of touch listener.
  std::array<std::unique_ptr<Channel>, kEventKinds.size() + 2> _builtIn;
  std::vector<Channel*> _untidy;
};

}  // namespace inputbus::detail
