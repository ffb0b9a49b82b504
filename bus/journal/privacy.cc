#include "bus/journal/privacy.h"

#include <algorithm>

#include "input/stream/overloaded.h"
#include "inputbus/core/events/kinds.h"
#include "inputbus/input/scan_codes.h"

namespace inputbus::journal {
namespace {

Held heldBy(const Event& event, int code, int scanCode = 0) {
  return {event.getType(), event.getDevice() != nullptr ? event.getDevice()->id : 0, code, scanCode};
}

Held heldKey(const EventKeyboard& event) {
  return heldBy(event, static_cast<int>(event.getKeyCode()), event.getScanCode());
}

bool isBetween(KeyCode key, KeyCode first, KeyCode last) { return key >= first && key <= last; }

// The keypad's digits are named for what they do without Num Lock.
bool isLetterOrDigit(KeyCode key) {
  return isBetween(key, KeyCode::A, KeyCode::Z) || isBetween(key, KeyCode::CapitalA, KeyCode::CapitalZ) ||
         isBetween(key, KeyCode::Digit0, KeyCode::Digit9) ||
         isBetween(key, KeyCode::KpHome, KeyCode::KpInsert);
}

// Whatever is not ASCII may be a letter of some script.
bool mayBeLetterOrDigit(unsigned char byte) {
  return byte >= 0x80 || (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

// Such a key is a dead key, and so the first half of a letter.
bool isSilentCharacterKey(const EventKeyboard& event) {
  const KeyModifiers modifiers = event.getModifiers();
  return event.getText().empty() && !modifiers.ctrl && !modifiers.super &&
         isBetween(event.getKeyCode(), KeyCode::Space, KeyCode::MiddleDot);
}

bool isSecret(const EventKeyboard& event) {
  return isLetterOrDigit(event.getKeyCode()) || isLetterOrDigit(keyCodeFromScanCode(event.getScanCode())) ||
         std::ranges::any_of(event.getText(), mayBeLetterOrDigit) || isSilentCharacterKey(event);
}

}  // namespace

bool KeyMask::masks(const EventKeyboard& event) {
  const Held key = heldKey(event);
  if (!event.isPressed()) return _shown.erase(key) == 0;
  if (isSecret(event)) return true;
  if (!event.isRepeat()) _shown.insert(key);
  return !_shown.contains(key);
}

bool PauseShadow::hides(const Event& event, bool isPaused) {
  if (!isPaused && _hidden.empty()) return false;
  bool isHidden = isPaused;
  const auto track = [&](const Held& held, bool goesDown, bool comesUp) {
    if (goesDown && isPaused) _hidden.insert(held);
    isHidden |= comesUp ? _hidden.erase(held) != 0 : _hidden.contains(held);
  };
  const std::string_view phase = detail::phaseOf(event);
  detail::visitEvent(
      event, Overloaded{
                 [&](const EventTouch& touches) {
                   for (const Touch* touch : touches.getTouches()) {
                     track(heldBy(event, touch->getID()), phase == "began",
                           phase == "ended" || phase == "cancelled");
                   }
                 },
                 [&](const EventKeyboard& key) { track(heldKey(key), key.isPressed(), !key.isPressed()); },
                 [&](const EventMouse& mouse) {
                   track(heldBy(event, static_cast<int>(mouse.getMouseButton())), phase == "down",
                         phase == "up");
                 },
                 [&](const EventController& button) {
                   if (button.getControllerEventType() !=
                       EventController::ControllerEventType::BUTTON_STATUS_CHANGED)
                     return;
                   track(heldBy(event, button.getKeyCode()), phase != "up", phase == "up");
                 },
                 [](const Event& /*holdsNothingDown*/) {},
             });
  return isHidden;
}

}  // namespace inputbus::journal
