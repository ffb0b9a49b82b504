#include "bus/service/payload_text.h"

#include <algorithm>
#include <vector>

#include "bus/json/json_writer.h"

namespace inputbus::service {
namespace {

// Each function returns false as soon as the text has passed its end.
class PayloadWriter {
 public:
  PayloadWriter(std::string& text, std::size_t end) : _json(text), _text(text), _end(end) {}

  bool write(JsonElement value) {
    using Type = simdjson::dom::element_type;
    switch (value.type()) {
      case Type::ARRAY:
        return writeArray(value.get_array().value_unsafe());
      case Type::OBJECT:
        return writeObject(value.get_object().value_unsafe());
      case Type::STRING:
        return writeString(value.get_string().value_unsafe());
      case Type::INT64:
        _json.exactNumber(value.get_int64().value_unsafe());
        break;
      case Type::UINT64:
        _json.exactNumber(value.get_uint64().value_unsafe());
        break;
      case Type::DOUBLE:
        _json.exactNumber(value.get_double().value_unsafe());
        break;
      case Type::BOOL:
        _json.boolean(value.get_bool().value_unsafe());
        break;
      case Type::NULL_VALUE:
        _json.raw("null");
    }
    return fits(0);
  }

 private:
  bool fits(std::size_t more) const { return _text.size() + more <= _end; }

  bool writeString(std::string_view text) {
    if (!fits(text.size())) return false;
    _json.string(text);
    return fits(0);
  }

  bool writeArray(simdjson::dom::array items) {
    _json.beginArray();
    for (const JsonElement item : items) {
      if (!write(item)) return false;
    }
    _json.endArray();
    return fits(0);
  }

  // As in a tree, the names are in order, and the last of several alike counts.
  bool writeObject(simdjson::dom::object members) {
    if (!fits(members.size())) return false;
    _json.beginObject();
    if (!(members.size() > 1 ? writeMembers(sorted(members)) : writeMembers(members))) return false;
    _json.endObject();
    return fits(0);
  }

  static std::vector<std::pair<std::string_view, JsonElement>> sorted(simdjson::dom::object members) {
    std::vector<std::pair<std::string_view, JsonElement>> result;
    result.reserve(members.size());
    for (const auto [name, value] : members) {
      const auto place =
          std::ranges::lower_bound(result, name, {}, [](const auto& member) { return member.first; });
      if (place != result.end() && place->first == name) {
        place->second = value;
      } else {
        result.emplace(place, name, value);
      }
    }
    return result;
  }

  template <class Members>
  bool writeMembers(const Members& members) {
    for (const auto& [name, value] : members) {
      if (!fits(name.size())) return false;
      _json.anyKey(name);
      if (!write(value)) return false;
    }
    return true;
  }

  JsonWriter _json;
  const std::string& _text;
  const std::size_t _end;
};

}  // namespace

bool appendPayloadText(JsonElement value, std::size_t longest, std::string& text) {
  const std::size_t start = text.size();
  const bool fits = PayloadWriter(text, start + longest).write(value);
  if (!fits) text.resize(start);
  return fits;
}

}  // namespace inputbus::service
