#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace spdlog {
class logger;
}

namespace inputbus::test {

// What has been logged. Safe on any thread.
class LogBook {
 public:
  // The book must outlive its use.
  std::shared_ptr<spdlog::logger> makeLogger();

  // Of the lines that hold `text`.
  int count(const std::string& text) const;
  void waitFor(const std::string& text) const;

  // The lines so far, which it then forgets.
  std::vector<std::string> take();

 private:
  class Sink;

  mutable std::mutex _mutex;
  mutable std::condition_variable _changed;
  std::vector<std::string> _lines;
};

}  // namespace inputbus::test
