#include "bus/cli/terminal/messages.h"

#include <spdlog/details/null_mutex.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <cstdio>

#include "bus/cli/terminal/spooling.h"
#include "inputbus/input/recording/recording_input.h"

namespace inputbus::cli {
namespace {

// It needs no lock of its own, since each line is one call into stdio or a spool.
class MessageSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& entry) override {
    const auto print = entry.level == spdlog::level::warn ? printWarning : printMessage;
    print({entry.payload.data(), entry.payload.size()});
  }

  void flush_() override {}
};

}  // namespace

void printMessage(std::string_view message) {
  const std::string line = "inputbus: " + printable(message);
  if (Spool* spool = errorSpool()) return spool->addLine(line);
  std::fputs((line + '\n').c_str(), stderr);
}

void printWarning(std::string_view message) { printMessage("warning: " + std::string(message)); }

ExitStatus statusFor(const std::exception& error) {
  const bool isBadInput = dynamic_cast<const BadInput*>(&error) != nullptr ||
                          dynamic_cast<const RecordingError*>(&error) != nullptr;
  return isBadInput ? kBadInput : kFailure;
}

std::shared_ptr<spdlog::logger> makeLogger() {
  return std::make_shared<spdlog::logger>("inputbus", std::make_shared<MessageSink>());
}

}  // namespace inputbus::cli
