#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

// JSON cannot hold bytes that are not UTF-8, infinity or NaN. In an escaped tree every string and every key
// starts with a tag: "b:" and one character from U+0000 to U+00FF for each byte, or "n:" and a number.
namespace inputbus::journal {

bool needsEscaping(std::string_view text);
bool needsEscaping(const nlohmann::json& tree);

std::string escapeBytes(std::string_view bytes);
nlohmann::json escapeTree(const nlohmann::json& tree);

// These throw std::invalid_argument.
std::string unescapeBytes(std::string_view text);
nlohmann::json unescapeTree(const nlohmann::json& tree);

}  // namespace inputbus::journal
