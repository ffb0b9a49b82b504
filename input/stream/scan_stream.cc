#include "input/stream/scan_stream.h"

#include <algorithm>
#include <utility>

#include "input/scan_clock.h"
#include "inputbus/core/events/event_scan.h"

namespace inputbus {

Outcome ScanStream::apply(const RawKey& key, Timestamp time) {
  const bool isHeld = _speller.isHeld(key);
  if (key.pressed && isHeld) return Outcome::Merged;  // The kernel's repeat, which the scanner did not send.
  const Outcome before = hasPausedBy(time) ? finish(_lastTime + kScanPause) : Outcome::Merged;
  _lastTime = time;
  if (!key.pressed && !isHeld) return before == Outcome::Dispatched ? before : Outcome::Dropped;

  if (key.pressed) {
    _lastPress = key;
    if (_state == State::Idle) _state = State::Reading;
    _isPrivate |= _context.port.getSecrecy().isOn();
  }
  const Outcome own = add(_speller.spell(key), time);
  return before == Outcome::Dispatched ? before : own;
}

Outcome ScanStream::add(const std::optional<std::string>& text, Timestamp time) {
  if (text == "\r" || text == "\n" || text == "\t") return finish(time);
  if (_state == State::Damaged || (text && text->empty())) return Outcome::Merged;
  if (!text || _state == State::Paused || _code.size() + text->size() > RawScan::kMaxBytes) return fail(time);
  _state = State::Reading;
  _code += *text;
  return Outcome::Merged;
}

bool ScanStream::hasPausedBy(Timestamp time) const {
  return _state != State::Idle && !(_lastPress && _speller.isHeld(*_lastPress)) &&
         time >= _lastTime + kScanPause;
}

std::optional<Timestamp> ScanStream::findPauseEnd() const {
  const Timestamp end = _lastTime + kScanPause;
  return _state == State::Reading && hasPausedBy(end) ? std::optional(end) : std::nullopt;
}

Outcome ScanStream::pause(bool isEndOfRecording) {
  const std::optional<Timestamp> end = findPauseEnd();
  const Outcome outcome = end ? finish(isEndOfRecording ? _lastTime : *end) : Outcome::Merged;
  if (outcome == Outcome::Dispatched) _state = State::Paused;
  return outcome;
}

Outcome ScanStream::finish(Timestamp time) {
  if (_state == State::Damaged) _speller.unlock();
  const bool isCut = _speller.isInCharacter();
  if (isCut) _speller.endCharacter();
  std::string code = std::exchange(_code, {});
  const bool isCode = std::exchange(_state, State::Idle) == State::Reading && (isCut || !code.empty());
  if (isCode) send(isCut ? std::nullopt : std::optional(std::move(code)), time);
  _isPrivate = false;
  return isCode ? Outcome::Dispatched : Outcome::Merged;
}

Outcome ScanStream::fail(Timestamp time) {
  _state = State::Damaged;
  _code.clear();
  send(std::nullopt, time);
  return Outcome::Dispatched;
}

void ScanStream::lose(Timestamp time) {
  _speller.reset();
  const bool isKnown = _state == State::Damaged && !hasPausedBy(time);
  if (!isKnown) fail(time);
  prolongLoss(time);
}

void ScanStream::prolongLoss(Timestamp time) {
  _state = State::Damaged;
  _code.clear();
  _lastTime = std::max(_lastTime, time);
}

void ScanStream::cancel() {
  const bool isInCode =
      _state == State::Reading && (!_code.empty() || _speller.holdsKeys() || _speller.isInCharacter());
  _speller.reset();
  if (isInCode) fail(_lastTime);
}

void ScanStream::send(std::optional<std::string> code, Timestamp time) {
  detail::Secrecy& secrecy = _context.port.getSecrecy();
  const detail::Secrecy::Scope scope(secrecy, secrecy.isOn() || _isPrivate);
  EventScan event(std::move(code));
  _context.dispatch(event, _device, time);
}

}  // namespace inputbus
