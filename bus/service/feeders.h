#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "bus/service/outbox.h"
#include "inputbus/core/base/mutex.h"

namespace inputbus::service {

// Which clients' events go to subscribers that lag, so that those clients alone are slowed. A client goes by
// its producer's ID. Safe on any thread.
class Feeders {
 public:
  void add(int producer);
  void remove(int producer);

  // An event of `producer`, or one that it caused, has added so many bytes to an outbox that lags. A producer
  // that is no client is passed over.
  void charge(int producer, const std::shared_ptr<Outbox>& outbox, std::size_t bytes);

  // An outbox that must catch up before the client may send more, or null.
  std::shared_ptr<Outbox> findFlooded(int producer);

 private:
  struct Debt {
    std::vector<std::shared_ptr<Outbox>> outboxes;
    std::size_t bytes = 0;
  };

  detail::Mutex _mutex;
  std::unordered_map<int, Debt> _debts INPUTBUS_GUARDED_BY(_mutex);
};

}  // namespace inputbus::service
