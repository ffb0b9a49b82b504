#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inputbus::service {

// A client that streams custom events writes the same bytes around the data of each. This remembers a few
// such envelopes, so that only the data need be parsed. One thread at a time.
class Envelopes {
 public:
  // The levels of nesting around the data: the message, its params and its event.
  static constexpr int kDepth = 3;

  // If `data` is one JSON value, the line is a notification that posts it under `name`.
  struct Match {
    std::string_view name;  // Valid until learn().
    std::string_view data;
  };

  std::optional<Match> match(std::string_view line) const {
    for (const Envelope& known : _known) {
      const std::size_t size = known.before.size() + known.after.size();
      if (line.size() > size && line.starts_with(known.before) && line.ends_with(known.after)) {
        return Match{known.name, line.substr(known.before.size(), line.size() - size)};
      }
    }
    return std::nullopt;
  }

  // `line` has been parsed whole, and is a notification that posts a custom event of this name with data.
  void learn(std::string_view line, std::string_view name);

 private:
  struct Envelope {
    std::string before;
    std::string after;
    std::string name;
  };

  std::vector<Envelope> _known;  // Oldest first.
  unsigned _misses = 0;
};

}  // namespace inputbus::service
