#include "inputbus/bus/thread_lane.h"

#include <pthread.h>

#include <algorithm>
#include <list>
#include <memory>
#include <system_error>

#include "bus/lane/hub.h"

namespace inputbus::detail {
namespace {

using ThreadLanes = std::list<ThreadLane>;

void check(int error) {
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot keep a lane for this thread");
}

// A key, not a thread_local: its destructor runs after theirs, and again if need be, so those may still post.
struct LanesKey {
  LanesKey() {
    check(pthread_key_create(&key, [](void* lanes) { delete static_cast<ThreadLanes*>(lanes); }));
  }

  pthread_key_t key{};
};

ThreadLanes* findLanes() {
  return static_cast<ThreadLanes*>(pthread_getspecific(processWide<LanesKey>().key));
}

ThreadLanes& findOrMakeLanes() {
  if (ThreadLanes* known = findLanes()) return *known;
  auto lanes = std::make_unique<ThreadLanes>();
  check(pthread_setspecific(processWide<LanesKey>().key, lanes.get()));
  return *lanes.release();
}

}  // namespace

ThreadLane& ThreadLane::find(std::uint64_t bus, const std::function<Producer()>& make) {
  ThreadLanes& lanes = findOrMakeLanes();
  auto found = std::ranges::find(lanes, bus, &ThreadLane::_bus);
  if (found == lanes.end()) {
    dropStale();
    found = lanes.emplace(lanes.end(), bus, make());
  }
  ThisThread::get().recentBus = bus;
  ThisThread::get().recentLane = &*found;
  return *found;
}

void ThreadLane::dropStale() {
  if (ThreadLanes* lanes = findLanes())
    lanes->remove_if([](const ThreadLane& own) { return own.lane().hub().lanes.isShutDown(); });
}

ThreadLane::~ThreadLane() {
  ThisThread::get().recentBus = 0;
  const std::shared_ptr<Lane> spare = std::move(producer._lane);
  spare->hub().lanes.addSpare(spare);
}

PostResult ThreadLane::queue(const InternedName* name, const PayloadType* type, void* object) {
  return lane().postErased(name, type, object);
}

PostResult ThreadLane::queue(std::string_view name, const PayloadType* type, void* object) {
  return lane().postErased(name, type, object);
}

}  // namespace inputbus::detail
