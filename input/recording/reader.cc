#include "input/recording/reader.h"

#include "input/recording/formats.h"

namespace inputbus::recording {

void readRecording(RecordingInput& input, RecordingHandler& handler) {
  CapabilityListing comments;  // Those of evemu come before the first line that shows the format.
  std::size_t skipped = 0;
  std::size_t firstSkipped = 0;
  bool hasComments = false;
  std::string storage;
  while (const auto line = input.peekLine()) {
    Fields fields(withPlainSpaces(*line, storage));
    const std::string_view text = fields.rest();
    if (fields.skip("#")) {
      hasComments = true;
      comments.readComment(fields.rest());
    } else {
      if (isEvemuStart(text)) return readEvemu(input, handler, comments);
      if (isEvtestStart(text)) return readEvtest(input, handler);
      if (isGeteventStart(text)) return readGetevent(input, handler);
      if (isLibinputStart(text)) return readLibinput(input, handler);
      if (skipped++ == 0) firstSkipped = input.getLineNumber();
      if (skipped > kMaxLinesBeforeStart) break;
    }
    input.readLine();
  }
  if (handler.isDone()) return;
  if (skipped == 0) {
    throw RecordingError(input.getName(), 0, hasComments ? "is empty but for comments" : "is empty");
  }
  std::string cause = "this is not a recording by evemu, evtest, getevent or libinput record";
  if (skipped > kMaxLinesBeforeStart) {
    cause += ": none starts within the limit of " + std::to_string(kMaxLinesBeforeStart) + " lines";
  }
  throw RecordingError(input.getName(), firstSkipped, cause);
}

}  // namespace inputbus::recording
