#include "input/recording/line_format.h"

#include "input/recording/paste.h"

namespace inputbus::recording {

void LineFormat::read() {
  std::optional<std::string_view> line;
  while (!_mender.isDone() && (line = _input.readLine())) {
    Fields fields(unwrap(*line, _storage));
    const bool isAfterInterrupt = fields.skip("^C");  // The recorder may print a little more after it.
    const std::string_view text = fields.rest();
    if (text.empty() || takeLine(text)) continue;
    if (startsAnotherFormat(text)) {
      _input.unreadLine();
      break;
    }
    skipLine(text, isAfterInterrupt);
  }
  if (_isAfterGap && hasEvents()) _mender.noteCut();
  finish();
}

bool LineFormat::takeLine(std::string_view line) {
  if (line.starts_with('#')) return false;
  try {
    const bool isTaken = readLine(line);
    _isAfterGap &= !isTaken;
    return isTaken;
  } catch (const PassedLimit& fault) {
    throw errorAtLine(_input, fault.what());
  } catch (const BadLine& fault) {
    mendLine(std::string(line), fault.what());
    return true;
  }
}

// Once there are events, one line of another format is only a stray one.
bool LineFormat::startsAnotherFormat(std::string_view line) const {
  const auto found = findFormat(line);
  if (!found || found->format == _format) return false;
  return found->sign == Sign::Header || (found->sign == Sign::Event && !hasEvents());
}

void LineFormat::skipLine(std::string_view line, bool isAfterInterrupt) {
  if (isGapMark(line)) return noteGap(_input.getLineNumber());
  if (Fields fields(line); fields.skip("#")) return readComment(fields.rest());
  const bool isExpected = readRemark(line) || isAfterInterrupt || isPasteResidue(line);
  const bool isCut = _input.isLineUnfinished() && !isPasteResidue(line) && hasEvents();
  if (isCut) _mender.noteCut();
  _mender.noteStray(line, !isExpected && !isCut);
}

void LineFormat::noteGap(std::size_t line) {
  _isAfterGap = true;
  readGap(line);
}

// For a line that starts as one of the format's, and goes wrong.
void LineFormat::mendLine(std::string line, const std::string& cause) {
  const std::size_t number = _input.getLineNumber();
  if (_input.isLineUnfinished()) return _mender.noteCut();
  if (isBrokenOff(line)) return noteGap(number);
  if (!_mender.hasContent()) return _mender.noteStray(line, /*deservesWarning=*/true);
  try {
    // A mail program may have wrapped it.
    if (const auto next = _input.readLine()) {
      const std::string_view rest = Fields(unwrap(*next, _storage)).rest();
      if (!findFormat(rest) && readLine(line.append(" ").append(rest))) return;
    }
  } catch (const PassedLimit& fault) {
    throw errorAtLine(_input, fault.what());
  } catch (const BadLine&) {
    throw RecordingError(_input.getName(), number, cause);
  }
  throw RecordingError(_input.getName(), number, cause);
}

}  // namespace inputbus::recording
