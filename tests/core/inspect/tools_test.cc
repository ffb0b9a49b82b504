// Nothing that a host does to its own listeners silences a tool.

#include "tests/core/stage.h"

namespace inputbus {
namespace {

using Tools = Stage;

TEST_F(Tools, AMonitorSeesEachEventFirstAndOutlastsEveryRemoval) {
  Monitor monitor([&](const Event& event, const auto&) { note(detail::nameOf(event)); });
  dispatcher->addObserver(monitor);
  add(custom("A"), -100);
  EXPECT_EQ(fire(), "custom ping A");
  director.reset();
  heard();
  EXPECT_EQ(fire(), "custom ping");
  EXPECT_EQ(touch(Phase::BEGAN), "touch began");
  EXPECT_TRUE(dispatcher->dump().channels.empty());
}

TEST_F(Tools, AMonitorMayOutliveItsDispatcherAndWatchAnother) {
  Monitor monitor([&](const Event&, const auto&) { note("seen"); });
  EventDispatcher().addObserver(monitor);
  dispatcher->addObserver(monitor);
  EXPECT_EQ(fire(), "seen");
}

TEST_F(Tools, BulkRemovalsSpareAGuest) {
  const auto guest = custom("guest");
  guest->setGuest(true);
  add(guest, 1);
  const std::vector<std::function<void()>> removals{
      [&] { dispatcher->removeAllEventListeners(); },
      [&] { dispatcher->removeEventListenersForType(EventListener::Type::CUSTOM); },
      [&] { dispatcher->removeCustomEventListeners("ping"); }, [&] { director.reset(); }};
  for (const auto& remove : removals) {
    add(custom("host"), 2);
    remove();
    EXPECT_EQ(fire(), "guest");
  }
  dispatcher->removeEventListener(guest);
  EXPECT_EQ(fire(), "");

  EventDispatcher().addEventListenerWithFixedPriority(guest, 1);
  EXPECT_FALSE(guest->isRegistered());
}

}  // namespace
}  // namespace inputbus
