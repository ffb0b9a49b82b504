#pragma once

namespace inputbus {

enum class PostResult {
  Accepted,  // It will be dispatched once, or counted as merged or dropped.
  Full,      // The lane has no room. The argument is untouched.
  Closed,    // The bus has stopped, or the producer is closed.
};

}  // namespace inputbus
