#include "bus/cli/commands/option_values.h"

#include <gtest/gtest.h>

#include <CLI/Error.hpp>

namespace inputbus::cli {
namespace {

TEST(OptionValues, AMatrixMayHaveSpacesOrCommas) {
  const std::array<float, 6> expected = {-1, 0, 1, 0, 0.5, 1e-2F};
  EXPECT_EQ(parseCalibration("-1 0 1 0 0.5 1e-2"), expected);
  EXPECT_EQ(parseCalibration(" -1, 0,1,  0, .5, 0.01 "), expected);
  for (const char* text :
       {"", "1 0 0 0 1", "1 0 0 0 1 0 0", "1 0 0 0 1 nan", "1 0 0 0 1 1e99", "1 0 0 0 1 x"}) {
    EXPECT_THROW(parseCalibration(text), CLI::ValidationError) << text;
  }
}

TEST(OptionValues, OnlyUsableNumbersPass) {
  EXPECT_EQ(parseScreen("800X480"), Size(800, 480));
  for (const char* text : {"", "800", "800x", "x480", "0x480", "-8x4", "8x4x2", "99999999999x1"}) {
    EXPECT_THROW(parseScreen(text), CLI::ValidationError) << text;
  }
  EXPECT_EQ(parseSpeed("0.5"), 0.5);
  for (const char* text : {"", "0", "-1", "nan", "fast"}) {
    EXPECT_THROW(parseSpeed(text), CLI::ValidationError) << text;
  }
}

}  // namespace
}  // namespace inputbus::cli
