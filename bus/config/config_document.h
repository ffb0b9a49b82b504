#pragma once

#include <yaml-cpp/yaml.h>

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Strict reading of a YAML file that people write. All here throws Mistake.
namespace inputbus::config {

inline constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

struct Mistake : std::runtime_error {
  Mistake(int at, const std::string& cause) : std::runtime_error(cause), line(at) {}

  int line;  // From 1; 0 for none.
};

// A value, with the key and the line that it stands at.
struct Entry {
  using Readers = std::vector<std::pair<std::string_view, std::function<void(const Entry&)>>>;

  // One value as it was written, so YAML takes nothing for a number or a truth value.
  std::string text() const;

  bool flag() const;

  // The text, as `convert` reads it. That gives nothing unless the text is as `expected`.
  template <class Convert>
  auto as(Convert convert, std::string_view expected) const {
    const auto converted = convert(text());
    if (!converted) refuse(expected);
    return *converted;
  }

  // A list's items, each under the list's key.
  std::vector<Entry> items() const;

  // Gives each entry of a mapping to the reader of its key. No key may be unknown or come twice.
  void readMapping(const Readers& readers) const;

  [[noreturn]] void refuse(std::string_view expected) const;

  std::string key;
  int line = 0;
  YAML::Node value;
};

// The one document that the text must hold.
Entry readDocument(std::string text);

// An addition to the message for a mistake, if its line has a likely cause that an editor does not show.
std::string tellWhatIsUnseen(const std::string& text, int line);

}  // namespace inputbus::config
