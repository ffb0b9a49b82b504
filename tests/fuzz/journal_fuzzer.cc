#include <spdlog/logger.h>

#include <cstdlib>

#include "inputbus/bus/journal/journal_check.h"
#include "inputbus/bus/journal/journal_player.h"
#include "inputbus/inputbus.h"

namespace inputbus {
namespace {

// One for all inputs, since loading a keyboard layout takes milliseconds.
struct Host {
  Host() {
    auto button = EventListenerTouchOneByOne::create();
    button->setName("buy");
    button->setSwallowTouches(true);
    button->onTouchBegan = [this](Touch*, Event*) { return ++fingers > 0; };
    button->onTouchEnded = button->onTouchCancelled = [this](Touch*, Event*) {
      --fingers;
      dispatcher.dispatchCustomEvent("pressed");
    };
    dispatcher.addEventListenerWithFixedPriority(button, 1);
  }

  int fingers = 0;
  EventDispatcher dispatcher;
  Bus bus{dispatcher, {.logger = std::make_shared<spdlog::logger>("silent"), .watchdogLimit = {}}};
};

}  // namespace
}  // namespace inputbus

// Whatever the bytes, playing ends or throws RecordingError, and leaves nothing held.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace inputbus;
  static auto* const host = new Host;
  auto input = RecordingInput::fromText("input", std::string(data, data + size));
  JournalCheck check(host->dispatcher, host->bus);
  try {
    peekJournalFrameSize(input);
    playJournal(input, host->bus, {.speed = PlayOptions::kMaxSpeed, .check = &check});
  } catch (const RecordingError& error) {
    host->bus.warn(error.what());
  }
  if (host->fingers != 0 || !host->bus.getHeldKeys().empty() || host->bus.getStats().exceptions != 0)
    std::abort();
  return 0;
}
