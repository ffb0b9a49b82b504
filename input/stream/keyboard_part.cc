#include "input/stream/keyboard_part.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

namespace inputbus {
namespace {

// "usb-1/input0" and "usb-1/input1" are interfaces of one device, but "usb-1/input2:1" and "usb-1/input2:2"
// are two devices on one receiver. Empty for a port with no slash, such as the address of a Bluetooth
// adapter, which all its devices have.
std::string findSocket(const std::string& port) {
  const std::size_t slash = port.rfind('/');
  if (slash == std::string::npos) return {};
  return port.substr(0, slash + 1) + port.substr(std::min(port.find(':', slash), port.size()));
}

}  // namespace

Typist* KeyboardPart::typist() {
  if (std::exchange(_isPrepared, true)) return _typist.get();
  auto& parts = _context.keyboardParts;
  const auto sibling =
      std::ranges::find_if(parts, [this](const KeyboardPart* other) { return belongsWith(*other); });
  if (sibling != parts.end()) {
    _typist = (*sibling)->_typist;
  } else if (xkb_keymap* keymap = _context.keymaps.find(_options.input)) {
    _typist = std::make_shared<Typist>(_context.keymaps, keymap);
  } else {
    _context.reporter.onDropped(_device,
                                "the text and modifiers of its keys, since xkb-data is not installed");
    return nullptr;
  }
  parts.push_back(this);
  return _typist.get();
}

Typist::Typed KeyboardPart::type(int scanCode) {
  Typist::Typed typed = typist()->type(scanCode);
  if (typed.fault == Typist::Typed::Fault::NoComposeTable && !std::exchange(_hasWarned, true)) {
    _context.reporter.onDropped(
        _device, "its dead keys and compose sequences, since there is no compose table; install libx11-data");
  }
  return typed;
}

bool KeyboardPart::belongsWith(const KeyboardPart& other) const {
  const auto traitsOf = [](const ProducerOptions& options) {
    const InputOptions& input = options.input;
    return std::tie(options.identity.vendor, options.identity.product, options.playback, options.replay,
                    input.layout, input.xkbOptions, input.role, input.isPrivate);
  };
  if (traitsOf(_options) != traitsOf(other._options)) return false;
  const auto& [vendor, product, port] = _device.identity;
  if (const std::string socket = findSocket(port); !socket.empty())
    return socket == findSocket(other._device.identity.port);

  // Most recordings name no port. There, two of a kind have the same name, and two nodes of one do not.
  const auto isTwin = [&](const KeyboardPart* part) {
    return part->_typist == other._typist && part->_device.name == _device.name;
  };
  return _options.playback && vendor != 0 && port.empty() && other._device.identity.port.empty() &&
         !_options.input.isScanner() && std::ranges::none_of(_context.keyboardParts, isTwin);
}

}  // namespace inputbus
