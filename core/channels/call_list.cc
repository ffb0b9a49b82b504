#include "core/channels/call_list.h"

namespace inputbus::detail {

void CallList::pack(std::span<Registration* const> order) {
  _registrations.assign(order.begin(), order.end());
  _calls.assign(order.size() + 1, {.word = kEnd});

  PackedCall* call = _calls.data();
  for (Registration* registration : order) {
    CustomCallback& callback = callbackOf(registration->as<EventListenerCustom>());
    call->run = callback.getCall();
    registration->call = call++;
    registration->set(Registration::kBoxed, callback.isBoxed());
    registration->set(Registration::kOnNode, registration->node != nullptr);
  }
  _isFresh = true;
}

}  // namespace inputbus::detail
