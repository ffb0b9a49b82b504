#include "input/recording/reader.h"

#include <utility>

#include "input/recording/formats.h"
#include "input/recording/paste.h"

namespace inputbus::recording {
namespace {

void readFormat(Format format, RecordingInput& input, Mender& mender, EvemuPreamble preamble) {
  switch (format) {
    case Format::Evemu:
      return readEvemu(input, mender, std::move(preamble));
    case Format::Evtest:
      return readEvtest(input, mender);
    case Format::Getevent:
      return readGetevent(input, mender);
    case Format::Libinput:
      return readLibinput(input, mender);
  }
}

// Reads each recording of the input, and refuses an input that has none.
void readAll(RecordingInput& input, Mender& mender) {
  EvemuPreamble preamble;
  std::size_t firstLine = 0;  // That is no comment.
  bool hasComments = false;
  std::string storage;
  while (!mender.isDone()) {
    const auto line = input.peekLine();
    if (!line) break;
    Fields fields(unwrap(*line, storage));
    const std::string_view text = fields.rest();
    if (fields.skip("#")) {
      hasComments = true;
      preamble.comments.readComment(fields.rest());
    } else if (!text.empty()) {
      if (firstLine == 0) firstLine = input.getLineNumber();
      if (const auto found = findFormat(text)) {
        mender.removeDevices();
        readFormat(found->format, input, mender, std::exchange(preamble, {}));
        if (!mender.hasContent()) mender.noteStray({}, /*deservesWarning=*/false);
        continue;
      }
      if (const auto name = findEvemuName(text)) preamble.name = *name;
      mender.noteStray(text, /*deservesWarning=*/false);
    }
    input.readLine();
  }
  if (mender.hasContent() || input.getStopToken().stop_requested()) return;
  if (firstLine == 0) {
    throw RecordingError(input.getName(), 0, hasComments ? "is empty but for comments" : "is empty");
  }
  std::string cause = "this is not a recording by evemu, evtest, getevent or libinput record";
  if (mender.getStrayCount() > kMaxLinesBeforeStart) {
    cause += ": none starts within the limit of " + std::to_string(kMaxLinesBeforeStart) + " lines";
  }
  throw RecordingError(input.getName(), firstLine, cause);
}

}  // namespace

void readRecording(RecordingInput& input, RecordingHandler& handler) {
  Mender mender(input, handler);
  try {
    try {
      readAll(input, mender);
    } catch (const RecordingError&) {
      mender.finish();
      throw;
    }
    mender.finish();
  } catch (const BadLine& fault) {
    throw errorAtLine(input, fault.what());
  }
}

}  // namespace inputbus::recording
