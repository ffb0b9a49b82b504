#pragma once

#include <algorithm>
#include <cstdint>

#include "bus/dispatch/lane_reader.h"
#include "inputbus/bus/lane/arena.h"
#include "inputbus/core/events/event_name.h"

namespace inputbus::detail {

inline NameRef nameOf(const Message& custom) {
  if (custom.has(Message::kNameIsText)) return custom.getHead<const StoredName*>()->text();
  return NameRef(custom.getHead<const InternedName*>());
}

// Tells whether any input lane holds an event, or is about to.
struct InputWatch {
  // For the input lanes themselves, which make way for nothing.
  static InputWatch never() {
    static constinit const Gate kIdle;
    return {kIdle, 0};
  }

  bool isWaiting() const { return gate.read().ticket() != finished; }

  const Gate& gate;
  std::uint64_t finished;  // Input tickets that have been dealt with.
};

// The messages of one kind that lie together at a lane's head with consecutive tickets. It ends early if
// input is waiting, and finishes each message that it leaves behind. Of plain custom events, it is a Run of
// core/routing/custom_router.h.
class MessageRun {
 public:
  MessageRun(LaneReader& reader, std::uint64_t ticketLimit, InputWatch input,
             Counter& finished) INPUTBUS_CONSUMER
      : _message(reader.head()),
        _last(_message +
              std::min<std::uint64_t>(reader.slotsLeftInBlock() - 1,
                                      ticketLimit - std::min(ticketLimit, _message->ticket() + 1))),
        _lane(reader.lane),
        _input(input),
        _finished(finished) {}

  Message* current() const { return _message; }

  NameRef getName() const { return nameOf(*_message); }
  PayloadRef getPayload() const { return _message->inlinePayload(); }
  bool hasNext() const {
    if (_message == _last || _input.isWaiting()) [[unlikely]]
      return false;
    return _message->isContinuedBy(LaneQueue::stampOf(_message[1]));
  }
  bool isNextNamedAlike() const { return _message[1].head == _message->head; }
  NameRef getNextName() const { return nameOf(_message[1]); }

  void advance() {
    assumeDispatchRole();  // The caller is in core, but only the consumer can make a run.
    LaneReader::freePlace(_lane);
    _finished.add();
    ++_message;
    readAhead(_message);
  }

 private:
  Message* _message;
  const Message* _last;
  Lane& _lane;
  InputWatch _input;
  Counter& _finished;
};

}  // namespace inputbus::detail
