#include "input/stream/keymaps.h"

#include <xkbcommon/xkbcommon-compose.h>
#include <xkbcommon/xkbcommon.h>

#include <array>
#include <new>

namespace inputbus {
namespace {

constexpr int kXkbCodeOffset = 8;
using TextBuffer = std::array<char, 32>;

bool isDeadKey(xkb_keysym_t keysym) {
  return keysym >= XKB_KEY_dead_grave && keysym <= XKB_KEY_dead_longsolidusoverlay;
}

}  // namespace

xkb_context* Keymaps::context() {
  if (!_context) {
    // With the default paths added later, a system without XKB's data gets no message from the library.
    const auto flags = XKB_CONTEXT_NO_ENVIRONMENT_NAMES | XKB_CONTEXT_NO_DEFAULT_INCLUDES;
    _context.reset(xkb_context_new(static_cast<xkb_context_flags>(flags)), xkb_context_unref);
    if (!_context) throw std::bad_alloc();
    xkb_context_set_log_fn(_context.get(), [](xkb_context*, xkb_log_level, const char*, va_list) {});
    xkb_context_include_path_append_default(_context.get());
  }
  return _context.get();
}

xkb_keymap* Keymaps::find(const std::string& layout) {
  const auto [entry, isNew] = _keymaps.try_emplace(layout);
  if (isNew) {
    const xkb_rule_names names = {.layout = layout.c_str()};
    entry->second.reset(xkb_keymap_new_from_names(context(), &names, XKB_KEYMAP_COMPILE_NO_FLAGS),
                        xkb_keymap_unref);
  }
  return entry->second.get();
}

xkb_compose_table* Keymaps::composeTable() {
  if (!_composeTable) {
    // This locale's table holds the dead keys of every layout; a kiosk often runs with no locale set.
    _composeTable.emplace(
        xkb_compose_table_new_from_locale(context(), "en_US.UTF-8", XKB_COMPOSE_COMPILE_NO_FLAGS),
        xkb_compose_table_unref);
  }
  return _composeTable->get();
}

Typist::Typist(Keymaps& keymaps, xkb_keymap* keymap)
    : _keymaps(keymaps), _state(xkb_state_new(keymap), xkb_state_unref) {
  if (!_state) throw std::bad_alloc();
}

std::string Typist::type(int scanCode) {
  if (modifiers().ctrl) return {};
  const xkb_keycode_t code = scanCode + kXkbCodeOffset;
  if (auto composed = compose(xkb_state_key_get_one_sym(_state.get(), code))) return *composed;
  TextBuffer text{};
  xkb_state_key_get_utf8(_state.get(), code, text.data(), text.size());
  const auto first = static_cast<unsigned char>(text[0]);
  return first < ' ' || first == '\x7f' ? "" : text.data();
}

std::optional<std::string> Typist::compose(unsigned keysym) {
  if (!_compose && isDeadKey(keysym) && _keymaps.composeTable() != nullptr) {
    _compose.reset(xkb_compose_state_new(_keymaps.composeTable(), XKB_COMPOSE_STATE_NO_FLAGS),
                   xkb_compose_state_unref);
  }
  if (!_compose || xkb_compose_state_feed(_compose.get(), keysym) == XKB_COMPOSE_FEED_IGNORED)
    return std::nullopt;
  const xkb_compose_status status = xkb_compose_state_get_status(_compose.get());
  if (status == XKB_COMPOSE_NOTHING || status == XKB_COMPOSE_CANCELLED) return std::nullopt;
  TextBuffer text{};
  xkb_compose_state_get_utf8(_compose.get(), text.data(), text.size());
  return text.data();
}

void Typist::setKey(int scanCode, bool pressed) {
  xkb_state_update_key(_state.get(), scanCode + kXkbCodeOffset, pressed ? XKB_KEY_DOWN : XKB_KEY_UP);
}

void Typist::setLocks(bool capsLock, bool numLock) {
  xkb_state* state = _state.get();
  const auto maskOf = [state](const char* name, bool isOn) -> xkb_mod_mask_t {
    const xkb_mod_index_t index = xkb_keymap_mod_get_index(xkb_state_get_keymap(state), name);
    return isOn && index != XKB_MOD_INVALID ? 1U << index : 0;
  };
  xkb_state_update_mask(state, xkb_state_serialize_mods(state, XKB_STATE_MODS_DEPRESSED),
                        xkb_state_serialize_mods(state, XKB_STATE_MODS_LATCHED),
                        maskOf(XKB_MOD_NAME_CAPS, capsLock) | maskOf(XKB_MOD_NAME_NUM, numLock), 0, 0,
                        xkb_state_serialize_layout(state, XKB_STATE_LAYOUT_LOCKED));
}

KeyModifiers Typist::modifiers() const {
  const auto isActive = [this](const char* name) {
    return xkb_state_mod_name_is_active(_state.get(), name, XKB_STATE_MODS_EFFECTIVE) > 0;
  };
  return {.shift = isActive(XKB_MOD_NAME_SHIFT),
          .ctrl = isActive(XKB_MOD_NAME_CTRL),
          .alt = isActive(XKB_MOD_NAME_ALT),
          .super = isActive(XKB_MOD_NAME_LOGO),
          .capsLock = isActive(XKB_MOD_NAME_CAPS),
          .numLock = isActive(XKB_MOD_NAME_NUM)};
}

}  // namespace inputbus
