#include "inputbus/core/base/dispatch_thread.h"

#include <stdexcept>
#include <string>

namespace inputbus::detail {

void DispatchThread::refuse(const char* call) {
  throw std::logic_error(std::string(call) +
                         " was called off the dispatch thread. Call it inside Bus::invoke, or call "
                         "EventDispatcher::bindToThisThread first if no other thread dispatches.");
}

}  // namespace inputbus::detail
