#pragma once

#include <exception>
#include <utility>

namespace inputbus::detail {

// Lets a job go on through user code that throws, and keeps the first exception for the end.
class FirstError {
 public:
  // Returns false if `step` threw.
  template <class Step>
  bool attempt(Step&& step) {
    try {
      std::forward<Step>(step)();
      return true;
    } catch (...) {
      if (!_error) _error = std::current_exception();
      return false;
    }
  }

  void rethrow() {
    if (_error) std::rethrow_exception(std::exchange(_error, nullptr));
  }

 private:
  std::exception_ptr _error;
};

}  // namespace inputbus::detail
