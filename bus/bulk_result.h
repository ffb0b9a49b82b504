#pragma once

#include <cstddef>

#include "inputbus/core/events/post_result.h"

namespace inputbus {

struct BulkResult {
  std::size_t accepted = 0;                  // From the first payload on.
  PostResult result = PostResult::Accepted;  // Or why the next one was refused.
};

}  // namespace inputbus
