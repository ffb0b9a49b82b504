#include "bus/cli/bridge/ledger.h"

#include <algorithm>

#include "inputbus/core/base/printable.h"

namespace inputbus::bridge {

bool Ledger::takeEvent(const std::string& topic, Serial serial) {
  Stream* stream = find(topic, serial.run);
  if (stream == nullptr) return true;
  if (serial.number <= stream->heard) return false;
  accountFor(topic, *stream, serial.number - 1);
  stream->heard = serial.number;
  stream->accounted = std::max(stream->accounted, serial.number);
  return true;
}

void Ledger::takeTotal(const std::string& topic, Serial serial) {
  if (Stream* stream = find(topic, serial.run)) accountFor(topic, *stream, serial.number);
}

Ledger::Positions Ledger::positions() const {
  Positions positions;
  for (const auto& [topic, streams] : _topics) {
    for (const Stream& stream : streams) positions.emplace(topic, Serial{stream.run, stream.accounted});
  }
  return positions;
}

void Ledger::resume(const Positions& positions, bool isComplete) {
  for (const auto& [topic, serial] : positions) {
    Stream* stream = find(topic, serial.run);
    if (stream == nullptr) continue;
    const std::uint64_t skipped = std::exchange(stream->skipped, 0);
    miss(topic, skipped - std::min(skipped, serial.number));
    stream->heard = std::max(stream->heard, serial.number);
    stream->accounted = std::max(stream->accounted, serial.number);
  }
  if (!isComplete) return;
  for (auto& [topic, streams] : _topics) {
    for (Stream& stream : streams) miss(topic, std::exchange(stream.skipped, 0));
  }
  settle();
}

Ledger::Stream* Ledger::find(const std::string& topic, std::uint64_t run) {
  auto entry = _topics.find(topic);
  if (entry == _topics.end()) {
    if (isFull()) return nullptr;
    _bytes += topic.size() + sizeof(*entry) + kMaxRuns * sizeof(Stream);
    entry = _topics.try_emplace(topic).first;
  }
  std::vector<Stream>& streams = entry->second;
  if (const auto known = std::ranges::find(streams, run, &Stream::run); known != streams.end()) {
    std::rotate(known, known + 1, streams.end());
  } else {
    if (streams.size() == kMaxRuns) streams.erase(streams.begin());
    streams.push_back({.run = run});
  }
  return &streams.back();
}

void Ledger::accountFor(const std::string& topic, Stream& stream, std::uint64_t last) {
  if (last <= stream.accounted) return;
  const std::uint64_t absent = last - std::exchange(stream.accounted, last);
  if (_isSettled || stream.heard > 0) {
    miss(topic, absent);
  } else {
    stream.skipped += absent;
  }
}

void Ledger::miss(const std::string& topic, std::uint64_t count) {
  _losses.drop(Cause::Missed, "it was published at " + detail::quoteStart(topic) + " and never came", count);
}

}  // namespace inputbus::bridge
