#include "core/routing/call_list.h"

#include <utility>

namespace inputbus::detail {
namespace {

CustomCallback& callbackOf(const Registration& registration) {
  return Access::callback(registration.as<EventListenerCustom>());
}

}  // namespace

void CallList::pack(std::span<Registration* const> order) {
  for (Registration* registration : order) unpack(*registration);
  _calls.assign(order.size() + 1, {.word = kEnd});
  _registrations.assign(order.begin(), order.end());

  PackedCall* call = _calls.data();
  for (Registration* registration : order) {
    const CustomCallback& callback = callbackOf(*registration);
    call->inlined = callback.inlined;
    if (!callback.inlined) call->inlined.emplace(Boxed{&callback.boxed});
    registration->call = call++;
    registration->set(Registration::kBoxed, !callback.inlined);
    registration->set(Registration::kOnNode, registration->node != nullptr);
  }
  _isFresh = true;
}

void CallList::unpack(Registration& registration) {
  const PackedCall* call = std::exchange(registration.call, nullptr);
  if (call != nullptr && !registration.has(Registration::kBoxed))
    callbackOf(registration).inlined = call->inlined;
}

void CallList::run(const Registration& registration, EventCustom& event) {
  if (registration.call != nullptr) return registration.call->inlined(&event);
  CustomCallback& callback = callbackOf(registration);
  callback.inlined ? callback.inlined(&event) : callback.boxed(&event);
}

}  // namespace inputbus::detail
