#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A bounded recording is FILE, which is being written, and its older files FILE.000001, FILE.000002 and so
// on.
namespace inputbus::journal {

struct OlderName {
  std::string_view path;  // FILE.
  std::uint64_t number;
};

std::string olderName(const std::string& path, std::uint64_t number);
std::optional<OlderName> parseOlderName(std::string_view name);

// What the first bytes of a file that the library wrote can be, also after a power cut.
enum class FileStart {
  Other,  // Or it cannot be read.
  Blank,  // It starts with no whole line.
  Bare,   // It has a header and no more.
  Journal,
};
FileStart peekFileStart(const std::string& path);

}  // namespace inputbus::journal
