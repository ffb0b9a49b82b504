#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "input/recording/fields.h"
#include "input/recording/format.h"

namespace inputbus::recording {

// The output of Android's getevent, with or without labels (-l), times (-t) and device paths. It describes no
// device, so the decoder infers each from its events.
class GeteventFormat final : public LineFormat {
 public:
  explicit GeteventFormat(RecordingHandler& handler) : _handler(handler) {}

  static bool isStart(std::string_view line);

  bool readLine(std::string_view line) override;

 private:
  struct Node {
    std::string name;
    std::optional<std::size_t> device;  // From its first event on.
  };

  bool readEvent(std::string_view line);
  Node& findNode(std::string_view path);
  void removeNode(std::string_view path);

  RecordingHandler& _handler;
  std::map<std::string, Node, std::less<>> _nodes;
  std::string _lastAdded;
  bool _hasEvents = false;
};

}  // namespace inputbus::recording
