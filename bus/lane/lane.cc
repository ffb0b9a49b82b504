#include "inputbus/bus/lane/lane.h"

#include <algorithm>
#include <new>
#include <thread>

#include "bus/lane/hub.h"
#include "bus/lane/input_writer.h"

namespace inputbus::detail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

static_assert(Message::kTicketShift == Gate::kTicketShift);

// A lane of up to this many places has all its blocks from the start, and never allocates for a message.
constexpr std::size_t kMostPlacesReserved = 65536;

// How many posts may pass before the slow path looks at the gate and the latency switch again.
constexpr std::uint64_t kLongestStride = 1024;

constexpr auto kLongestYielding = 100us;

// One block is part-drained and one part-filled, so a full lane spans one more than its places need.
std::size_t reservedPlaces(std::size_t capacity) {
  return std::min(capacity, kMostPlacesReserved) + Lane::kBatchSize + Lane::kBatchSize / 4;
}

}  // namespace

Lane::Lane(std::shared_ptr<Hub> hub, Device device, ProducerOptions options)
    : _hub(std::move(hub)),
      _gate(_hub->gate),
      _device(std::move(device)),
      _options(std::move(options)),
      _queue(reservedPlaces(_options.capacity)),
      _token(_queue),
      _arena(_options.capacity, _counters.taken) {
  if (!_token.valid()) throw std::bad_alloc();
}

Lane::~Lane() { _hub->lanes.retire(*this); }

InputWriter& Lane::inputWriter() {
  if (!_inputWriter) _inputWriter = std::make_unique<InputWriter>(*this);
  return *_inputWriter;
}

PostResult Lane::postErased(NameRef name, PayloadRef payload) {
  if (payload.type == nullptr) return post(name, {});
  if (const PostResult room = findRoom({}); room != PostResult::Accepted) return refuse(room);
  return buildAndSend(Message(Message::Kind::Custom), &name, *payload.type, payload.type->moveTo,
                      payload.object);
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
  const Gate::State before = _gate.takeTickets(1);
  message.stamp |= before.shiftedTicket();
  return enqueue(message, before);
}

bool Lane::enqueue(const Message& message, Gate::State before) noexcept {
  const bool isQueued = !before.isClosed() && _queue.enqueue(_token, message);
  afterEnqueue(before, isQueued ? 0 : 1);
  return isQueued;
}

void Lane::afterEnqueue(Gate::State before, std::size_t unusedTickets) noexcept {
  if (unusedTickets > 0) {
    _gate.voidTickets(unusedTickets);
    _sendLimit = 0;  // The next post sees a closed gate before it takes a ticket, so a stop has an end.
  }
  if (before.isAsleep()) {
    const std::uint64_t sleep = _gate.sleepNumber();
    if (std::exchange(_lastSleepRung, sleep) != sleep) _hub->doorbell.ring();
  }
}

bool Lane::renewSendLimit() {
  const std::uint64_t sent = _counters.sent.peek();
  const std::uint64_t taken = _counters.taken.get();
  _counters.noteDepth(sent - taken);
  if (sent - taken >= _options.capacity || isBusClosed()) return false;
  // A probe between two moves would keep them from merging.
  const bool isSampling =
      _hub->isSamplingLatency.load(std::memory_order_relaxed) && !(_inputWriter && _hub->mergesMoves);
  _sendLimit = std::min(taken + _options.capacity, sent + (isSampling ? sampleLatency() : kLongestStride));
  return true;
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
  if (isBusClosed())
    return PostResult::Closed;  // Before the hub's lock, which the bus needs in order to die.
  const bool mayWait = _options.overflow == Overflow::Wait && !_hub->isDispatchThread();
  return mayWait ? waitForRoom(limit) : PostResult::Full;
}

// A consumer that is only a little slower frees half the lane sooner than this thread could sleep and wake.
bool Lane::yieldForRoom(Timestamp deadline) {
  const Timestamp end = std::min(deadline, Clock::now() + kLongestYielding);
  while (_counters.depth() > _options.capacity / 2) {
    if (Clock::now() >= end) return false;
    std::this_thread::yield();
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
