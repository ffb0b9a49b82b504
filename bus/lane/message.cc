#include "inputbus/bus/lane/message.h"

#include "inputbus/bus/lane/arena.h"
#include "inputbus/input/raw_input.h"

namespace inputbus::detail {

void destroyContents(Message& message) noexcept {
  if (message.has(Message::kPayloadIsAway)) {
    const PayloadRef payload = message.payload();
    payload.type->destroy(payload.object);
    Arena::release(payload.object, payload.type->size, payload.type->alignment);
  }
  if (message.has(Message::kNameIsText)) {
    const auto* name = message.getHead<const StoredName*>();
    Arena::release(name, sizeof(StoredName) + name->size, alignof(StoredName));
  }
  if (message.kind() == Message::Kind::Input) {
    const auto input = message.getBody<RawInput>();
    if (const auto* frame = std::get_if<RawTouchFrame>(&input)) {
      Arena::release(frame->touches.data(), frame->touches.size_bytes(), alignof(RawTouch));
    }
  }
}

}  // namespace inputbus::detail
