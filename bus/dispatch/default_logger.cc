#include "bus/dispatch/default_logger.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <mutex>

#include "bus/system/standard_error.h"

namespace inputbus::detail {
namespace {

class ImpatientSink final : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& entry) override {
    spdlog::memory_buf_t text;
    if (_lost > 0)
      fmt::format_to(std::back_inserter(text), "inputbus: standard error lost {} lines\n", _lost);
    formatter_->format(entry, text);
    _lost = writeErrorWithoutWaiting({text.data(), text.size()}) ? 0 : _lost + 1;
  }

  void flush_() override {}

  std::size_t _lost = 0;
};

}  // namespace

std::shared_ptr<spdlog::logger> makeDefaultLogger() {
  return std::make_shared<spdlog::logger>("inputbus", std::make_shared<ImpatientSink>());
}

}  // namespace inputbus::detail
