#include "bus/json/json_payload.h"

namespace inputbus {

nlohmann::json& JsonPayload::getTree() {
  if (const std::optional<std::string_view> text = getText()) _tree.emplace(nlohmann::json::parse(*text));
  return *_tree;
}

}  // namespace inputbus
