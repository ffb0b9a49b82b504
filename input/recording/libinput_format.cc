#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>  // Or clang-tidy takes the Node that parser.h declares for ours.
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <exception>
#include <istream>
#include <streambuf>

#include "input/recording/formats.h"
#include "input/recording/libinput_document.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::recording {
namespace {

std::string sizeLimit(const std::string& what, std::size_t bytes) {
  return what + " is larger than the limit of " + std::to_string(bytes) + " bytes";
}

// Gives yaml-cpp the input one line at a time, so that it never waits for more than it needs.
class YamlLines final : public std::streambuf {
 public:
  YamlLines(RecordingInput& input, LibinputDocument& document) : _input(input), _document(document) {}

  // yaml-cpp holds a token for all that it has read ahead, so that is limited too.
  void noteProgress() { _readAhead = 0; }

  // The line of an event whose bracket has not been closed, or 0.
  std::size_t getOpenRow() const { return _openRow; }

  // A stream would swallow an exception, so a fault ends the input and waits here.
  std::exception_ptr getFault() const { return _fault; }

 private:
  int_type underflow() override {
    try {
      _atEnd = _atEnd || !readLine();
    } catch (const RecordingError&) {
      _fault = std::current_exception();
      _atEnd = true;
    }
    return _atEnd ? traits_type::eof() : traits_type::to_int_type(_line.front());
  }

  std::streamsize xsgetn(char* bytes, std::streamsize size) override {
    if (sgetc() == traits_type::eof()) return 0;
    return std::streambuf::xsgetn(bytes, std::min<std::streamsize>(size, egptr() - gptr()));
  }

  bool readLine() {
    const auto line = _input.readLine();
    if (!line) return false;
    const std::string_view text = withPlainSpaces(*line, _storage);
    Fields fields(text);
    const bool isComment = fields.skip("#");
    if (isComment) _document.addComment(fields.rest());
    _line = isComment || isPasteResidue(text) ? "" : text;
    if (!_line.empty()) inspect(fields.rest());
    _readAhead += _line.size();
    _size += line->size() + 1;
    if (_size > kMaxYamlSize) throw errorAtLine(_input, sizeLimit("the YAML", kMaxYamlSize));
    if (_readAhead > kMaxYamlValueSize)
      throw errorAtLine(_input, sizeLimit("a YAML value", kMaxYamlValueSize));
    _line += '\n';
    setg(_line.data(), _line.data(), _line.data() + _line.size());
    return true;
  }

  // Catches the faults that yaml-cpp would pass over, blame on a later line, or refuse while it still holds
  // the event before them.
  void inspect(std::string_view text) {
    if (_line.starts_with('\t'))
      throw errorAtLine(_input, "the line is indented with a tab, which YAML forbids");
    const bool isStray = _line.find_first_of(" -.]}") != 0 && _line.find(':') == std::string::npos;
    if (text.find_first_of("@`%") == 0 || (isStray && !_input.isLineUnfinished())) {
      throw errorAtLine(_input, detail::quoteStart(text) + " is not a line of libinput record's YAML");
    }
    const bool closes = text.find(']') != std::string_view::npos;
    if (text.starts_with("- [") && !closes && _openRow == 0) _openRow = _input.getLineNumber();
    if (!text.starts_with("- ") && closes) _openRow = 0;
  }

  RecordingInput& _input;
  LibinputDocument& _document;
  std::string _storage;
  std::string _line;
  std::size_t _openRow = 0;
  std::size_t _size = 0;
  std::size_t _readAhead = 0;
  bool _atEnd = false;
  std::exception_ptr _fault;
};

class YamlWalk final : public YAML::EventHandler {
 public:
  struct Done {};

  YamlWalk(YamlLines& lines, LibinputDocument& document, const RecordingHandler& handler)
      : _lines(lines), _document(document), _handler(handler) {}

  // Of the last node, from 0.
  int getLine() const { return _line; }

  void OnDocumentStart(const YAML::Mark& mark) override { reach(mark); }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    _line = std::max(_line, mark.line - 1);  // The mark is that of what follows the gap.
    _lines.noteProgress();
    _document.addNull();
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    reach(mark);
    throw BadLine("the YAML has an alias, which libinput record never writes");
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& value) override {
    reach(mark);
    _document.addScalar(value);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                       YAML::EmitterStyle::value /*style*/) override {
    reach(mark);
    _document.beginCollection(false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    reach(mark);
    _document.beginCollection(true);
  }
  void OnSequenceEnd() override { _document.endCollection(); }
  void OnMapEnd() override { _document.endCollection(); }

 private:
  void reach(const YAML::Mark& mark) {
    if (_handler.isDone()) throw Done();
    _line = mark.line;
    _lines.noteProgress();
  }

  YamlLines& _lines;
  LibinputDocument& _document;
  const RecordingHandler& _handler;
  int _line = 0;
};

struct Fault {
  std::size_t line;
  std::string cause;
};

std::optional<Fault> parse(YamlLines& lines, YamlWalk& walk, std::size_t firstLine) {
  try {
    std::istream stream(&lines);
    YAML::Parser parser(stream);
    parser.HandleNextDocument(walk);
    if (parser)
      return Fault{firstLine + walk.getLine() + 1, "the YAML goes on after the end of its document"};
  } catch (const YAML::Exception& error) {
    if (lines.getOpenRow() != 0) return Fault{lines.getOpenRow(), "the event has no closing bracket"};
    return Fault{firstLine + (error.mark.is_null() ? walk.getLine() : error.mark.line),
                 "the YAML is not well formed: " + detail::quoteStart(error.msg)};
  } catch (const BadLine& error) {
    return Fault{firstLine + walk.getLine(), error.what()};
  } catch (const YamlWalk::Done&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

bool isLibinputStart(std::string_view line) {
  Fields fields(line);
  if (fields.skip("- evdev:")) return true;
  const std::string_view key = fields.word(":");
  return fields.skip(":") &&
         (key == "version" || key == "ndevices" || key == "libinput" || key == "system" || key == "devices");
}

void readLibinput(RecordingInput& input, RecordingHandler& handler) {
  const std::size_t firstLine = input.getLineNumber();
  if (input.getSize() > kMaxYamlSize)
    throw RecordingError(input.getName(), 0, sizeLimit("the YAML", kMaxYamlSize));

  LibinputDocument document(handler, !input.getSize());
  YamlLines lines(input, document);
  YamlWalk walk(lines, document, handler);
  const std::optional<Fault> fault = parse(lines, walk, firstLine);
  try {
    document.deliver();
  } catch (const BadLine& error) {
    throw RecordingError(input.getName(), 0, error.what());
  }

  if (handler.isDone()) return;
  if (lines.getFault()) std::rethrow_exception(lines.getFault());
  if (fault) {
    const std::size_t line = std::min(fault->line, input.getLineNumber());
    const bool isCut = input.isLineUnfinished() && line == input.getLineNumber() && document.hasDevices();
    if (!isCut) throw RecordingError(input.getName(), line, fault->cause);
    handler.noteCut();
  }
  if (!document.hasDevices()) {
    throw RecordingError(input.getName(), firstLine,
                         "this is YAML, but not a recording by libinput record: it lists no `devices`");
  }
}

}  // namespace inputbus::recording
