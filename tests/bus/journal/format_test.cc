#include <gtest/gtest.h>
#include <fstream>

#include "tests/bus/journal/stage.h"

namespace inputbus::test {
namespace {

// Never change this file, or what the tests below expect of it: it stands for the journals that users keep.
std::string versionOne() { return readFile("tests/bus/journal/version1.jsonl"); }

std::string faultOf(const std::string& text) {
  try {
    Stage().replay(text);
  } catch (const RecordingError& error) {
    return error.what();
  }
  return "no fault";
}

std::string customLine(const std::string& data) {
  return R"({"type":"custom","name":"n","data":)" + data + "}";
}

std::string nestedArrays(std::size_t levels) {
  return std::string(levels, '[') + "0" + std::string(levels, ']');
}

TEST(Format, VersionOnePlaysAsItAlwaysHas) {
  Stage stage;
  stage.director.setDesignResolutionSize(400, 300, ResolutionPolicy::SHOW_ALL);
  stage.addButton("buy", 100);
  stage.dispatcher.addCustomEventListener("pressed", [](EventCustom* event) { event->stopPropagation(); });
  EXPECT_EQ(stage.check(versionOne()), "25 match");
  std::string heard;
  for (const std::string& line : stage.heard) heard += line + '\n';
  EXPECT_EQ(heard, readFile("tests/bus/journal/version1.heard.txt"));
  EXPECT_EQ(
      stage.warnings,
      (Lines{"j: skipped 2 masked key events (1 press); record with --show-keys to play letters and digits",
             "j: played 1 custom event without the payload, which was opaque",
             "j: the recording was paused in 1 place", "j: the recording lost events in 1 place"}));
}

TEST(Format, AJournalCutAtAnyBytePlaysToItsLastWholeLine) {
  const std::string text = versionOne();
  Stage stage;
  std::size_t playedByWholeLines = 0;
  for (std::size_t size = 0; size < text.size(); ++size) {
    const JournalPlayResult result = stage.replay(text.substr(0, size));
    const bool isWhole = size > 0 && (text[size] == '\n' || text[size - 1] == '\n');
    if (isWhole) playedByWholeLines = result.played;
    ASSERT_EQ(result.isCut, !isWhole) << size;
    ASSERT_EQ(result.played, playedByWholeLines) << size;
    ASSERT_TRUE(stage.bus.getHeldKeys().empty() && stage.dispatcher.dump().touches.empty()) << size;
  }
  EXPECT_EQ(playedByWholeLines, 25);
}

// The same holds for this file.
TEST(Format, VersionTwoPlaysAsItAlwaysHas) {
  Stage stage;
  Lines heard;
  stage.addButton("buy", 100)->onTouchEnded = [&](Touch*, Event*) {
    stage.dispatcher.dispatchCustomEvent("price", 199L);
    stage.bus.post("charge", 1.99F);
  };
  const Subscription till =
      stage.dispatcher.subscribe<float>("charge", [&](float) { heard.push_back("charge"); });
  till.getListener()->setName("till");
  stage.dispatcher
      .addCustomEventListener("caf\xe9",
                              [&](EventCustom* event) { heard.push_back(*event->getPayload<std::string>()); })
      ->setName("menu");
  EXPECT_EQ(stage.check(readFile("tests/bus/journal/version2.jsonl")), "7 match");
  EXPECT_EQ(heard, (Lines{"cr\xe8me", "charge"}));
  EXPECT_EQ(countOf(stage.heard.at(stage.heard.size() - 4), R"("text":"Z","modifiers":["shift"])"), 1);
  EXPECT_EQ(
      stage.warnings,
      (Lines{"j: skipped 1 masked key event (1 press); record with --show-keys to play letters and digits",
             "j: skipped 1 custom event whose payload was opaque, starting with \"custom image\"",
             "j: private input is left out in 1 place"}));
}

TEST(Format, APowerCutAtAnyByteLosesNoWholeLineOfThisJournalOrTheNext) {
  const std::string text = versionOne();
  const std::string next = kHeader + customLine("1") + '\n';
  Stage stage;
  for (std::size_t size = 0; size < text.size(); size += size < 400 ? 1 : 37) {
    const std::string cut = text.substr(0, size);
    const std::size_t played = stage.replay(cut).played;
    const std::string zeros(size % 5000 + 1, '\0');
    ASSERT_EQ(stage.replay(cut + zeros).played, played) << size;
    for (const std::string& joint : {std::string(), std::string("\n"), zeros})
      ASSERT_EQ(stage.replay((cut + joint).append(next)).played, played + 1) << size;
  }
}

TEST(Format, ZerosOfAnyLengthAndInTheMiddleArePassedOver) {
  const std::string path = freshPath();
  const std::string line = customLine("1") + '\n';
  const std::string zeros(9 << 20, '\0');
  std::ofstream(path) << kHeader << line << line.substr(0, 9) << zeros << line.substr(20) << line << zeros;
  Stage stage;
  const JournalPlayResult result = playJournal(path, stage.bus);
  EXPECT_EQ(result.played, 2);
  EXPECT_TRUE(result.isCut);
}

TEST(Format, AnEditorsChangesMakeNoDifference) {
  std::string edited = "\xef\xbb\xbf\r\n";
  for (const char character : versionOne())
    edited += character == '\n' ? " \r\n\r\n  " : std::string(1, character);
  Stage clean;
  Stage other;
  clean.replay(versionOne());
  other.replay(edited);
  EXPECT_EQ(other.heard, clean.heard);
  EXPECT_EQ(other.warnings, clean.warnings);
}

TEST(Format, JournalsMayBeJoined) { EXPECT_EQ(Stage().replay(versionOne() + versionOne()).played, 50); }

TEST(Format, WhatALaterVersionAddsIsPassedOver) {
  const JournalPlayResult result = Stage().replay(kHeader + R"({"type":"gaze","x":1}
{"type":"device","phase":"connected","kinds":["pen","glove"],"battery":0.5}
{"type":"touch","phase":"began","touches":[{"id":0,"x":1,"y":2,"tilt":3}],"format":"new"}
{"type":"touch","phase":"cancelled","touches":[{"id":0,"x":1,"y":2}],"reason":"sleeve"}
)");
  EXPECT_EQ(result.played, 3);
  EXPECT_EQ(result.skipped, 1);
}

TEST(Format, ANewerVersionAndOtherJsonAreRefused) {
  EXPECT_EQ(faultOf(R"({"format":"inputbus-journal","version":3})"),
            "j:1: the journal has format version 3, and this inputbus reads up to 2; use a newer one");
  EXPECT_TRUE(faultOf(R"({"type":"custom","name":"n"})").starts_with("j:1: this is JSON but no journal"));
}

TEST(Format, AFaultNamesItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({"type":"custom")", "not valid JSON"},
      {"[1]", "must be a JSON object"},
      {"{}", "'type' is missing"},
      {R"({"type":1})", "'type' must be a string"},
      {R"({"type":"touch","phase":"start"})", "'phase' must be one of began, moved, ended, cancelled"},
      {R"({"type":"touch","phase":"began"})", "'touches' is missing"},
      {R"({"type":"touch","phase":"began","touches":[]})", "'touches' must hold at least one"},
      {R"({"type":"touch","phase":"ended","touches":[{"id":0}]})", "'x' is missing"},
      {R"({"type":"mouse","phase":"none"})", "'phase' must be one of down, up, move, scroll"},
      {R"({"type":"mouse","phase":"down","x":1,"y":1})", "'button' is missing"},
      {R"({"type":"acceleration","x":1,"y":1})", "'z' is missing"},
      {R"({"type":"touch","phase":"began","touches":[{"id":0.5}]})", "'id' must be a whole number"},
      {R"({"type":"touch","phase":"began","touches":[{"id":0,"x":1e99,"y":0}]})", "'x' must be within"},
      {R"({"type":"key","phase":"pressed","key":"KEY_WHAT"})", "'key' must be"},
      {R"({"type":"controller","phase":"down","code":-1})", "must be from 0 to 4095"},
      {R"({"type":"screen","frame":[0,1]})", "'frame' must be above 0"},
      {R"({"type":"custom","name":"n","route":[{}]})", "'listener' is missing"},
      {R"({"type":"custom","name":"n","data":)" + std::string(100000, '['), "not valid JSON"},
      {customLine(nestedArrays(100000)), "nested deeper than the limit of 1100"},
      {customLine("[123456789012345683968," + nestedArrays(100000) + "]"),
       "nested deeper than the limit of 1100"},
      {customLine("1e999"), "not valid JSON"},
      {customLine(R"(300,"as":"unsigned char")"), "'data' must be a value of type unsigned char"},
      {customLine(R"("1","as":"double")"), "'data' must be a value of type double"},
      {customLine(R"("plain","escaped":true)"), "'escaped' needs strings"},
      {R"({"type":"route"})", "'route' is missing"},
      {std::string(9 << 20, ' '), "longer than the limit"},
  };
  for (const auto& [line, cause] : cases) {
    const std::string fault = faultOf(std::string(kHeader).append(line).append("\n"));
    EXPECT_TRUE(fault.starts_with("j:2: ") && countOf(fault, cause) == 1) << fault;
  }
}

TEST(Format, ALineMayBeNestedUpToTheLimit) {
  EXPECT_EQ(faultOf(kHeader + customLine(nestedArrays(1099))), "no fault");
  EXPECT_EQ(faultOf(kHeader + customLine(nestedArrays(1100))),
            "j:2: the line is nested deeper than the limit of 1100 levels");
}

TEST(Format, WhatCameBeforeAFaultIsPlayedAndReleased) {
  Stage stage;
  EXPECT_THROW(stage.replay(kHeader + R"({"type":"key","phase":"pressed","key":"KEY_F1"})" + "\noops\n"),
               RecordingError);
  ASSERT_EQ(stage.heard.size(), 2);
  EXPECT_EQ(countOf(stage.heard[1], "released"), 1);
}

}  // namespace
}  // namespace inputbus::test
