#include "tests/support/log_book.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <algorithm>
#include <utility>

namespace inputbus::test {
namespace {

int countHolding(const std::vector<std::string>& lines, const std::string& text) {
  return std::ranges::count_if(lines, [&](const auto& line) { return line.find(text) != std::string::npos; });
}

}  // namespace

class LogBook::Sink final : public spdlog::sinks::base_sink<std::mutex> {
 public:
  explicit Sink(LogBook& book) : _book(book) {}

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    const std::lock_guard lock(_book._mutex);
    _book._lines.emplace_back(message.payload.begin(), message.payload.end());
    _book._changed.notify_all();
  }
  void flush_() override {}

  LogBook& _book;
};

std::shared_ptr<spdlog::logger> LogBook::makeLogger() {
  return std::make_shared<spdlog::logger>("test", std::make_shared<Sink>(*this));
}

int LogBook::count(const std::string& text) const {
  const std::lock_guard lock(_mutex);
  return countHolding(_lines, text);
}

void LogBook::waitFor(const std::string& text) const {
  std::unique_lock lock(_mutex);
  _changed.wait(lock, [&] { return countHolding(_lines, text) > 0; });
}

std::vector<std::string> LogBook::take() {
  const std::lock_guard lock(_mutex);
  return std::exchange(_lines, {});
}

}  // namespace inputbus::test
