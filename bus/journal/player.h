#pragma once

#include "bus/journal/cast.h"
#include "inputbus/bus/journal/journal_play_options.h"

namespace inputbus::journal {

// Posts a journal's records to a bus, in their order. One thread at a time may use it.
class Player {
 public:
  Player(Bus& bus, const JournalPlayOptions& options, std::stop_token stop);

  // Both throw std::invalid_argument for what the bus refuses to carry.
  void setStage(const Record& record);

  // Returns whether the event will be dispatched as it was recorded.
  bool play(EventRecord event, std::size_t line, Timestamp time);

  // Whether the bus takes no more.
  bool isRefused() const { return _isRefused; }

 private:
  Role& roleOf(const EventRecord& event, std::vector<DeviceKind> kinds = {});
  bool playConnection(const Connection& connection, Expectation& expected);
  bool playInput(Role& role, const EventRecord& event, Timestamp time);
  void moveCursor(StandIn& mouse, Vec2 pixel, Vec2 deviceDelta, Timestamp time);
  void setScreen(const Screen& screen);
  Size frameSize() const { return _options.frameSize.value_or(_screen.frame); }
  Vec2 cursor() const { return _cursor.value_or(Vec2(frameSize().width / 2, frameSize().height / 2)); }
  Vec2 toPixel(Vec2 position) const;
  void expect(Expectation expected);
  void note(PostResult result) { _isRefused = _isRefused || result != PostResult::Accepted; }

  Bus& _bus;
  const JournalPlayOptions& _options;
  const std::stop_token _stop;
  std::weak_ptr<RouteMatcher> _matcher;  // Locked only on the dispatch thread, where it must die.
  Producer _stagehand;                   // Posts what belongs to no recorded producer.
  Cast _cast;
  std::string _layout;
  Screen _screen;
  std::optional<Vec2> _cursor;  // In pixels, once the replay has moved it.
  bool _isRefused = false;
};

}  // namespace inputbus::journal
