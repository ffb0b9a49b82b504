#pragma once

#include <optional>
#include <set>
#include <vector>

#include "core/audiences/focus.h"
#include "inputbus/core/events/held_control.h"

namespace inputbus::detail {

// Decides, before any listener hears an event, whether it is private. A finger, key or button keeps the
// verdict of its going down until it has come up, so that observers see whole streams or nothing.
class PrivateInput {
 public:
  struct Verdict {
    bool isPrivate = false;
    std::vector<Touch*> publicFingers;  // Of a private event.
  };

  PrivateInput(const Secrecy& secrecy, CameraSet& cameras, const Focus& focus)
      : _secrecy(secrecy), _cameras(cameras), _focus(focus) {}

  // If not, no move of a finger is private.
  bool mayHideMoves() const { return _secrecy.isOn() || !_hidden.empty(); }

  // Call it once for each event that is dispatched as an object.
  Verdict judge(const Event& event, Origin origin) {
    const bool isOfPrivateSource =
        _secrecy.isOn() || (event.getDevice() != nullptr && event.getDevice()->isPrivate);
    if (!isOfPrivateSource && _hidden.empty() && !_clickedArea && _secrecy.nodes.getAll().empty()) return {};
    return judgeWithCare(event, origin, isOfPrivateSource);
  }

 private:
  Verdict judgeWithCare(const Event& event, Origin origin, bool isOfPrivateSource);
  bool landsInPrivate(const Event& event, const Touch* finger);
  bool landsInPrivate(const EventMouse& event);
  bool isHeardInPrivate(EventListener::Type type) const;

  const Secrecy& _secrecy;
  CameraSet& _cameras;
  const Focus& _focus;
  std::set<HeldControl> _hidden;

  // The cursor rests on the last key of a pad that has gone. It stays hidden until it leaves, or clicks.
  std::optional<Rect> _clickedArea;
};

}  // namespace inputbus::detail
