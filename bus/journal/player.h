#pragma once

#include "bus/journal/cast.h"
#include "bus/journal/route_matcher.h"

namespace inputbus::journal {

// Posts a journal's records to a bus, in their order. One thread at a time may use it.
class Player {
 public:
  // `frameSize` and `check` are those of JournalPlayOptions.
  Player(Bus& bus, std::optional<Size> frameSize, JournalCheck* check, std::stop_token stop);

  // These throw std::invalid_argument for what the bus refuses to carry.
  void start(const Header& header);
  void setScreen(const Screen& screen);
  void letGo() { _cast.letGo(); }

  // Returns whether the event will be dispatched as it was recorded.
  bool play(EventRecord event, Timestamp time);

  // Whether the bus takes no more.
  bool isRefused() const { return _isRefused; }

 private:
  Role& roleOf(const EventRecord& event);
  bool playConnection(EventRecord event);
  bool playInput(StandIn& standIn, EventRecord& event, Timestamp time);
  void moveCursor(StandIn& mouse, Vec2 pixel, RawMouseMove move, Timestamp time);
  Size frameSize() const { return _frameSize.value_or(_screen.frame); }
  Vec2 cursor() const { return _cursor.value_or(Vec2(frameSize().width / 2, frameSize().height / 2)); }
  Vec2 toPixel(Vec2 position) const;
  template <class Task>
  void tellMatcher(Task task);  // On the dispatch thread, behind what has been posted.
  void expect(EventRecord event, int producer);
  void note(PostResult result) { _isRefused = _isRefused || result != PostResult::Accepted; }

  Bus& _bus;
  const std::optional<Size> _frameSize;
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
