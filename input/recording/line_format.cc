#include "input/recording/line_format.h"

#include "inputbus/core/base/printable.h"

namespace inputbus::recording {

void LineFormat::read(RecordingInput& input, const std::string& name) {
  std::optional<std::string_view> line;
  std::string storage;
  while (!_handler.isDone() && (line = input.readLine())) {
    Fields fields(withPlainSpaces(*line, storage));
    const bool interrupted = fields.skip("^C");  // The recorder may print a little more after it.
    if (fields.rest().empty()) continue;
    try {
      if (fields.skip("#")) {
        readComment(fields.rest());
      } else if (!readLine(fields.rest()) && !interrupted && !isPasteResidue(fields.rest())) {
        throw BadLine(detail::quoteStart(fields.rest()) + " is not a line of " + name);
      }
    } catch (const MissingDescription& fault) {
      throw errorAtLine(input, fault.what());
    } catch (const BadLine& fault) {
      if (!input.isLineUnfinished()) throw errorAtLine(input, fault.what());
      _handler.noteCut();
    }
  }
  finish();
}

}  // namespace inputbus::recording
