#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bus/service/outbox.h"
#include "bus/service/request.h"
#include "inputbus/core/base/mutex.h"

namespace inputbus::service {

// Each gives one whole message, without a newline. `id` and `result` are JSON.
std::string resultMessage(std::string_view id, std::string_view result);
std::string errorMessage(std::string_view id, const Refusal& refusal);

// Gathers the replies to one batch, from any thread, and sends them as one line once it has them all.
class BatchReply {
 public:
  explicit BatchReply(std::size_t count) : _messages(count), _missing(count) {}

  void set(std::size_t index, std::string message, Outbox& outbox);

 private:
  detail::Mutex _mutex;
  std::vector<std::string> _messages INPUTBUS_GUARDED_BY(_mutex);
  std::size_t _missing INPUTBUS_GUARDED_BY(_mutex);
  std::size_t _size INPUTBUS_GUARDED_BY(_mutex) = 0;
};

// Where the answer to one request goes. For a notification, that is nowhere.
struct ReplyAddress {
  std::string id;
  std::shared_ptr<BatchReply> batch;
  std::size_t index = 0;

  bool isWanted() const { return !id.empty(); }
  void send(std::string message, Outbox& outbox, bool isUrgent) const;
};

}  // namespace inputbus::service
