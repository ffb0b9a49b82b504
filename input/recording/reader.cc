#include "input/recording/reader.h"

#include "input/recording/evemu_format.h"
#include "input/recording/evtest_format.h"
#include "input/recording/fields.h"
#include "input/recording/getevent_format.h"
#include "input/recording/libinput_format.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::recording {
namespace {

void readLines(RecordingInput& input, RecordingHandler& handler, LineFormat& format, std::string_view name) {
  std::optional<std::string_view> line;
  std::string storage;
  while (!handler.isDone() && (line = input.readLine())) {
    Fields fields(withPlainSpaces(*line, storage));
    const bool interrupted = fields.skip("^C");  // The recorder may print a little more after it.
    if (fields.rest().empty()) continue;
    try {
      if (fields.skip("#")) {
        format.readComment(fields.rest());
      } else if (!format.readLine(fields.rest()) && !interrupted && !isPasteResidue(fields.rest())) {
        throw BadLine(detail::quote(fields.rest()) + " is not a line of " + std::string(name));
      }
    } catch (const MissingDescription& fault) {
      throw RecordingError(input.getName(), input.getLineNumber(), fault.what());
    } catch (const BadLine& fault) {
      if (!input.isLineUnfinished())
        throw RecordingError(input.getName(), input.getLineNumber(), fault.what());
      handler.noteCut();
    }
  }
  format.finish();
}

}  // namespace

void readRecording(RecordingInput& input, RecordingHandler& handler) {
  EvemuFormat evemu(handler);  // Its comments come before the first line that shows the format.
  std::size_t skipped = 0;
  std::size_t firstSkipped = 0;
  bool hasComments = false;
  std::string storage;
  while (const auto line = input.peekLine()) {
    Fields fields(withPlainSpaces(*line, storage));
    const std::string_view text = fields.rest();
    if (fields.skip("#")) {
      hasComments = true;
      evemu.readComment(fields.rest());
    } else if (EvemuFormat::isStart(text)) {
      return readLines(input, handler, evemu, "an evemu recording");
    } else if (EvtestFormat::isStart(text)) {
      EvtestFormat evtest(handler);
      return readLines(input, handler, evtest, "evtest's output");
    } else if (GeteventFormat::isStart(text)) {
      GeteventFormat getevent(handler);
      return readLines(input, handler, getevent, "getevent's output");
    } else if (isLibinputStart(text)) {
      return readLibinput(input, handler);
    } else {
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
