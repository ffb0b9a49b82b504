#include "inputbus/core/base/printable.h"

#include <gtest/gtest.h>

namespace inputbus::detail {
namespace {

TEST(Printable, LeavesTextOfAnyScriptAsItIs) {
  constexpr std::string_view kText = "caf\xc3\xa9 \xe6\x97\xa5 \xf0\x9f\x91\x8d \"a\\b\"";
  EXPECT_EQ(printable(kText), kText);
}

TEST(Printable, EscapesWhatCouldSteerATerminalOrHideInALine) {
  EXPECT_EQ(printable(std::string_view("a\n\x1b[2J\x7f\0", 8)), "a\\x0a\\x1b[2J\\x7f\\x00");
  EXPECT_EQ(printable("\xc2\x9b"), "\\x9b");
  EXPECT_EQ(printable("\xef\xbb\xbf\xe2\x80\xa8"), "\\ufeff\\u2028");
}

TEST(Printable, EscapesEachByteThatIsNotUtf8) {
  EXPECT_EQ(printable("x\xffy\xc0\x80z\xe6\x97"), "x\\xffy\\xc0\\x80z\\xe6\\x97");
  EXPECT_EQ(printable("\xe6x"), "\\xe6x");
}

TEST(Quote, CannotBeEndedByItsText) { EXPECT_EQ(quote("a\" from \\\n"), R"("a\" from \\\x0a")"); }

TEST(Quote, CutsLongTextShort) {
  const std::string text(80, 'x');
  EXPECT_EQ(quoteStart(text), '"' + text + '"');
  EXPECT_EQ(quoteStart(text + 'y'), '"' + text + "...\"");
}

}  // namespace
}  // namespace inputbus::detail
