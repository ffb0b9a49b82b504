#pragma once

#include <memory>

#include "input/stream/stream_context.h"
#include "input/stream/typist.h"

namespace inputbus {

// One producer's share in a keyboard. Some keyboards send their modifiers and their letters on different
// nodes, so the parts of one physical device have one Typist.
class KeyboardPart {
 public:
  KeyboardPart(StreamContext& context, const Device& device, const ProducerOptions& options)
      : _context(context), _device(device), _options(options) {}
  KeyboardPart(const KeyboardPart&) = delete;
  KeyboardPart& operator=(const KeyboardPart&) = delete;
  ~KeyboardPart() { std::erase(_context.keyboardParts, this); }

  // The first call may load the layout, which takes some milliseconds. Null if the system has no layouts.
  Typist* typist();

  bool isShared() const { return _typist.use_count() > 1; }

  // Typist::type, with one warning if the system has no compose table. There must be a typist.
  Typist::Typed type(int scanCode);

  // Drops an accent that waits for its letter.
  void endSequence() {
    if (_typist) _typist->endSequence();
  }

 private:
  bool belongsWith(const KeyboardPart& other) const;

  StreamContext& _context;
  const Device& _device;
  const ProducerOptions& _options;
  std::shared_ptr<Typist> _typist;
  bool _isPrepared = false;
  bool _hasWarned = false;
};

}  // namespace inputbus
