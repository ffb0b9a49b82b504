#pragma once

#include <mutex>
#include <shared_mutex>
#include <utility>

namespace inputbus::detail {

// A value that can be reached only under its lock. Readers do not hold up one another.
template <class T>
class ReadMostly {
 public:
  explicit ReadMostly(T value = {}) : _value(std::move(value)) {}

  auto read(const auto& look) const {
    const std::shared_lock lock(_mutex);
    return look(_value);
  }
  auto write(const auto& change) {
    const std::lock_guard lock(_mutex);
    return change(_value);
  }

 private:
  mutable std::shared_mutex _mutex;
  T _value;
};

}  // namespace inputbus::detail
