#include "bus/cli/stress/input_probe.h"

#include <algorithm>

#include "bus/cli/stress/order_check.h"
#include "inputbus/core/event_dispatcher.h"

namespace inputbus::stress {

InputProbe::InputProbe(EventDispatcher& dispatcher) {
  dispatcher.addCustomEventListener("probe", [this](EventCustom*) {
    _normalEventsWhenHeard = _normalEvents.load(std::memory_order_relaxed);
    _heard.fetch_add(1, std::memory_order_release);
    _heard.notify_one();
  });
}

void InputProbe::start(Bus& bus) {
  _thread = std::jthread([this, lane = bus.makeProducer("probe", {.priority = Priority::Input})](
                             const std::stop_token& stop) mutable { probe(std::move(lane), stop); });
}

void InputProbe::probe(Producer lane, const std::stop_token& stop) {
  do {
    if (lane.post("probe") != PostResult::Accepted) return;
    const std::uint64_t atPost = _normalEvents.fetch_add(0, std::memory_order_acq_rel);
    _heard.wait(_result.probes++, std::memory_order_acquire);
    const std::uint64_t ahead = _normalEventsWhenHeard - std::min(_normalEventsWhenHeard, atPost);
    _result.total += ahead;
    _result.most = std::max(_result.most, ahead);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  } while (!stop.stop_requested());
}

void InputProbe::stop() { _thread = {}; }

void InputProbe::addTo(Report& report) const {
  report.aheadOfInput = _result;
  checkOvertaking(_result, report.violations);
}

}  // namespace inputbus::stress
