#include "inputbus/bus/producer.h"

#include "bus/overflow/input_writer.h"

namespace inputbus {

Producer& Producer::operator=(Producer&& other) noexcept {
  const Producer previous(std::exchange(_lane, std::move(other._lane)));
  return *this;
}

Producer::~Producer() {
  if (!_lane) return;
  if (_lane->rawInputState()) detail::InputWriter::of(*_lane).endScanIfPaused();
  _lane->close();
}

PostResult Producer::post(const RawInput& input, Timestamp time, WaitLimit limit) {
  return _lane ? detail::InputWriter::of(*_lane).post(input, time, limit) : PostResult::Closed;
}

void Producer::notifyWhenRoom(std::function<void()> callback) {
  if (_lane) {
    _lane->notifyWhenRoom(std::move(callback));
  } else if (callback) {
    callback();
  }
}

void Producer::cancelInput(CancelReason reason) {
  if (_lane) detail::InputWriter::of(*_lane).cancel(reason);
}

Stats Producer::getStats() const { return _lane ? _lane->counters.snapshot() : Stats{}; }

}  // namespace inputbus
