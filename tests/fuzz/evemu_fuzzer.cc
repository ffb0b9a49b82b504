#include "tests/fuzz/fuzz_recording.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  inputbus::test::fuzzRecording("I: 0003 0001 0001 0001", {data, size});
  return 0;
}
