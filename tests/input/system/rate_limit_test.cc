#include "input/system/rate_limit.h"

#include <gtest/gtest.h>

#include <vector>

namespace inputbus::detail {
namespace {

using namespace std::chrono_literals;

TEST(RateLimit, AllowsSoManyLinesInAPeriodAndCountsTheRest) {
  RateLimit limit(2, 10s);
  std::vector<bool> answers;
  for (const auto time : {0s, 1s, 2s, 9s, 10s, 19s, 19s}) {
    answers.push_back(limit.allows(std::chrono::steady_clock::time_point(time)));
  }
  EXPECT_EQ(answers, (std::vector{true, true, false, false, true, true, false}));
  EXPECT_EQ(limit.takeLeftOut(), 3U);
  EXPECT_EQ(limit.takeLeftOut(), 0U);
}

TEST(RateLimit, RepeatsAreLoggedAtFirstAndThenAtPowersOfTheBase) {
  using Counts = std::vector<std::size_t>;
  const auto loggedUpTo = [](std::size_t last, std::size_t base) {
    Counts logged;
    for (std::size_t count = 1; count <= last; ++count) {
      if (isRepeatLogged(count, base)) logged.push_back(count);
    }
    return logged;
  };
  EXPECT_EQ(loggedUpTo(2000, 10), (Counts{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 100, 1000}));
  EXPECT_EQ(loggedUpTo(20, 2), (Counts{1, 2, 4, 8, 16}));
}

}  // namespace
}  // namespace inputbus::detail
