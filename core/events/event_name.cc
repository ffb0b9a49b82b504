#include "inputbus/core/events/event_name.h"

#include <deque>
#include <mutex>
#include <unordered_map>

#include "inputbus/core/base/process_wide.h"

namespace inputbus {
namespace {

class InternedNames {
 public:
  const detail::InternedName* intern(std::string_view text) {
    const std::lock_guard lock(_mutex);
    if (const auto found = _byText.find(text); found != _byText.end()) return found->second;
    _names.push_back({std::string(text), _names.size()});
    return _byText[_names.back().text] = &_names.back();
  }

 private:
  std::mutex _mutex;
  std::deque<detail::InternedName> _names;
  std::unordered_map<std::string_view, const detail::InternedName*> _byText;
};

}  // namespace

EventName::EventName(std::string_view text) : _interned(detail::processWide<InternedNames>().intern(text)) {}

}  // namespace inputbus
