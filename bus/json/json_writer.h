#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <type_traits>

namespace inputbus {

// Appends JSON to a string, on one line and in ASCII, without building a tree first. It places the commas;
// the caller matches each begin with an end. Use it from one thread at a time.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : _out(out) {}

  JsonWriter& beginObject() { return open('{'); }
  JsonWriter& endObject() { return close('}'); }
  JsonWriter& beginArray() { return open('['); }
  JsonWriter& endArray() { return close(']'); }

  // A member's name. It is written as it is, so it must be one of the program's own words.
  [[gnu::always_inline]] JsonWriter& key(std::string_view name) {
    quote(name, "\":");
    _needsComma = false;
    return *this;
  }

  // A member's name that is the user's.
  JsonWriter& anyKey(std::string_view name) {
    string(name);
    _out += ':';
    _needsComma = false;
    return *this;
  }

  // A string that is one of the program's own words, and so needs no escaping.
  [[gnu::always_inline]] JsonWriter& word(std::string_view text) {
    quote(text, "\"");
    _needsComma = true;
    return *this;
  }

  // Whether a string holds this character as it is.
  static bool isPlain(char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  }

  // Any bytes. What is not UTF-8 becomes U+FFFD.
  JsonWriter& string(std::string_view text);

  // The shortest form that reads back as the same Number. JSON has no infinity or NaN, so those are null.
  template <class Number>
  JsonWriter& number(Number value) {
    if constexpr (std::is_floating_point_v<Number>) {
      if (!std::isfinite(value)) return raw("null");
      if (value == 0) return raw("0");
    }
    return digits(value);
  }

  // A number that is the user's own, and so keeps its kind and sign: 10.0 and -0.0 do not become integers.
  template <class Number>
  JsonWriter& exactNumber(Number value) {
    if constexpr (std::is_floating_point_v<Number>) {
      if (!std::isfinite(value)) return raw("null");
      const std::size_t start = _out.size();
      digits(value);
      if (_out.find_first_of(".e", start) == std::string::npos) _out += ".0";
      return *this;
    } else {
      return digits(value);
    }
  }

  // As number() writes so many millionths, at less cost.
  JsonWriter& millionths(std::int64_t count);

  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  JsonWriter& tree(const nlohmann::json& value);

  // A value that is JSON already.
  JsonWriter& raw(std::string_view json) {
    if (_needsComma) _out += ',';
    _out += json;
    _needsComma = true;
    return *this;
  }

 private:
  // Put together on the stack, since each append to a string costs a call.
  [[gnu::always_inline]] void quote(std::string_view text, std::string_view closing) {
    std::array<char, 64> piece;
    if (text.size() > piece.size() - 2 - closing.size()) return quoteLong(text, closing);
    piece[0] = ',';
    piece[1] = '"';
    std::size_t size = 2 + text.copy(&piece[2], text.size());
    size += closing.copy(&piece[size], closing.size());
    const std::size_t start = _needsComma ? 0 : 1;
    _out.append(&piece[start], size - start);
  }
  void quoteLong(std::string_view text, std::string_view closing);

  template <class Number>
  JsonWriter& digits(Number value) {
    std::array<char, 48> text;
    return raw({text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr});
  }

  JsonWriter& open(char bracket) {
    if (_needsComma) _out += ',';
    _out += bracket;
    _needsComma = false;
    return *this;
  }

  JsonWriter& close(char bracket) {
    _out += bracket;
    _needsComma = true;
    return *this;
  }

  std::string& _out;
  bool _needsComma = false;
};

}  // namespace inputbus
