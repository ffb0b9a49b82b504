#pragma once

#include <memory>
#include <optional>
#include <string>

#include "input/stream/keymaps.h"
#include "inputbus/core/events/event_keyboard.h"

struct xkb_compose_state;
struct xkb_state;

namespace inputbus {

// One keyboard's modifiers, locks, layout and unfinished compose sequence. For the thread of its Keymaps.
class Typist {
 public:
  struct Typed {
    enum class Fault {
      None,
      BrokenSequence,  // The key fits no sequence with those before it, which are dropped.
      NoComposeTable,  // The key starts a sequence, and the system has none.
    };

    std::string text;  // Never a control character.
    Fault fault = Fault::None;
  };

  Typist(Keymaps& keymaps, xkb_keymap* keymap);

  // What the key types now. Ask before setKey() counts the press.
  Typed type(int scanCode);

  // The same with no regard to sequences, and with control characters, such as "\x1d" for Ctrl+].
  std::string plainText(int scanCode) const;

  void setKey(int scanCode, bool pressed);
  void setLocks(bool capsLock, bool numLock);
  KeyModifiers modifiers() const;

  bool isComposing() const;
  void endSequence();

 private:
  // Nothing if the key is no part of a sequence.
  std::optional<Typed> compose(unsigned keysym);
  void tap(unsigned keysym);

  Keymaps& _keymaps;
  std::shared_ptr<xkb_state> _state;
  std::shared_ptr<xkb_compose_state> _compose;
};

}  // namespace inputbus
