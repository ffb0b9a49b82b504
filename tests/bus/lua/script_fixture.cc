#include "tests/bus/lua/script_fixture.h"

namespace inputbus {
namespace {

constexpr const char* kHelpers = R"(
  director = cc.Director:getInstance()
  dispatcher = director:getEventDispatcher()
  scene = cc.Scene:create()
  director:runWithScene(scene)

  function listen(kind, handlers, node)
    local listener = cc["EventListener" .. kind]:create()
    for name, handler in pairs(handlers) do listener:registerScriptHandler(handler, cc.Handler["EVENT_" .. name]) end
    dispatcher:addEventListenerWithSceneGraphPriority(listener, node or scene)
    return listener
  end

  function box(name, x, y, size)
    local node = cc.Node:create()
    node:setPosition(x, y)
    node:setContentSize(size, size)
    scene:addChild(node, 0, name)
    return node
  end
)";

}  // namespace

ScriptTest::ScriptTest()
    : bus(std::make_unique<Bus>(dispatcher(), BusOptions{.logger = log.makeLogger(), .watchdogLimit = {}})),
      device(bus->makeProducer("panel")) {
  script = std::make_unique<LuaScript>(
      *director, LuaOptions{.print = [this](std::string_view line) { output.emplace_back(line); },
                            .logger = log.makeLogger()});
  run(kHelpers);
}

ScriptTest::~ScriptTest() { EXPECT_EQ(logged(), Lines{}); }

std::string ScriptTest::errorOf(const std::string& source) {
  try {
    run(source);
  } catch (const LuaError& error) {
    return error.what();
  }
  ADD_FAILURE() << "no error from: " << source;
  return {};
}

std::string ScriptTest::errorOfEvent(const std::string& name) {
  try {
    dispatcher().dispatchCustomEvent(name);
  } catch (const LuaError& error) {
    return error.what();
  }
  return "no error";
}

void ScriptTest::send(const RawInput& input) {
  std::visit([this](const auto& value) { EXPECT_EQ(device.post(value), PostResult::Accepted); }, input);
  bus->flush();
}

void ScriptTest::tap(float x, float y) {
  touch({{.x = x, .y = y}});
  touch({});
}

}  // namespace inputbus
