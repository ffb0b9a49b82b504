#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/stream/keyboard_part.h"
#include "inputbus/input/raw_input.h"

namespace inputbus {

// Says which characters a scanner means by its keys. Beside text, a scanner sends control characters as Ctrl
// and a key, and may send any character as Alt and its number on the keypad.
class ScanSpeller {
 public:
  explicit ScanSpeller(KeyboardPart& keyboard) : _keyboard(keyboard) {}

  // What the press or release adds, which is often nothing. No value if it cannot be told what was meant.
  // `key` is no repeat.
  std::optional<std::string> spell(const RawKey& key);

  bool isHeld(const RawKey& key) const;
  bool holdsKeys() const { return !_held.empty(); }

  // Whether a character has been begun and not finished.
  bool isInCharacter();
  void endCharacter();

  // Lets go of all keys, and of such a character.
  void reset();

  // After a loss, which may have taken one of two presses of Caps Lock.
  void unlock();

 private:
  std::optional<std::string> spellPress(Typist& typist, int scanCode);
  std::optional<std::string> takeNumberedCharacter();

  KeyboardPart& _keyboard;
  std::vector<RawKey> _held;
  std::string _number;  // The digits that have come with Alt.
};

}  // namespace inputbus
