#include "inputbus/bus/lane/lane.h"

#include <algorithm>
#include <new>
#include <stdexcept>
#include <string>
#include <thread>

#include "bus/lane/hub.h"
#include "bus/lane/input_writer.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::detail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

static_assert(Message::kTicketShift == Gate::kTicketShift);

// A lane of up to this many places reserves them all, and from then on allocates nothing for a message.
constexpr std::size_t kMostPlacesReserved = 65536;

// It does so after this many posts. Until then it has one block, so that many quiet producers cost little.
constexpr std::uint64_t kPostsWhileSmall = 32;

// How many posts may pass before the slow path looks at the gate and the latency switch again.
constexpr std::uint64_t kLongestStride = 1024;

constexpr auto kLongestYielding = 100us;

// Each look at the count of taken messages takes its cache line from the consumer.
constexpr auto kTimeBetweenLooks = 4us;

}  // namespace

Lane::Lane(std::shared_ptr<Hub> hub, Device device, ProducerOptions options)
    : _hub(std::move(hub)),
      _priority(options.getPriority()),
      _gate(_hub->gates[_priority]),
      _device(std::move(device)),
      _options(std::move(options)),
      _queue(_options.capacity),
      _arena(_counters.taken) {}

Lane::~Lane() { _hub->lanes.retire(*this); }

InputWriter& Lane::makeInputWriter() { return *(_inputWriter = std::make_unique<InputWriter>(*this)); }

PostResult Lane::refuse(PostResult result) {
  _counters.refused.add();
  if (result == PostResult::Closed) {
    _hub->closeGates();
  } else if (_options.overflow == Overflow::Wait && Hub::isAnyDispatchThread()) {
    throwAtTheLimit();
  }
  return result;
}

void Lane::throwAtTheLimit() const {
  throw std::length_error(
      "Producer \"" + printable(_device.name) + "\" is " + std::to_string(ProducerOptions::kMaxPastCapacity) +
      " events past its capacity, which is the limit (ProducerOptions::kMaxPastCapacity). "
      "A dispatch thread cannot wait for room; is it posting in an endless loop?");
}

PostResult Lane::postAnyPayload(NameRef name, PayloadRef payload) {
  if (const PostResult room = findRoom({}); room != PostResult::Accepted) return refuse(room);
  Message message(Message::Kind::Custom);
  if (payload.type == nullptr) {
    message.setUserData(payload.object);
  } else if (payload.type->isPlain) {
    message.setInlinePayload(payload.type, PlainWords::at(payload.object));
  } else {
    return buildAndSend(message, &name, *payload.type, payload.type->moveTo, payload.object);
  }
  setName(message, name);
  return send(message);
}

PostResult Lane::buildAndSend(Message message, const NameRef* name, const PayloadType& type,
                              Construct construct, void* source) {
  if (isBusClosed()) return refuse(PostResult::Closed);  // Spares the caller's argument.
  void* storage = allocate(type.size, type.alignment);
  try {
    if (name != nullptr) setName(message, *name);
    construct(storage, source);
  } catch (...) {
    Arena::release(storage, type.size, type.alignment);
    destroyContents(message);
    throw;
  }
  message.setAwayPayload({&type, storage});
  return send(message);
}

PostResult Lane::sendSlowly(Message message, Gate::State before) {
  if (enqueue(message, before)) {
    _counters.sent.add();
    return PostResult::Accepted;
  }
  destroyContents(message);
  if (!before.isClosed()) throw std::bad_alloc();
  return refuse(PostResult::Closed);
}

bool Lane::sendControl(Message message) noexcept {
  if (isBusClosed()) return false;
  const Gate::State before = _gate.takeTicket();
  message.stamp |= before.shiftedTicket();
  return enqueue(message, before);
}

bool Lane::enqueue(const Message& message, Gate::State before) noexcept {
  const bool isQueued = !before.isClosed() && _queue.findSlot();
  if (isQueued) {
    _queue.push(message);
  } else {
    _gate.voidTicket();
    _sendLimit = 0;  // The next post sees a closed gate before it takes a ticket, so a stop has an end.
  }
  if (before.isAsleep()) wakeConsumer(_gate, _lastSleepRung);
  return isQueued;
}

void Lane::wakeConsumer(const Gate& gate, std::uint64_t& lastSleepRung) noexcept {
  const std::uint64_t sleep = gate.sleepNumber();
  if (std::exchange(lastSleepRung, sleep) != sleep) _hub->doorbell.ring();
}

bool Lane::renewSendLimit() {
  const std::uint64_t sent = _counters.sent.peek();
  const std::uint64_t taken = _counters.taken.get();
  _counters.noteDepth(sent - taken);
  if (isBusClosed()) return false;
  fitMemory(sent, sent - taken);
  if (sent - taken >= _options.capacity) {
    // A dozing consumer has set the input lanes' bit alone. If this misses it, the doze ends by itself.
    if (_hub->gates.input.read().isAsleep() && !_gate.read().isAsleep())
      wakeConsumer(_hub->gates.input, _lastDozeEnded);
    return false;
  }
  // A probe between two moves would keep them from merging.
  const bool isSampling =
      _hub->isSamplingLatency.load(std::memory_order_relaxed) && !(_inputWriter && _hub->mergesMoves);
  _sendLimit = std::min(taken + _options.capacity, sent + (isSampling ? sampleLatency() : kLongestStride));
  if (_memory == Memory::Small) _sendLimit = std::min(_sendLimit, kPostsWhileSmall);
  return true;
}

void Lane::fitMemory(std::uint64_t sent, std::uint64_t depth) {
  if (depth > _options.capacity + kMostPlacesReserved) _memory = Memory::Swollen;
  if (_memory == Memory::Reserved || (_memory == Memory::Small ? sent < kPostsWhileSmall : depth > 0)) return;
  if (_memory == Memory::Small) _queue.reserve(std::min(_options.capacity, kMostPlacesReserved));
  _arena.renew(_options.capacity);
  _memory = Memory::Reserved;
}

// Returns how many posts may pass before the next sample.
std::uint64_t Lane::sampleLatency() {
  const Timestamp now = Clock::now();
  if (now - _lastSample < 1ms) return _postsPerSample = std::min(_postsPerSample * 2, kLongestStride);
  Message probe(Message::Kind::Probe);
  probe.setHead(now);
  sendControl(probe);
  _postsPerSample = std::max<std::uint64_t>(_postsPerSample / ((now - _lastSample) / 1ms + 1), 1);
  _lastSample = now;
  return _postsPerSample;
}

PostResult Lane::whenFull(WaitLimit limit) {
  if (_options.overflow == Overflow::Wait) return waitOrGoPast(limit);
  return isBusClosed() ? PostResult::Closed : PostResult::Full;
}

PostResult Lane::waitOrGoPast(WaitLimit limit) {
  if (isBusClosed()) return PostResult::Closed;
  // Two buses whose dispatch threads waited for each other's room would both hang.
  if (!Hub::isAnyDispatchThread()) return waitForRoom(limit);
  const bool isWithinLimit = _counters.depth() < _options.capacity + ProducerOptions::kMaxPastCapacity;
  return isWithinLimit ? PostResult::Accepted : PostResult::Full;
}

// A consumer that is only a little slower frees half the lane sooner than this thread could sleep and wake.
bool Lane::yieldForRoom(Timestamp deadline) {
  const Timestamp end = std::min(deadline, Clock::now() + kLongestYielding);
  while (_counters.depth() > _options.capacity / 2) {
    const Timestamp nextLook = Clock::now() + kTimeBetweenLooks;
    if (nextLook >= end) return false;
    do {
      std::this_thread::yield();
    } while (Clock::now() < nextLook);
  }
  return hasRoom();
}

PostResult Lane::waitForRoom(WaitLimit limit) {
  const auto deadline = Clock::now() + limit.timeout();
  if (yieldForRoom(deadline)) return PostResult::Accepted;
  const std::stop_token stop = limit.stopToken();
  Signal& signal = _roomWatch.signal();
  const std::stop_callback wakeOnStop(stop, [&signal] { signal.raise(); });

  // At first it asks for half the lane, since a wake-up for every place would cost more than the events. If
  // that takes long the listeners are slow, and one place will do.
  const std::uint64_t onePlace = _counters.sent.peek() - _options.capacity + 1;
  for (bool isFirst = true;; isFirst = false) {
    const std::uint32_t version = signal.version();
    _roomWatch.request(isFirst ? onePlace + (_options.capacity - 1) / 2 : onePlace);
    const auto left = deadline - Clock::now();
    const bool isClosed = isBusClosed();
    const bool isRoom = hasRoom();
    if (isRoom || isClosed || stop.stop_requested() || left <= 0ns) {
      _roomWatch.endWait(onePlace);
      if (isRoom) return PostResult::Accepted;
      return isClosed ? PostResult::Closed : PostResult::Full;
    }
    signal.wait(version, isFirst ? std::min<std::chrono::nanoseconds>(left, 1ms) : left);
  }
}

void Lane::notifyWhenRoom(std::function<void()> callback) {
  _roomWatch.setCallback(std::move(callback));
  const std::uint64_t sent = _counters.sent.peek();
  _roomWatch.request(sent < _options.capacity ? 0 : sent - _options.capacity + 1);
  if (hasRoom() || isBusClosed()) _roomWatch.tell();
}

void Lane::close() noexcept {
  _roomWatch.setCallback(nullptr);
  sendControl(Message(Message::Kind::Close));
}

}  // namespace inputbus::detail
