#include "bus/cli/terminal/spooling.h"

#include <sys/stat.h>

#include <atomic>
#include <mutex>

namespace inputbus::cli {
namespace {

constexpr std::chrono::milliseconds kPatienceWithEach{500};

// Each publishes a finished spool. Whoever sees the first also sees the second.
std::atomic<Spool*> theOutputSpool = nullptr;
std::atomic<Spool*> theErrorSpool = nullptr;

bool areStreamsOneFile() {
  struct stat output {};
  struct stat errors {};
  return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
         output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

}  // namespace

void startSpooling(const Spool::Warn& warn) {
  static std::once_flag once;
  std::call_once(once, [&warn] {
    const bool isOne = areStreamsOneFile();
    theErrorSpool = new Spool(STDERR_FILENO, isOne ? "the output" : "standard error", warn);
    theOutputSpool = isOne ? errorSpool() : new Spool(STDOUT_FILENO, "standard output", warn);
  });
}

Spool* outputSpool() { return theOutputSpool; }
Spool* errorSpool() { return theErrorSpool; }

std::uint64_t countLostLines() {
  const Spool* output = outputSpool();
  if (output == nullptr) return 0;
  return output->countLostLines() + (output != errorSpool() ? errorSpool()->countLostLines() : 0);
}

void finishSpooling() {
  Spool* output = outputSpool();
  if (output == nullptr) return;
  if (output != errorSpool()) output->finish(kPatienceWithEach);
  errorSpool()->finish(kPatienceWithEach);
}

}  // namespace inputbus::cli
