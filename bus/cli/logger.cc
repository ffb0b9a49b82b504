#include "bus/cli/logger.h"

#include <spdlog/details/null_mutex.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include "bus/cli/terminal.h"

namespace inputbus::cli {
namespace {

// It needs no lock of its own, since each line is one call into stdio.
class MessageSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& entry) override {
    const std::string_view text(entry.payload.data(), entry.payload.size());
    if (entry.level == spdlog::level::warn) {
      printWarning(text);
    } else {
      printMessage(text);
    }
  }

  void flush_() override {}
};

}  // namespace

std::shared_ptr<spdlog::logger> makeLogger() {
  return std::make_shared<spdlog::logger>("inputbus", std::make_shared<MessageSink>());
}

}  // namespace inputbus::cli
