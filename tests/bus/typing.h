#pragma once

#include <algorithm>
#include <chrono>
#include <string_view>
#include <vector>

#include "inputbus/inputbus.h"

namespace inputbus::test {

// Presses the keys in order, and releases them in reverse.
inline void chord(Producer& keyboard, const std::vector<KeyCode>& keys, Timestamp time = {}) {
  for (const KeyCode key : keys) keyboard.post(RawKey{key, true}, time);
  std::for_each(keys.rbegin(), keys.rend(), [&](KeyCode key) { keyboard.post(RawKey{key, false}, time); });
}

// Letters, digits, Enter and Tab, as a US keyboard has them.
inline void typeText(Producer& keyboard, std::string_view text, Timestamp time = {}) {
  const auto after = [](KeyCode first, int steps) {
    return static_cast<KeyCode>(static_cast<int>(first) + steps);
  };
  for (const char letter : text) {
    if (letter == '\n' || letter == '\t') {
      chord(keyboard, {letter == '\n' ? KeyCode::Enter : KeyCode::Tab}, time);
    } else if (letter <= '9') {
      chord(keyboard, {after(KeyCode::Digit0, letter - '0')}, time);
    } else if (letter <= 'Z') {
      chord(keyboard, {KeyCode::LeftShift, after(KeyCode::A, letter - 'A')}, time);
    } else {
      chord(keyboard, {after(KeyCode::A, letter - 'a')}, time);
    }
  }
}

}  // namespace inputbus::test
