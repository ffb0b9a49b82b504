#include <fcntl.h>
#include <gtest/gtest.h>
#include <spdlog/logger.h>
#include <unistd.h>

#include <array>

#include "input/system/descriptor.h"
#include "inputbus/inputbus.h"

namespace inputbus::test {
namespace {

TEST(DefaultLogger, NeverWaitsForAReaderAndCountsWhatItLoses) {
  constexpr int kLines = 5000;
  EventDispatcher dispatcher;
  const Bus bus(dispatcher);
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const detail::Descriptor reader(ends[0]);
  const detail::Descriptor writer(ends[1]);
  const detail::Descriptor original(dup(STDERR_FILENO));
  const auto takeText = [&] {
    std::string text(fcntl(reader.get(), F_GETPIPE_SZ), '\0');
    text.resize(read(reader.get(), text.data(), text.size()));
    return text;
  };

  dup2(writer.get(), STDERR_FILENO);
  for (int line = 0; line < kLines; ++line) bus.getLogger()->warn(std::string(500, 'x'));
  const std::string kept = takeText();
  bus.getLogger()->warn("again");
  dup2(original.get(), STDERR_FILENO);

  const auto lost = kLines - std::ranges::count(kept, '\n');
  const std::string rest = takeText();
  EXPECT_TRUE(rest.starts_with("inputbus: standard error lost " + std::to_string(lost) + " lines\n")) << rest;
  EXPECT_TRUE(rest.ends_with("again\n"));
}

}  // namespace
}  // namespace inputbus::test
