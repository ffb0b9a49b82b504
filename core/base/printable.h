#pragma once

#include <string>
#include <string_view>

// Users' text, made fit for a terminal or a log.
namespace inputbus::detail {

// Valid UTF-8 that can neither break a line nor steer a terminal. Control characters and stray bytes become
// \xNN, and characters that are invisible or turn the writing direction become \uNNNN.
std::string printable(std::string_view text);

// For a message: printable and in quotes, with the quotes and backslashes inside it escaped.
std::string quote(std::string_view text, std::size_t maxBytes = std::string_view::npos);
// The same for what may be a whole line of a bad file: cut short after 80 bytes.
inline std::string quoteStart(std::string_view text) { return quote(text, 80); }

}  // namespace inputbus::detail
