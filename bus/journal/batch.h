#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace inputbus::journal {

// Lines on their way to the disk.
struct Batch {
  enum class Kind {
    Lines,  // Of `events` events, or none.
    Header,
    NewFile,  // A header that starts a file.
    Loss,     // No text: `events` were left out here.
  };

  struct Piece {
    Kind kind;
    std::size_t end;  // In the text.
    std::uint64_t events;
  };

  void add(Kind kind, std::string_view lines, std::uint64_t events = 0) {
    if (kind == Kind::Loss && !pieces.empty() && pieces.back().kind == kind) {
      pieces.back().events += events;
    } else {
      pieces.push_back({kind, text.append(lines).size(), events});
    }
  }

  std::string text;
  std::vector<Piece> pieces;
};

}  // namespace inputbus::journal
