#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "inputbus/core/events/event_keyboard.h"

struct xkb_compose_state;
struct xkb_compose_table;
struct xkb_context;
struct xkb_keymap;
struct xkb_state;

namespace inputbus {

// Compiled XKB layouts, each made when it is first needed. For one thread: libxkbcommon's counts are not
// atomic.
class Keymaps {
 public:
  // Null if there is no such layout.
  xkb_keymap* find(const std::string& layout);

  // The sequences that start with a dead key. Null if the system has none.
  xkb_compose_table* composeTable();

 private:
  xkb_context* context();

  std::shared_ptr<xkb_context> _context;
  std::map<std::string, std::shared_ptr<xkb_keymap>> _keymaps;
  std::optional<std::shared_ptr<xkb_compose_table>> _composeTable;
};

// One keyboard's modifiers, locks and pending dead key.
class Typist {
 public:
  Typist(Keymaps& keymaps, xkb_keymap* keymap);

  // The text that the key types now. Ask before setKey() counts the press.
  std::string type(int scanCode);
  void setKey(int scanCode, bool pressed);
  void setLocks(bool capsLock, bool numLock);
  KeyModifiers modifiers() const;

 private:
  // Nothing if the key is no part of a sequence.
  std::optional<std::string> compose(unsigned keysym);

  Keymaps& _keymaps;
  std::shared_ptr<xkb_state> _state;
  std::shared_ptr<xkb_compose_state> _compose;
};

}  // namespace inputbus
