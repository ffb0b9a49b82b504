#include "tests/support/process.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <utility>

#include "input/system/descriptor.h"

namespace inputbus::test {
namespace {

pid_t forkInto(const std::function<void()>& body) {
  if (const pid_t child = detail::checked(fork(), "cannot start a process")) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  try {
    body();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  _exit(127);
}

}  // namespace

Process::Process(const std::function<void()>& body) : _id(forkInto(body)) {}

Process::Process(std::vector<std::string> words, const std::function<void()>& prepare) {
  // Built before the fork, since another thread may then hold the allocator's lock.
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
  _id = forkInto([&] {
    prepare();
    detail::checked(execvp(arguments[0], arguments.data()), arguments[0]);
  });
}

Process::~Process() {
  if (_id == 0) return;
  signal(SIGKILL);
  wait();
}

void Process::signal(int number) const { kill(_id, number); }

int Process::wait() {
  int status = 0;
  const bool exited = waitpid(std::exchange(_id, 0), &status, 0) > 0 && WIFEXITED(status);
  return exited ? WEXITSTATUS(status) : -1;
}

}  // namespace inputbus::test
