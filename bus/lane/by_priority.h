#pragma once

#include "inputbus/input/producer_options.h"

namespace inputbus::detail {

// One T for each class of lane.
template <class T>
struct ByPriority {
  T& operator[](Priority priority) { return priority == Priority::Input ? input : normal; }
  const T& operator[](Priority priority) const { return priority == Priority::Input ? input : normal; }

  T input{};
  T normal{};
};

}  // namespace inputbus::detail
