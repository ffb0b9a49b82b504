#include "inputbus/bus/thread_lanes.h"

#include <pthread.h>

#include <algorithm>
#include <memory>
#include <system_error>

#include "bus/lane/hub.h"

namespace inputbus::detail {
namespace {

void check(int error) {
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot keep a lane for this thread");
}

// A key, not a thread_local: its destructor runs after theirs, and again if need be, so those may still post.
pthread_key_t lanesKey() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    check(pthread_key_create(&made, [](void* lanes) { delete static_cast<ThreadLanes*>(lanes); }));
    return made;
  }();
  return key;
}

}  // namespace

ThreadLanes& ThreadLanes::ofThisThread() {
  if (void* known = pthread_getspecific(lanesKey())) return *static_cast<ThreadLanes*>(known);
  auto lanes = std::make_unique<ThreadLanes>();
  check(pthread_setspecific(lanesKey(), lanes.get()));
  return *lanes.release();
}

Producer& ThreadLanes::find(std::uint64_t bus, const std::function<Producer()>& make) {
  std::list<Entry>& entries = ofThisThread()._entries;
  auto entry = std::ranges::find(entries, bus, &Entry::bus);
  if (entry == entries.end()) {
    dropStale();
    entry = entries.insert(entries.end(), {bus, make()});
  }
  recent = {bus, &entry->producer};
  return entry->producer;
}

void ThreadLanes::dropStale() {
  auto* lanes = static_cast<ThreadLanes*>(pthread_getspecific(lanesKey()));
  if (lanes == nullptr) return;
  recent = {};
  lanes->_entries.remove_if(
      [](const Entry& entry) { return entry.producer._lane->hub().lanes.isShutDown(); });
}

ThreadLanes::~ThreadLanes() {
  recent = {};
  for (Entry& entry : _entries) {
    const std::shared_ptr<Lane> lane = std::move(entry.producer._lane);
    lane->hub().lanes.addSpare(lane);
  }
}

}  // namespace inputbus::detail
