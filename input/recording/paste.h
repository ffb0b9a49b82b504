#pragma once

#include <string>
#include <string_view>

// What a terminal, a mail or a web page does to a log on its way into a bug report.
namespace inputbus::recording {

// A line without the quoting of a reply, the marks around code, colours and no-break spaces. It keeps its own
// indentation, and may lie in `storage`.
std::string_view unwrap(std::string_view line, std::string& storage);

// The rest take an unwrapped line with no indentation.

// A prompt, with or without a command, or a code fence.
bool isPasteResidue(std::string_view line);

// Such as "[  318.402117] wlan0: link becomes ready".
bool isKernelMessage(std::string_view line);

// Such as "...", "[…]" or "<snip>": lines were left out here.
bool isGapMark(std::string_view line);

// Whether dots, a ^C or a kernel message show why a line is not whole.
bool isBrokenOff(std::string_view line);

}  // namespace inputbus::recording
