#include "inputbus/input/recording/player.h"

#include <gtest/gtest.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <semaphore>
#include <thread>

#include "tests/input/recording/playback.h"

namespace inputbus::test {
namespace {

using std::chrono::hours;
using std::chrono::milliseconds;
using std::chrono::steady_clock;

const PlayOptions kAtOnce = {.speed = PlayOptions::kMaxSpeed};

std::string releaseAt(const std::string& time) {
  return "E: " + time + " 0001 0002 0\nE: " + time + " 0 0 0\n";
}

class Pipe {
 public:
  Pipe() { EXPECT_EQ(pipe(_ends.data()), 0); }
  ~Pipe() {
    for (const int end : _ends) close(end);
  }

  std::string getPath() const { return "/dev/fd/" + std::to_string(_ends[0]); }
  void send(const std::string& text) {
    ASSERT_EQ(write(_ends[1], text.data(), text.size()), std::ssize(text));
  }
  void finish() { close(std::exchange(_ends[1], -1)); }

 private:
  std::array<int, 2> _ends{};
};

// Plays until the first event has been posted, then stops the player from this thread.
Lines playOneEventAndStop(const std::function<RecordingInput(std::stop_token)>& open) {
  Transcript transcript;
  std::counting_semaphore<> posted(0);
  transcript.onPost = [&] {
    posted.release();
    return PostResult::Accepted;
  };
  std::jthread player([&](std::stop_token stop) {
    RecordingInput input = open(std::move(stop));
    playRecording(input, transcript);
  });
  posted.acquire();
  player.request_stop();
  player.join();
  EXPECT_EQ(countWith(transcript.warnings, "has no description"), std::ssize(transcript.warnings));
  EXPECT_EQ(transcript.openSinks, 0);
  return transcript.lines;
}

TEST(Player, NeverRunsAheadOfItsSpeed) {
  const Timestamp start = steady_clock::now();
  const Playback played(kEvemuKeyboard + kEvemuPress + releaseAt("10.0"), {.speed = 200});
  EXPECT_GE(steady_clock::now() - start, milliseconds(50));
  EXPECT_GE(played.times.at(0), start);
  EXPECT_EQ(played.times.at(1) - played.times.at(0), milliseconds(10000));
}

TEST(Player, TimestampsKeepTheirSpacingAndNeverGoBack) {
  const Playback played(kEvemuKeyboard + kEvemuPress + releaseAt("3600.0") + kEvemuPress + releaseAt("0.25"));
  ASSERT_EQ(played.times.size(), 4U);
  EXPECT_EQ(played.times[1] - played.times[0], hours(1));
  EXPECT_EQ(played.times[2], played.times[1]);
  EXPECT_EQ(played.times[3] - played.times[2], milliseconds(250));
}

TEST(Player, HugeJumpsInTimeDoNotOverflow) {
  const Playback played(kEvemuKeyboard + repeat(kEvemuPress + releaseAt("4294967295.0"), 9));
  EXPECT_EQ(played.times.size(), 18U);
  EXPECT_TRUE(std::ranges::is_sorted(played.times));
}

TEST(Player, RefusesASpeedThatIsNotPositive) {
  for (const double speed : {0.0, -1.0, std::nan("")}) {
    EXPECT_THROW(Playback(kGeteventPress, {.speed = speed}), std::invalid_argument);
  }
}

TEST(Player, PassesOnItsOptions) {
  Transcript transcript;
  Lines warnings;
  playRecording("samples/scanner.evemu", transcript,
                {.speed = PlayOptions::kMaxSpeed,
                 .treatAs = DeviceKind::Pen,
                 .input = {.layout = "de"},
                 .onWarning = [&](const std::string& message) { warnings.push_back(message); }});
  EXPECT_EQ(transcript.opened.at(0).options.input.layout, "de");
  EXPECT_EQ(warnings,
            Lines{"samples/scanner.evemu: the device \"Sample Barcode Scanner\" has no absolute X and "
                  "Y, so it cannot act as a pen"});
  EXPECT_EQ(transcript.warnings, Lines{});
}

TEST(Player, AStopEndsAPacingWait) {
  EXPECT_EQ(playOneEventAndStop([](std::stop_token stop) {
              return RecordingInput::fromText("f", kEvemuKeyboard + kEvemuPress + releaseAt("99999.0"), stop);
            }),
            kPressed);
}

TEST(Player, APipeIsPlayedAsItComesAndAStopEndsItsSilence) {
  const std::string nextFrame = "  - evdev:\n    - [0, 1, 1, 2, 0]\n";  // YAML shows a row's end only later.
  const std::string libinput = "ndevices: 1\n" + kLibinputKeyboard + kLibinputPress + nextFrame;
  for (const std::string& text : {kEvemuKeyboard + kEvemuPress + "E: 0.", kEvtestKeyboard + kEvtestPress,
                                  kGeteventPress, kEvtestPress, libinput}) {
    Pipe pipe;
    pipe.send(text);
    EXPECT_EQ(playOneEventAndStop([&](std::stop_token stop) { return RecordingInput(pipe.getPath(), stop); }),
              kPressed);
  }
}

// A keyboard whose key `code` goes down and up in turn, at these times.
std::string typeAt(int code, const std::vector<std::string>& times) {
  std::string text = "N: Keys\nB: 01 fc\n";
  int value = 0;
  for (const std::string& time : times) {
    value = 1 - value;
    text += "E: " + time + " 1 " + std::to_string(code) + " " + std::to_string(value) + "\n";
    text += "E: " + time + " 0 0 0\n";
  }
  return text;
}

// Each event, after its time in milliseconds.
Lines playTogether(const std::vector<std::string>& texts, double speed = PlayOptions::kMaxSpeed) {
  std::vector<RecordingInput> inputs;
  inputs.reserve(texts.size());
  for (const std::string& text : texts) inputs.push_back(RecordingInput::fromText("f", text));
  Transcript transcript;
  playRecordings(inputs, transcript, {.speed = speed});
  EXPECT_EQ(transcript.openSinks, 0);
  for (std::size_t index = 0; index < transcript.lines.size(); ++index) {
    const auto elapsed = (transcript.times.at(index) - transcript.times.front()) / milliseconds(1);
    transcript.lines[index].insert(0, std::to_string(elapsed) + " ");
  }
  return transcript.lines;
}

TEST(SeveralRecordings, OnOneClockKeepTheirOffsetsAtAnySpeed) {
  for (const double speed : {PlayOptions::kMaxSpeed, 200.0}) {
    for (const std::string base : {"171200000", "410", ""}) {
      EXPECT_EQ(
          playTogether({typeAt(2, {base + "2.0", base + "5.0"}), typeAt(3, {base + "1.5", base + "3.0"})},
                       speed),
          (Lines{"0 key 3 down", "500 key 2 down", "1500 key 3 up", "3500 key 2 up"}));
    }
  }
}

TEST(SeveralRecordings, OnDifferentClocksStartTogether) {
  EXPECT_EQ(playTogether({typeAt(2, {"1712000000.0", "1712000003.0"}), typeAt(3, {"0.0", "2.0"}),
                          typeAt(4, {"4100.0", "4101.0"})}),
            (Lines{"0 key 2 down", "0 key 3 down", "0 key 4 down", "1000 key 4 up", "2000 key 3 up",
                   "3000 key 2 up"}));
}

TEST(SeveralRecordings, ALongPauseBetweenThemIsLeftOut) {
  const std::string nextDay = typeAt(2, {"1712086400.0", "1712086402.0"});
  EXPECT_EQ(playTogether({nextDay, typeAt(3, {"1712086401.0"}), typeAt(4, {"1712000000.0", "1712000001.0"})}),
            (Lines{"0 key 4 down", "1000 key 4 up", "1000 key 2 down", "2000 key 3 down", "3000 key 2 up"}));
  // Not while another goes on.
  EXPECT_EQ(playTogether({nextDay, typeAt(4, {"1712000000.0", "1712086401.0"})}),
            (Lines{"0 key 4 down", "86400000 key 2 down", "86401000 key 4 up", "86402000 key 2 up"}));
}

TEST(SeveralRecordings, AFaultInOneIsThrownAfterTheOthersHavePlayed) {
  Transcript transcript;
  EXPECT_THROW(playRecordings({"/dev/null", "samples/demo.evemu"}, transcript, kAtOnce), RecordingError);
  EXPECT_EQ(transcript.lines, Playback(readSample("demo.evemu")).lines);
}

TEST(SeveralRecordings, ASilentPipeDoesNotHoldTheOthersForLong) {
  Pipe pipe;
  std::vector<RecordingInput> inputs;
  inputs.emplace_back(pipe.getPath());
  inputs.push_back(RecordingInput::fromText("f", kEvemuKeyboard + kEvemuPress));
  Transcript transcript;
  transcript.onPost = [&] {
    pipe.finish();
    return PostResult::Accepted;
  };
  EXPECT_THROW(playRecordings(inputs, transcript), RecordingError);  // The pipe turns out to be empty.
  EXPECT_EQ(transcript.lines, kPressed);
}

TEST(Player, EndsWhenItsSinkCloses) {
  Transcript transcript;
  transcript.onPost = [] { return PostResult::Closed; };
  playRecording("samples/demo.evemu", transcript, kAtOnce);
  EXPECT_EQ(transcript.lines.size(), 1U);
}

TEST(Player, MemoryDoesNotGrowWithALineFormat) {
  Pipe pipe;
  RecordingInput input(pipe.getPath());
  std::jthread writer([&] {
    pipe.send(kEvemuKeyboard);
    const std::string piece = repeat(kEvemuPress + releaseAt("0.0"), 100);
    for (int count = 0; count < 200; ++count) pipe.send(piece);
    pipe.finish();
  });
  Transcript transcript;
  std::size_t events = 0;
  std::size_t early = 0;
  std::size_t late = 0;
  transcript.onPost = [&] {
    transcript.lines.clear();
    transcript.times.clear();
    if (++events % 4000 == 0) (events == 4000 ? early : late) = mallinfo2().uordblks + mallinfo2().hblkhd;
    return PostResult::Accepted;
  };
  playRecording(input, transcript, kAtOnce);
  EXPECT_EQ(events, 40000U);
  EXPECT_LT(late, early + 200000);  // The file has 1.8 MB.
}

TEST(RecordingInput, APeekedLineIsStillPlayed) {
  Pipe pipe;
  pipe.send("\xef\xbb\xbf\n" + kGeteventPress + "[ 1.0] EV_KEY OOPS UP\n");
  RecordingInput input(pipe.getPath());
  pipe.finish();
  EXPECT_EQ(input.peekLine(), "[ 1.000000] EV_KEY KEY_1 DOWN");
  EXPECT_EQ(input.peekLine(), "[ 1.000000] EV_KEY KEY_1 DOWN");
  Transcript transcript;
  try {
    playRecording(input, transcript, kAtOnce);
    ADD_FAILURE();
  } catch (const RecordingError& error) {
    EXPECT_EQ(error.getLine(), 4U);
  }
  EXPECT_EQ(transcript.lines, kPressed);
}

TEST(RecordingInput, NamesAFileThatCannotBeRead) {
  const auto failure = [](const std::string& path) -> std::string {
    try {
      RecordingInput(path).readLine();
    } catch (const RecordingError& error) {
      return error.what();
    }
    return "none";
  };
  EXPECT_EQ(failure("nowhere"), "nowhere: cannot be opened: No such file or directory");
  EXPECT_EQ(failure("samples"), "samples: cannot be read: Is a directory");
  EXPECT_EQ(failure("/dev/zero"),
            "/dev/zero:1: has a NUL byte, so this is binary or UTF-16, and not UTF-8 text");
}

TEST(RecordingInput, AYamlFileThatIsTooLargeIsRefusedUnread) {
  const std::string path = ::testing::TempDir() + "large.yaml";
  std::ofstream(path) << kLibinputKeyboard;
  ASSERT_EQ(truncate(path.c_str(), (256 << 20) + 1), 0);
  Transcript transcript;
  try {
    playRecording(path, transcript, kAtOnce);
    ADD_FAILURE();
  } catch (const RecordingError& error) {
    EXPECT_EQ(error.what(), path + ": the YAML is larger than the limit of 268435456 bytes");
  }
}

}  // namespace
}  // namespace inputbus::test
