#include "inputbus/core/events/event_name.h"

#include <deque>
#include <unordered_map>

#include "inputbus/core/base/mutex.h"
#include "inputbus/core/base/process_wide.h"

namespace inputbus {
namespace {

class InternedNames {
 public:
  const detail::InternedName* intern(std::string_view text) {
    const detail::Lock lock(_mutex);
    if (const auto found = _byText.find(text); found != _byText.end()) return found->second;
    _names.push_back({std::string(text), _names.size()});
    return _byText[_names.back().text] = &_names.back();
  }

 private:
  detail::Mutex _mutex;
  std::deque<detail::InternedName> _names INPUTBUS_GUARDED_BY(_mutex);
  std::unordered_map<std::string_view, const detail::InternedName*> _byText INPUTBUS_GUARDED_BY(_mutex);
};

}  // namespace

EventName::EventName(std::string_view text) : _interned(detail::processWide<InternedNames>().intern(text)) {}

}  // namespace inputbus
