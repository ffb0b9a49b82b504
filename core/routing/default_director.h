#pragma once

namespace inputbus {

class Director;

namespace detail {

// From any thread: Director::getInstance() if that has been called, and otherwise null.
Director* findDefaultDirector();

}  // namespace detail
}  // namespace inputbus
