#pragma once

#include <memory>

namespace spdlog {
class logger;
}

namespace inputbus::cli {

// A logger whose lines look like the program's other messages on standard error, and are as safe for a
// terminal. Safe on any thread.
std::shared_ptr<spdlog::logger> makeLogger();

}  // namespace inputbus::cli
