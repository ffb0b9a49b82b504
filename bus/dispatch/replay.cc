#include "bus/dispatch/replay.h"

#include <new>

namespace inputbus::detail {

HeldPost::HeldPost(std::string_view name, PayloadRef payload, Cause cause)
    : name(name), payload(payload), cause(std::move(cause)) {
  this->cause.replay.reset();
  const PayloadType* type = payload.type;
  if (type == nullptr) return;
  const std::align_val_t alignment{type->alignment};
  const std::shared_ptr<void> storage(::operator new(type->size, alignment),
                                      [alignment](void* bytes) { ::operator delete(bytes, alignment); });
  type->moveTo(storage.get(), payload.object);
  owner.reset(storage.get(), [type, storage](void* object) { type->destroy(object); });
  this->payload.object = owner.get();
}

}  // namespace inputbus::detail
