#include "bus/service/plain_json.h"

#include <algorithm>

#include "bus/json/json_writer.h"

namespace inputbus::service {
namespace {

constexpr int kDeepestPlainNesting = 16;
constexpr std::ptrdiff_t kMostPlainDigits = 18;  // These always fit in 64 bits.

// Each function passes over what it names, or returns false.
class PlainScanner {
 public:
  explicit PlainScanner(std::string_view text) : _next(text.data()), _end(text.data() + text.size()) {}

  bool whole() { return container(1) && _next == _end; }

 private:
  bool letter(char wanted) {
    if (_next == _end || *_next != wanted) return false;
    ++_next;
    return true;
  }

  bool word(std::string_view wanted) {
    if (!std::string_view(_next, _end).starts_with(wanted)) return false;
    _next += wanted.size();
    return true;
  }

  bool string(std::string_view& text) {
    if (!letter('"')) return false;
    text = {_next, std::find_if_not(_next, _end, [](char next) { return JsonWriter::isPlain(next); })};
    _next += text.size();
    return letter('"');
  }

  bool integer() {
    if (letter('0')) return true;
    letter('-');
    const char* start = _next;
    _next = std::find_if(_next, _end, [](char digit) { return digit < '0' || digit > '9'; });
    return _next != start && *start != '0' && _next - start <= kMostPlainDigits;
  }

  bool value(int depth) {
    std::string_view text;
    switch (_next != _end ? *_next : ' ') {
      case '"':
        return string(text);
      case '[':
      case '{':
        return depth < kDeepestPlainNesting && container(depth + 1);
      case 't':
        return word("true");
      case 'f':
        return word("false");
      case 'n':
        return word("null");
      default:
        return integer();
    }
  }

  bool container(int depth) {
    if (letter('[')) return letter(']') || (items(depth) && letter(']'));
    return letter('{') && (letter('}') || (members(depth) && letter('}')));
  }

  bool items(int depth) {
    do {
      if (!value(depth)) return false;
    } while (letter(','));
    return true;
  }

  bool members(int depth) {
    std::string_view last;
    do {
      std::string_view name;
      if (!string(name) || name <= last || !letter(':') || !value(depth)) return false;
      last = name;
    } while (letter(','));
    return true;
  }

  const char* _next;
  const char* const _end;
};

}  // namespace

bool isPlainJson(std::string_view text) { return PlainScanner(text).whole(); }

}  // namespace inputbus::service
