#include "tests/input/recording/playback.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <iterator>

namespace inputbus::test {

Playback::Playback(const std::string& text, const PlayOptions& options) {
  Transcript transcript;
  try {
    RecordingInput input = RecordingInput::fromText("f", text);
    playRecording(input, transcript, options);
  } catch (const RecordingError& fault) {
    error = fault.what();
  }
  EXPECT_EQ(transcript.openSinks, 0);
  lines = transcript.lines;
  warnings = transcript.warnings;
  times = transcript.times;
  for (const Transcript::Opened& device : transcript.opened) {
    EXPECT_EQ(device.options.overflow, Overflow::Wait);
    devices.push_back(device.name + ": " + std::string(toString(device.options.kinds.at(0))));
  }
}

std::string readSample(const std::string& name) {
  std::ifstream file("samples/" + name);
  EXPECT_TRUE(file) << name;
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string replaceAll(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

int countWith(const Lines& lines, const std::string& part) {
  return static_cast<int>(std::ranges::count_if(
      lines, [&](const std::string& line) { return line.find(part) != std::string::npos; }));
}

std::string repeat(const std::string& text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

}  // namespace inputbus::test
