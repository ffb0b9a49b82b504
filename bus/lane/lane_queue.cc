#include "inputbus/bus/lane/lane_queue.h"

#include <algorithm>
#include <array>
#include <new>
#include <utility>
#include <vector>

#include "bus/lane/moodycamel.h"

namespace inputbus::detail {
namespace {

struct alignas(kCacheLine) Block {
  std::array<Message, LaneQueue::kBlockSize> slots;
};

using OwnedBlock = std::unique_ptr<Block>;

// One block is part-drained and one part-filled, and some messages take no place.
std::size_t blocksFor(std::size_t places) { return places / LaneQueue::kBlockSize + 3; }

// From one thread at a time to another.
class BlockQueue {
 public:
  explicit BlockQueue(std::size_t blocks) : _queue(std::min(blocks, kMostReserved) + 2 * Traits::BLOCK_SIZE) {
    if (!_token.valid()) throw std::bad_alloc();
  }

  // Leaves the block with the caller if memory has run out.
  bool push(OwnedBlock& block) { return _queue.enqueue(_token, std::move(block)); }

  OwnedBlock pop() {
    OwnedBlock block;
    _queue.try_dequeue_from_producer(_token, block);
    return block;
  }

  std::size_t size() const { return _queue.size_approx(); }

 private:
  struct Traits : moodycamel::ConcurrentQueueDefaultTraits {
    // NOLINTNEXTLINE(readability-identifier-naming): moodycamel's name.
    static constexpr std::size_t INITIAL_IMPLICIT_PRODUCER_HASH_SIZE = 0;  // Nothing is sent without a token.
  };

  static constexpr std::size_t kMostReserved = 512;

  moodycamel::ConcurrentQueue<OwnedBlock, Traits> _queue;
  moodycamel::ProducerToken _token{_queue};
};

}  // namespace

struct LaneQueue::Blocks {
  explicit Blocks(std::size_t count) : mostSpares(count), begun(count), spare(count) {}

  const std::size_t mostSpares;
  BlockQueue begun;
  BlockQueue spare;
  std::vector<OwnedBlock> reserved;  // The producer's.
  OwnedBlock beingRead INPUTBUS_CONSUMER_STATE;
};

LaneQueue::LaneQueue(std::size_t places) : _blocks(std::make_unique<Blocks>(blocksFor(places))) {
  if (!beginBlock()) throw std::bad_alloc();
}

LaneQueue::~LaneQueue() = default;

void LaneQueue::reserve(std::size_t places) {
  while (_blocks->reserved.size() + 1 < blocksFor(places))
    _blocks->reserved.push_back(std::make_unique_for_overwrite<Block>());
}

bool LaneQueue::beginBlock() noexcept {
  OwnedBlock block = _blocks->spare.pop();
  if (!block && !_blocks->reserved.empty()) {
    block = std::move(_blocks->reserved.back());
    _blocks->reserved.pop_back();
  }
  if (!block) block.reset(new (std::nothrow) Block);
  if (!block) return false;
  // This also wins the cache lines back from the consumer all at once. Otherwise each post's locked
  // instruction would wait for one.
  for (Message& slot : block->slots) slot.stamp = kEmpty;
  Message* first = block->slots.data();
  if (!_blocks->begun.push(block)) return false;
  _next = first;
  _end = first + kBlockSize;
  return true;
}

Message* LaneQueue::turnBlock() {
  if (OwnedBlock done = std::move(_blocks->beingRead); done && _blocks->spare.size() < _blocks->mostSpares) {
    _blocks->spare.push(done);
  }
  _blocks->beingRead = _blocks->begun.pop();
  return _blocks->beingRead ? _blocks->beingRead->slots.data() : nullptr;
}

}  // namespace inputbus::detail
