#pragma once

#include <string>
#include <string_view>

namespace inputbus::evdev {

// Text from a file or a device, made fit for a message: quoted, cut short, and with every byte but printable
// ASCII written as \xNN.
std::string quote(std::string_view text);

}  // namespace inputbus::evdev
