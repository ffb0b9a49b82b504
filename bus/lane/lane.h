#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "inputbus/bus/bulk_result.h"
#include "inputbus/bus/lane/arena.h"
#include "inputbus/bus/lane/gate.h"
#include "inputbus/bus/lane/lane_counters.h"
#include "inputbus/bus/lane/message.h"
#include "inputbus/bus/lane/queue.h"
#include "inputbus/bus/lane/room_watch.h"
#include "inputbus/bus/wait_limit.h"
#include "inputbus/core/event_name.h"
#include "inputbus/core/post_result.h"
#include "inputbus/input/producer_options.h"

namespace inputbus::detail {

struct Hub;
class InputWriter;

// One producer's bounded queue: a moodycamel sub-queue with one token.
//
// A post finds room, builds its message, takes a ticket and enqueues, in that order: no user code runs after
// the ticket. One thread at a time posts, and the dispatch thread takes. The fast path is here so that it is
// inlined.
class Lane {
 public:
  static constexpr std::size_t kBatchSize = 256;

  Lane(std::shared_ptr<Hub> hub, Device device, ProducerOptions options);
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane();

  // The producer's side.

  template <class T>
  [[gnu::always_inline]] PostResult post(NameRef name, T&& payload, WaitLimit limit) {
    using Stored = StoredPayload<T>;
    if (const PostResult room = findRoom(limit); room != PostResult::Accepted) return refuse(room);
    Message message(Message::Kind::Custom);
    if constexpr (Message::kFitsInline<Stored>) {
      message.setInlinePayload<Stored>(payload);
      setName(message, name);
      return send(message);
    } else {
      return sendAway(message, &name, std::forward<T>(payload));
    }
  }

  [[gnu::always_inline]] PostResult post(NameRef name, WaitLimit limit) {
    if (const PostResult room = findRoom(limit); room != PostResult::Accepted) return refuse(room);
    Message message(Message::Kind::Custom);
    setName(message, name);
    return send(message);
  }

  template <class T>
  BulkResult postBulk(NameRef name, std::span<const T> payloads, WaitLimit limit) {
    for (std::size_t done = 0; done < payloads.size(); ++done) {
      if constexpr (Message::kFitsInline<T> && std::is_same_v<T, StoredPayload<T>>) {
        if (name.interned() != nullptr) done += sendWhatFits(*name.interned(), payloads.subspan(done));
        if (done == payloads.size()) break;
      }
      // Whatever stopped the run, a single post deals with it.
      if (const PostResult result = post(name, payloads[done], limit); result != PostResult::Accepted) {
        return {done, result};
      }
    }
    return {payloads.size(), PostResult::Accepted};
  }

  // For a payload whose type is not known here. It is moved from only if there is room.
  PostResult postErased(NameRef name, PayloadRef payload);

  template <class Function>
  PostResult postTask(Function&& task, WaitLimit limit) {
    if (const PostResult room = findRoom(limit); room != PostResult::Accepted) return refuse(room);
    return sendTask(std::forward<Function>(task));
  }

  // A task that is never refused as full: it goes past the bound, or else waits whatever the lane's policy.
  template <class Function>
  PostResult postWork(Function&& work, bool pastTheBound) {
    if (!pastTheBound && !hasRoom()) waitForRoom({});
    return sendTask(std::forward<Function>(work));
  }

  // Whether a message fits now. False once the bus has closed.
  bool hasRoom() { return _counters.sent.peek() < _sendLimit || renewSendLimit(); }

  // Accepted if a message fits, after waiting as the lane's policy and `limit` allow.
  PostResult findRoom(WaitLimit limit) { return hasRoom() ? PostResult::Accepted : whenFull(limit); }

  PostResult refuse(PostResult result) {
    _counters.refused.add();
    return result;
  }

  // Storage that lives until the next message that takes a place has been dispatched.
  void* allocate(std::size_t size, std::size_t alignment) {
    return _arena.allocate(size, alignment, _counters.sent.peek() + 1);
  }

  // Sends a message that takes a place, without asking for room. If that fails, its contents are destroyed.
  PostResult send(const Message& message) {
    const auto& [first, second, third, fourth] = message.body;
    return sendWords(message.head, first, second, third, fourth, message.stamp);
  }

  // Sends a message that needs no room. False if the bus has closed or memory has run out.
  bool sendControl(Message message) noexcept;

  void notifyWhenRoom(std::function<void()> callback);

  // The lane's last message.
  void close() noexcept;

  InputWriter& inputWriter();

  // The consumer's side.

  // Returns how many messages it moved into the batch.
  std::size_t take(std::span<Message> batch);

  // Either side.

  bool isBusClosed() const { return _gate.read().isClosed(); }
  Hub& hub() const { return *_hub; }
  const Device& device() const { return _device; }
  const ProducerOptions& options() const { return _options; }
  LaneCounters& counters() { return _counters; }
  RoomWatch& roomWatch() { return _roomWatch; }

 private:
  struct QueueTraits : moodycamel::ConcurrentQueueDefaultTraits {
    // NOLINTBEGIN(readability-identifier-naming): moodycamel's names.
    static constexpr std::size_t BLOCK_SIZE = kBatchSize;
    static constexpr std::size_t INITIAL_IMPLICIT_PRODUCER_HASH_SIZE = 0;  // No posts without a token.
    // NOLINTEND(readability-identifier-naming)

    // The sub-queue's tail changes with every post, so it must share its cache lines with nothing else.
    static void* malloc(std::size_t size) {
      return std::aligned_alloc(kCacheLine, (size + kCacheLine - 1) / kCacheLine * kCacheLine);
    }
  };

  // Makes the messages of a bulk post as the queue asks for them.
  template <class T>
  struct BulkMessages {
    Message operator*() const noexcept {
      Message message(Message::Kind::Custom);
      message.stamp |= shiftedTicket;
      message.setHead(name);
      message.setInlinePayload(*payload);
      return message;
    }
    BulkMessages operator++(int) noexcept {
      return std::exchange(*this, {name, payload + 1, shiftedTicket + kStep});
    }
    BulkMessages& operator++() noexcept { return (*this)++, *this; }

    static constexpr std::uint64_t kStep = std::uint64_t{1} << Message::kTicketShift;
    const InternedName* name;
    const T* payload;
    std::uint64_t shiftedTicket;
  };

  // One read-modify-write takes all the tickets. Returns how many were sent.
  template <class T>
  std::size_t sendWhatFits(const InternedName& name, std::span<const T> payloads) {
    if (!hasRoom()) return 0;
    payloads = payloads.first(std::min<std::size_t>(payloads.size(), _sendLimit - _counters.sent.peek()));
    const Gate::State before = _gate.takeTickets(payloads.size());
    const BulkMessages<T> messages = {&name, payloads.data(), before.shiftedTicket()};
    const bool isQueued = !before.isClosed() && _queue.enqueue_bulk(_token, messages, payloads.size());
    if (isQueued) _counters.sent.add(payloads.size());
    afterEnqueue(before, isQueued ? 0 : payloads.size());
    return isQueued ? payloads.size() : 0;
  }

  // Builds a payload in the arena from `source`.
  using Construct = void (*)(void* storage, void* source);

  [[gnu::always_inline]] void setName(Message& message, NameRef name) {
    if (name.interned() != nullptr) {
      message.setHead(name.interned());
    } else {
      message.setHead(_arena.storeName(name.text(), _counters.sent.peek() + 1));
      message.stamp |= Message::kNameIsText;
    }
  }

  template <class T>
  PostResult sendAway(Message message, const NameRef* name, T&& payload) {
    using Stored = StoredPayload<T>;
    auto build = [&](void* storage) { ::new (storage) Stored(std::forward<T>(payload)); };
    const Construct construct = [](void* storage, void* source) {
      (*static_cast<decltype(build)*>(source))(storage);
    };
    return buildAndSend(message, name, kPayloadType<Stored>, construct, &build);
  }

  template <class Function>
  PostResult sendTask(Function&& task) {
    Message message(Message::Kind::Task);
    message.setHead(
        +[](void* stored) { static_cast<void>((*static_cast<std::decay_t<Function>*>(stored))()); });
    return sendAway(message, nullptr, std::forward<Function>(task));
  }

  PostResult buildAndSend(Message message, const NameRef* name, const PayloadType& type, Construct construct,
                          void* source);
  PostResult sendWords(std::uint64_t head, std::uint64_t first, std::uint64_t second, std::uint64_t third,
                       std::uint64_t fourth, std::uint64_t stamp);
  PostResult sendSlowly(Message message, Gate::State before);
  bool enqueue(const Message& message, Gate::State before) noexcept;
  void afterEnqueue(Gate::State before, std::size_t unusedTickets) noexcept;
  bool renewSendLimit();
  std::uint64_t sampleLatency();
  PostResult whenFull(WaitLimit limit);
  PostResult waitForRoom(WaitLimit limit);
  bool yieldForRoom(Timestamp deadline);

  // Read by both sides, and never changed.
  const std::shared_ptr<Hub> _hub;
  Gate& _gate;
  const Device _device;
  const ProducerOptions _options;
  moodycamel::ConcurrentQueue<Message, QueueTraits> _queue;
  moodycamel::ProducerToken _token;

  LaneCounters _counters;
  alignas(kCacheLine) RoomWatch _roomWatch;

  // The producer's own.
  // Below this count of sent messages there is surely room.
  alignas(kCacheLine) std::uint64_t _sendLimit = 0;
  Arena _arena;
  std::uint64_t _lastSleepRung = 0;
  std::uint64_t _postsPerSample = 1;
  Timestamp _lastSample;
  std::unique_ptr<InputWriter> _inputWriter;
};

}  // namespace inputbus::detail
