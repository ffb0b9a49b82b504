#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace inputbus::test {

// Plays `bytes` as a recording. `firstLine`, put above them, keeps the fuzzer inside one format's reader.
void fuzzRecording(std::string_view firstLine, std::span<const std::uint8_t> bytes);

}  // namespace inputbus::test
