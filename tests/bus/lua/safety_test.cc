// Errors, misuse and lifetimes.

#include <future>
#include <thread>

#include "tests/bus/lua/script_fixture.h"

namespace inputbus {
namespace {

using LuaErrors = ScriptTest;
using LuaLifetime = ScriptTest;

TEST_F(LuaErrors, ReachTheCallerOfTheDispatchWithFileAndLine) {
  run(R"(local function on(name, handler) dispatcher:addCustomEventListener(name, handler) end
    on("2", function() local missing; missing.field = 1 end)
    on("3", function() error({}) end)
    on("4", function() error("two\nlines", 0) end)
    on("5", function() scene:addChild(42) end)
    on("6", function() cc.pAdd(nil, nil) end)
    on("7", function() coroutine.yield() end)
    on("8", function() os.exit(1) end)
    on("9", function() dispatcher:dispatchCustomEvent("3") end))");
  Lines errors;
  for (int line = 2; line <= 9; ++line) errors.push_back(errorOfEvent(std::to_string(line)));
  EXPECT_EQ(errors, (Lines{"test.lua:2: attempt to index a nil value (local 'missing')",
                           "test.lua:3: an error value of type table", "test.lua:4: two\nlines",
                           "test.lua:5: bad argument #1 to 'addChild' (cc.Node expected, got number)",
                           "test.lua:6: attempt to index a nil value (local 'a')",
                           "test.lua:7: attempt to yield from outside a coroutine",
                           "test.lua:8: a script cannot end the process",
                           "test.lua:9: test.lua:3: an error value of type table"}));
  EXPECT_EQ(script->getErrorCount(), 9U);
}

TEST_F(LuaErrors, EndAQueuedEventAndAreLoggedOnceByTheBus) {
  run(R"(dispatcher:addCustomEventListener("go", function() error("no\27") end)
    dispatcher:addCustomEventListener("go", function() print("second") end))");
  bus->post("go");
  bus->flush();
  EXPECT_EQ(log.count("test.lua:1: no\\x1b"), 1);
  EXPECT_EQ(logged().size(), 1U);
  EXPECT_EQ(printed(), Lines{});
  EXPECT_EQ(bus->getStats().exceptions, 1U);
}

TEST_F(LuaErrors, InALifeCycleHandlerReachWhoeverChangedTheScene) {
  run(R"(node = cc.Node:create()
    node:registerScriptHandler(function(step) error(step) end))");
  EXPECT_EQ(errorOf("scene:addChild(node)"), "test.lua:1: test.lua:2: enter");
  run("print(node:isRunning())");
  EXPECT_EQ(printed(), Lines{"true"});
}

TEST_F(LuaErrors, AFailedRunThrowsAndNamesALongFileInFull) {
  const std::string name = std::string(90, 'd') + "/screen.lua";
  for (const char* source : {"\nx = = 1", "\nerror('no')"}) {
    try {
      script->runString(source, name);
      ADD_FAILURE() << source;
    } catch (const LuaError& error) {
      EXPECT_TRUE(std::string(error.what()).starts_with(name + ":2: ")) << error.what();
    }
  }
}

TEST_F(LuaErrors, CppExceptionsReachTheScriptAsErrors) {
  dispatcher().addCustomEventListener("std", [](EventCustom*) { throw std::runtime_error("from C++"); });
  dispatcher().addCustomEventListener("odd", [](EventCustom*) { throw 5; });
  EXPECT_EQ(errorOf("dispatcher:dispatchCustomEvent('std')"), "test.lua:1: from C++");
  EXPECT_EQ(errorOf("dispatcher:dispatchCustomEvent('odd')"),
            "test.lua:1: a C++ listener threw something that is no std::exception");
  EXPECT_NE(errorOf("scene:addChild(scene)").find("addChild"), std::string::npos);
}

TEST_F(LuaErrors, AKeptTouchIsACopyAndAKeptEventIsDead) {
  run(R"(
    listener = listen("TouchOneByOne", { TOUCH_BEGAN = function(touch, event)
      kept, keptEvent = kept or touch, event
      return true
    end }))");
  tap(10, 80);
  touch({{.x = 500, .y = 500}});
  run("print(kept:getLocation().x, listener:takeTouch(kept))");
  EXPECT_EQ(printed(), Lines{"10\tfalse"});
  for (const char* use :
       {"keptEvent:stopPropagation()", "keptEvent:getTouches()", "dispatcher:dispatchEvent(keptEvent)"}) {
    EXPECT_EQ(errorOf(use), "test.lua:1: an event cannot be used after its handler has returned");
  }
}

TEST_F(LuaErrors, CoroutinesMayCallTheApiAndEndlessNestingIsAnError) {
  run(R"(
    dispatcher:addCustomEventListener("inner", function(event) print(event:getPayload()) end)
    local story = coroutine.wrap(function(event)
      dispatcher:dispatchCustomEvent("inner", event:getEventName())
      coroutine.yield()
      print((pcall(event.getEventName, event)))
    end)
    dispatcher:addCustomEventListener("outer", story)
    dispatcher:addCustomEventListener("loop", function()
      coroutine.wrap(function() dispatcher:dispatchCustomEvent("loop") end)()
    end))");
  dispatcher().dispatchCustomEvent("outer");
  dispatcher().dispatchCustomEvent("outer");
  EXPECT_EQ(printed(), (Lines{"outer", "false"}));
  const std::string error = errorOfEvent("loop");
  EXPECT_NE(error.find("stack overflow"), std::string::npos) << error;
}

// Calls each function of each class with each object as `self`, and seeded arguments of every kind.
TEST_F(LuaErrors, NoArgumentsCrashAnyFunction) {
  run(R"(
    math.randomseed(1)
    function sweepApi(touch, event)
      local ring = setmetatable({}, { __index = function() error("no field") end })
      ring[1] = ring
      local values = { 0, 1, -1, 40, 1e300, 0 / 0, math.mininteger, "text", true, ring, cc.p(1, 2), cc.size(3, 4),
        function() return true end, io.stdout, coroutine.create(print), director, dispatcher, scene, touch, event,
        cc.Scene:create(), cc.Layer:create(), cc.Camera:create(), box("box", 0, 0, 9), cc.EventCustom:new("text"),
        cc.EventMouse:new(1), cc.EventKeyboard:new(5, true), cc.EventListenerTouchOneByOne:create(),
        cc.EventListenerCustom:create("text", function() end), cc.EventListenerMouse:create() }
      local functions = {}
      for className, class in pairs(cc) do
        for name, member in pairs(type(class) == "table" and class or {}) do
          if type(member) == "function" then functions[#functions + 1] = { className .. name, member } end
        end
      end
      table.sort(functions, function(a, b) return a[1] < b[1] end)
      local function any() return values[math.random(#values + 1)] end
      local outcomes = { [true] = 0, [false] = 0 }
      for _, entry in ipairs(functions) do
        for _, self in ipairs(values) do
          for _ = 1, type(self) == "userdata" and 6 or 1 do
            local succeeded = pcall(entry[2], self, any(), any(), any())
            outcomes[succeeded] = outcomes[succeeded] + 1
          end
        end
      end
      print(outcomes[true] > 1000, outcomes[false] > 1000)
    end
    listen("TouchOneByOne", { TOUCH_BEGAN = function(...)
      local once = sweepApi
      sweepApi = nil
      if once then once(...) end
    end }))");
  tap(1, 1);
  EXPECT_EQ(printed(), Lines{"true\ttrue"});
  for (const std::string& line : logged()) EXPECT_TRUE(line.starts_with("the script's event")) << line;
}

TEST_F(LuaLifetime, ARemovedDialogIsFreedThoughItsHandlersReferToIt) {
  run(R"(
    function open()
      local dialog = cc.Layer:create()
      local button = cc.Node:create():addTo(dialog)
      scene:addChild(dialog, 0, "dialog")
      listen("TouchOneByOne", { TOUCH_BEGAN = function() print(dialog:getName()) dialog:removeFromParent() end }, button)
    end
    open()
    collectgarbage())");
  const std::weak_ptr<Node> dialog = director->getRunningScene()->getChildByName("dialog")->weak_from_this();
  tap(1, 1);
  tap(1, 1);
  EXPECT_EQ(printed(), Lines{"dialog"});
  run("for _ = 1, 5000 do open() scene:removeChildByName('dialog') end");
  EXPECT_TRUE(dialog.expired());
  run("print(collectgarbage('count') < 2000)");
  EXPECT_EQ(printed(), Lines{"true"});
}

TEST_F(LuaLifetime, TheGarbageOfEventsDoesNotRaiseTheHeapsPeak) {
  run(R"(
    collectgarbage()
    live, peak = collectgarbage("count"), 0
    dispatcher:addCustomEventListener("go", function() peak = math.max(peak, collectgarbage("count")) end))");
  for (int count = 0; count < 50'000; ++count) dispatcher().dispatchCustomEvent("go");
  run("print(peak < 4 * live or peak / live)");
  EXPECT_EQ(printed(), Lines{"true"});
}

TEST_F(LuaLifetime, WhatTheHostHoldsKeepsItsFieldsAndHandlers) {
  run(R"(
    local node = box("held", 0, 0, 1)
    node.spare = cc.Node:create()
    node.spare:setName("spare")
    listen("TouchOneByOne", { TOUCH_BEGAN = function(_, event) print(event:getCurrentTarget().spare:getName()) end }, node)
    dispatcher:addCustomEventListener("fixed", function() print("fixed") end)
    scene = nil)");
  const auto node = director->getRunningScene()->getChildByName("held")->shared_from_this();
  node->removeFromParent();
  run("collectgarbage()");
  director->getRunningScene()->addChild(node);
  run("collectgarbage()");
  tap(1, 1);
  dispatcher().dispatchCustomEvent("fixed");
  EXPECT_EQ(printed(), (Lines{"spare", "fixed"}));
}

TEST_F(LuaLifetime, AnObjectThatAFinalizerBringsBackIsAnError) {
  run(R"(
    setmetatable({ cc.Node:create() }, { __gc = function(holder) ghost = holder[1] collectgarbage() end })
    collectgarbage("stop")
    collectgarbage()
    last = setmetatable({}, { __gc = function() director:popScene() print("too late") end }))");
  EXPECT_EQ(errorOf("ghost:getName()"), "test.lua:1: calling 'getName' on bad self (it has been destroyed)");
  script.reset();
  EXPECT_NE(director->getRunningScene(), nullptr);
  EXPECT_EQ(printed(), Lines{});
}

constexpr const char* kBusyScreen = R"(
  local layer = cc.Layer:create():addTo(scene)
  layer:registerScriptHandler(print)
  layer:registerScriptTouchHandler(function(phase) print(phase) return true end)
  layer:setTouchEnabled(true)
  layer:requestFocus()
  listen("TouchAllAtOnce", { TOUCHES_BEGAN = function() end }, layer)
  dispatcher:addCustomEventListener("go", function() print("go") end))";

class LuaDestruction : public ScriptTest, public testing::WithParamInterface<const char*> {};

TEST_P(LuaDestruction, CallsNoHandler) {
  run(kBusyScreen);
  touch({{.x = 1, .y = 1}});
  for (const char part : std::string(GetParam())) {
    if (part == 's') script.reset();
    if (part == 'b') bus.reset();
    if (part == 'd') director.reset();
  }
  EXPECT_EQ(printed(), Lines{"began"});
}

INSTANTIATE_TEST_SUITE_P(EveryOrder, LuaDestruction,
                         testing::Values("sbd", "sdb", "bsd", "bds", "dsb", "dbs"));

TEST_F(LuaLifetime, TheDirectorGoesOnWithoutTheScript) {
  run(kBusyScreen);
  script.reset();
  EXPECT_FALSE(dispatcher().hasEventListener("go"));
  tap(1, 1);
  director->popScene();
  EXPECT_EQ(printed(), Lines{});
}

TEST_F(LuaLifetime, RunningNeedsTheDirectorAndItsThread) {
  std::thread([this] { EXPECT_THROW(run("print(1)"), std::logic_error); }).join();
  director.reset();
  EXPECT_THROW(run("print(1)"), std::logic_error);
  EXPECT_EQ(printed(), Lines{});
}

TEST_F(LuaLifetime, AScriptMayDieInItsOwnHandler) {
  dispatcher().addCustomEventListener("unload", [this](EventCustom*) { script.reset(); });
  run(R"(
    dispatcher:addCustomEventListener("go", function() dispatcher:dispatchCustomEvent("unload") print("finished") end)
    dispatcher:addCustomEventListener("go", function() print("second") end))");
  dispatcher().dispatchCustomEvent("go");
  EXPECT_EQ(printed(), Lines{"finished"});
  EXPECT_FALSE(dispatcher().hasEventListener("go"));
}

TEST_F(LuaLifetime, AScriptMayDieWhileTheBusRunsIt) {
  std::promise<void> entered;
  dispatcher().addCustomEventListener("entered", [&entered](EventCustom*) { entered.set_value(); });
  run(kBusyScreen);
  run(R"(dispatcher:addCustomEventListener("slow", function()
    dispatcher:dispatchCustomEvent("entered")
    for _ = 1, 1000000 do end
    print("finished")
  end))");
  bus->start();
  bus->post("slow");
  entered.get_future().wait();
  script.reset();
  EXPECT_EQ(printed(), Lines{"finished"});
  bus->post("go");
  bus->stop();
  EXPECT_EQ(printed(), Lines{});
  EXPECT_FALSE(dispatcher().hasEventListener("go"));
}

}  // namespace
}  // namespace inputbus
