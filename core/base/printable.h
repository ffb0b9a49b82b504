#pragma once

#include <string>
#include <string_view>

// Users' text, made fit for a terminal or a log.
namespace inputbus::detail {

// Valid UTF-8 that can neither break a line nor steer a terminal. Control characters and stray bytes become
// \xNN, and characters that are invisible or turn the writing direction become \uNNNN.
std::string printable(std::string_view text);

// For a message: printable, in quotes, and cut short after 80 bytes.
std::string quote(std::string_view text);

}  // namespace inputbus::detail
