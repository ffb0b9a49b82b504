#include "bus/json/event_json.h"

#include <gtest/gtest.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "bus/json/route_json.h"
#include "inputbus/core/events/event_acceleration.h"
#include "inputbus/core/events/event_controller.h"
#include "inputbus/core/events/event_custom.h"
#include "inputbus/core/events/event_device.h"
#include "inputbus/core/events/event_focus.h"
#include "inputbus/core/events/event_keyboard.h"
#include "inputbus/core/events/event_mouse.h"
#include "inputbus/core/events/event_touch.h"
#include "inputbus/core/scene/node.h"

namespace inputbus {
namespace {

using namespace std::chrono_literals;

constexpr Timestamp kOrigin(100s);

std::string jsonAt(Event& event, const Device* device = nullptr, CancelReason reason = CancelReason::None) {
  event.setOrigin(device, kOrigin + 1500ms, reason);
  return toJson(event, kOrigin);
}

template <class T>
std::string customJson(T payload) {
  EventCustom event("n");
  event.setPayload(std::move(payload));
  return jsonAt(event);
}

TEST(EventJson, ATouchEventListsItsFingersInView) {
  Touch first;
  first.setTouchInfo(0, 10.1F, 20);
  Touch second;
  second.setTouchInfo(7, -0.0F, 4, 1, 4);
  EventTouch event;
  event.setTouches({&first, &second});
  event.setEventCode(EventTouch::EventCode::CANCELLED);
  const Device panel{.id = 3, .name = "panel"};
  EXPECT_EQ(jsonAt(event, &panel, CancelReason::DeviceLost),
            R"({"type":"touch","phase":"cancelled","touches":[{"id":0,"x":10.1,"y":20},)"
            R"({"id":7,"x":0,"y":4,"force":0.25}],"reason":"device_lost","time":1.5,"device":"panel",)"
            R"("device_id":3})");
}

TEST(EventJson, AKeyHasItsTextAndModifiers) {
  EventKeyboard event(KeyCode::A, true);
  event.setRepeat(true);
  event.setScanCode(30);
  event.setText("\"");
  event.setModifiers({.shift = true, .numLock = true});
  EXPECT_EQ(jsonAt(event), R"({"type":"key","phase":"repeated","key":"KEY_A","scan_code":30,"text":"\"",)"
                           R"("modifiers":["shift","num_lock"],"time":1.5})");
  EventKeyboard release(KeyCode::A, false);
  EXPECT_EQ(jsonAt(release), R"({"type":"key","phase":"released","key":"KEY_A","modifiers":[],"time":1.5})");
}

TEST(EventJson, AMouseMoveKeepsItsDeltaAndSamples) {
  EventMouse event(EventMouse::MouseEventType::MOUSE_MOVE);
  event.setPathInView({}, {}, {5, 6});
  event.setDeviceDelta({2, -1});
  event.setMouseButton(EventMouse::MouseButton::BUTTON_RIGHT);
  const MotionSample samples[] = {{.locationInView = {4, 6}, .time = kOrigin + 1s}};
  event.setSamples(samples);
  EXPECT_EQ(jsonAt(event), R"({"type":"mouse","phase":"move","x":5,"y":6,"samples":[{"x":4,"y":6,"time":1}],)"
                           R"("button":"right","dx":2,"dy":-1,"time":1.5})");
}

TEST(EventJson, AScrollHasNoButton) {
  EventMouse event(EventMouse::MouseEventType::MOUSE_SCROLL);
  event.setScrollData(0, -0.5F);
  EXPECT_EQ(jsonAt(event),
            R"({"type":"mouse","phase":"scroll","x":0,"y":0,"scroll_x":0,"scroll_y":-0.5,"time":1.5})");
}

TEST(EventJson, AControllerKeyIsNamedIfItHasAName) {
  using Type = EventController::ControllerEventType;
  Controller pad;
  pad.setKeyStatus(Controller::BUTTON_PAUSE, {.isPressed = true, .value = 1});
  EventController down(Type::BUTTON_STATUS_CHANGED, &pad, int{Controller::BUTTON_PAUSE});
  EXPECT_EQ(jsonAt(down),
            R"({"type":"controller","phase":"down","code":1023,"key":"BUTTON_PAUSE","value":1,"time":1.5})");
  EventController up(Type::BUTTON_STATUS_CHANGED, &pad, 704);
  EXPECT_EQ(jsonAt(up), R"({"type":"controller","phase":"up","code":704,"value":0,"time":1.5})");
  EventController gone(Type::CONNECTION, &pad, false);
  EXPECT_EQ(jsonAt(gone), R"({"type":"controller","phase":"disconnected","time":1.5})");
}

TEST(EventJson, ANumberThatJsonLacksIsNull) {
  EventAcceleration event({.x = 0.25, .y = -1, .z = std::numeric_limits<double>::infinity()});
  EXPECT_EQ(jsonAt(event), R"({"type":"acceleration","x":0.25,"y":-1,"z":null,"time":1.5})");
}

TEST(EventJson, ADeviceNameStaysText) {
  const Device device{.id = 1, .name = "a\"\\\n\x1b\xc2\x9b\xff", .kinds = {DeviceKind::Pen}};
  EventDevice event(true);
  EXPECT_EQ(jsonAt(event, &device), R"({"type":"device","phase":"connected","kinds":["pen"],"time":1.5,)"
                                    R"("device":"a\"\\\n\u001b\u009b\ufffd","device_id":1})");
}

TEST(EventJson, PlainPayloadsAreData) {
  const auto expected = [](const std::string& data) {
    return R"({"type":"custom","name":"n","data":)" + data + R"(,"time":1.5})";
  };
  EXPECT_EQ(customJson(true), expected("true"));
  EXPECT_EQ(customJson(-3), expected("-3"));
  EXPECT_EQ(customJson(0.1F), expected("0.1"));
  EXPECT_EQ(customJson(std::numeric_limits<std::uint64_t>::max()), expected("18446744073709551615"));
  EXPECT_EQ(customJson("hi"), expected(R"("hi")"));
  EXPECT_EQ(customJson(nlohmann::json{{"points", 10}}), expected(R"({"points":10})"));
}

TEST(EventJson, APayloadsNumbersKeepTheirKindAndValue) {
  const auto expected = [](const std::string& data) {
    return R"({"type":"custom","name":"n","data":)" + data + R"(,"time":1.5})";
  };
  EXPECT_EQ(customJson(10.0), expected("10.0"));
  EXPECT_EQ(customJson(10.0F), expected("10.0"));
  EXPECT_EQ(customJson(0.0), expected("0.0"));
  EXPECT_EQ(customJson(-0.0), expected("-0.0"));
  EXPECT_EQ(customJson(1e22), expected("1e+22"));
  EXPECT_EQ(customJson(9007199254740992.0), expected("9007199254740992.0"));
  EXPECT_EQ(customJson(std::numeric_limits<std::int64_t>::min()), expected("-9223372036854775808"));
  const std::string nested = R"({"a":[10.0,10,-0.0,18446744073709551615]})";
  EXPECT_EQ(customJson(nlohmann::json::parse(nested)), expected(nested));
}

TEST(JsonWriter, MillionthsAreWrittenAsTheirNumberIs) {
  for (std::int64_t scale = 1; scale < 100'000'000'000'000'000; scale *= 10) {
    for (const std::int64_t count : {scale, -scale, scale - 1, scale + 1, scale + 50, scale + scale / 7}) {
      std::string quick;
      std::string plain;
      JsonWriter(quick).millionths(count);
      JsonWriter(plain).number(static_cast<double>(count) / 1e6);
      EXPECT_EQ(quick, plain);
    }
  }
}

TEST(EventJson, OtherPayloadsAreOpaque) {
  const std::string opaque = R"({"type":"custom","name":"n","opaque":true,"time":1.5})";
  EXPECT_EQ(customJson(Vec2()), opaque);
  EventCustom event("n");
  EXPECT_EQ(jsonAt(event), R"({"type":"custom","name":"n","time":1.5})");
  event.setUserData(&event);
  EXPECT_EQ(jsonAt(event), opaque);
}

TEST(EventJson, FocusNamesItsNodes) {
  const auto field = Node::create();
  field->setName("field");
  EventFocus event(nullptr, field.get());
  EXPECT_EQ(jsonAt(event), R"({"type":"focus","gained":"field","time":1.5})");
}

TEST(RouteJson, NestedEventsStandUnderTheirListenerAndSkipsAreOptional) {
  const Route route{
      .steps = {{.listener = "veil", .skipped = SkipReason::Paused},
                {.listener = "ok", .touchId = 2, .outcome = {.claimed = true, .swallowed = true}}},
      .nested = {{.event = "custom click", .parentStep = 1}},
  };
  const auto write = [&route](RouteDetail detail) {
    std::string text;
    JsonWriter json(text);
    writeRoute(json, route, detail);
    return text;
  };
  const std::string called = R"({"listener":"ok","touch":2,"claimed":true,"swallowed":true,"stopped":false,)"
                             R"("nested":[{"event":"custom click","route":[]}]})";
  EXPECT_EQ(write(RouteDetail::CalledListeners), "[" + called + "]");
  EXPECT_EQ(write(RouteDetail::SkippedListenersToo),
            R"([{"listener":"veil","skipped":"paused"},)" + called + "]");
}

}  // namespace
}  // namespace inputbus
