#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "inputbus/bus/lua/lua_script.h"
#include "inputbus/inputbus.h"
#include "tests/support/log_book.h"

namespace inputbus {

using Lines = std::vector<std::string>;

// A script on a pumped bus, with one device. Its scripts have the globals `director`, `dispatcher` and a
// running `scene`, and two functions: `listen(kind, handlers, node)` and `box(name, x, y, size)`.
class ScriptTest : public testing::Test {
 protected:
  ScriptTest();

  // Every logged error must have been looked at.
  ~ScriptTest() override;

  void run(const std::string& source) { script->runString(source, "test.lua"); }

  // The text of the LuaError that it must throw.
  std::string errorOf(const std::string& source);
  std::string errorOfEvent(const std::string& name);

  // Posts the input, and dispatches it.
  void send(const RawInput& input);
  void touch(std::initializer_list<RawTouch> fingers) { send(RawTouchFrame{fingers}); }
  void tap(float x, float y);

  // What has been printed or logged since the last call.
  Lines printed() { return std::exchange(output, {}); }
  Lines logged() { return log.take(); }

  EventDispatcher& dispatcher() { return *director->getEventDispatcher(); }

  Lines output;
  test::LogBook log;
  std::unique_ptr<Director> director = std::make_unique<Director>();
  std::unique_ptr<Bus> bus;
  Producer device;
  std::unique_ptr<LuaScript> script;
};

}  // namespace inputbus
