#pragma once

#include <cstdint>
#include <functional>
#include <list>

#include "inputbus/bus/producer.h"

namespace inputbus::detail {

// The calling thread's own producers, one for each bus that it has posted to. When the thread ends, each lane
// goes back to its bus. A bus is known by a serial number, since another may take its address.
class ThreadLanes {
 public:
  // Null unless that bus is the last that this thread used.
  static Producer* findRecent(std::uint64_t bus) { return recent.bus == bus ? recent.producer : nullptr; }

  static Producer& find(std::uint64_t bus, const std::function<Producer()>& make);

  // Frees this thread's lanes to buses that are gone.
  static void dropStale();

  ~ThreadLanes();

 private:
  struct Recent {
    std::uint64_t bus;
    Producer* producer;
  };

  struct Entry {
    std::uint64_t bus;
    Producer producer;
  };

  static ThreadLanes& ofThisThread();

  static inline constinit thread_local Recent recent{};
  std::list<Entry> _entries;
};

}  // namespace inputbus::detail
