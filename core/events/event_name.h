#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace inputbus {
namespace detail {

// Lives until the process ends. Indices are dense, from 0.
struct InternedName {
  std::string text;
  std::size_t index = 0;
};

}  // namespace detail

// A custom event's name, looked up once. Posting or dispatching by it copies and hashes no text.
//
// Safe on any thread. Making one takes a lock, and the text is kept until the process ends: use it for the
// names in your program, and plain strings for names that come from outside.
class EventName {
 public:
  explicit EventName(std::string_view text);

  const std::string& str() const { return _interned->text; }
  operator const std::string&() const { return str(); }  // NOLINT(google-explicit-constructor)

  bool operator==(const EventName&) const = default;
  bool operator==(std::string_view text) const { return str() == text; }

 private:
  friend class NameRef;
  const detail::InternedName* _interned;
};

// A parameter that takes a string or an EventName. It borrows the string for the call.
class NameRef {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  NameRef(const EventName& name) : _interned(name._interned) {}
  NameRef(const std::string& text) : _text(text) {}
  NameRef(std::string_view text) : _text(text) {}
  NameRef(const char* text) : _text(text) {}
  // NOLINTEND(google-explicit-constructor)
  explicit NameRef(const detail::InternedName* interned) : _interned(interned) {}

  std::string_view text() const { return _interned != nullptr ? _interned->text : _text; }

  // Null if the name was given as a string.
  const detail::InternedName* interned() const { return _interned; }

 private:
  const detail::InternedName* _interned = nullptr;
  std::string_view _text;
};

}  // namespace inputbus
