#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace inputbus::test {

// A child process, which is killed when this dies or the thread that made it ends. Making one throws
// std::system_error.
class Process {
 public:
  // Runs `body` in the child. Make it before any thread.
  explicit Process(const std::function<void()>& body);

  // Runs a program, found through PATH. `prepare` runs in the child first, and may only make system calls.
  explicit Process(
      std::vector<std::string> words, const std::function<void()>& prepare = [] {});

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;

  // Returns the exit status, or -1 if a signal killed it. It must be the last call.
  int wait();

 private:
  pid_t _id;  // 0 once it has been waited for.
};

}  // namespace inputbus::test
