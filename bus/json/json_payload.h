#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>
#include <typeinfo>

#include "inputbus/core/events/payload.h"

namespace inputbus {

// A payload that listeners read as an nlohmann::json. It travels as text, and the tree is built when one
// first asks for it, so an event that only passes between processes allocates nothing. One thread at a time.
class JsonPayload {
 public:
  static constexpr std::size_t kLongestText = 231;  // The whole then fills four cache lines.

  // `text` is what JsonWriter makes of the tree.
  explicit JsonPayload(std::string_view text) { store(text); }

  // Copies only the bytes that are in use.
  JsonPayload(JsonPayload&& other) noexcept : _tree(std::move(other._tree)) {
    store({other._text.data(), other._size});
  }

  // Nothing once there is a tree, since a listener may have changed that.
  std::optional<std::string_view> getText() const {
    return _tree ? std::nullopt : std::optional(std::string_view(_text.data(), _size));
  }

  nlohmann::json& getTree();

 private:
  void store(std::string_view text) {
    _size = static_cast<std::uint8_t>(text.copy(_text.data(), _text.size()));
  }

  std::optional<nlohmann::json> _tree;
  std::uint8_t _size = 0;
  std::array<char, kLongestText> _text;
};

namespace detail {

template <>
inline constexpr void* (*kFindPart<JsonPayload>)(void*, const std::type_info&) =
    [](void* object, const std::type_info& wanted) -> void* {
  return wanted == typeid(nlohmann::json) ? &static_cast<JsonPayload*>(object)->getTree() : nullptr;
};

}  // namespace detail
}  // namespace inputbus
