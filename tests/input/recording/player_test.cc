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
  EXPECT_EQ(transcript.warnings, Lines{});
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
  for (const std::string& text :
       {kEvemuKeyboard + kEvemuPress + "E: 0.", kEvtestKeyboard + kEvtestPress, kGeteventPress, libinput}) {
    Pipe pipe;
    pipe.send(text);
    EXPECT_EQ(playOneEventAndStop([&](std::stop_token stop) { return RecordingInput(pipe.getPath(), stop); }),
              kPressed);
  }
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
  pipe.send("\xef\xbb\xbf\n" + kGeteventPress + "oops\n");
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
