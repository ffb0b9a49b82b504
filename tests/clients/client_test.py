"""The Python client, against a real service."""

import itertools
import math
import os
import signal
import string
import threading
from collections.abc import Callable

import pytest
from processes import Machine
from programs import MENU, PATIENCE

import inputbus


def test_it_taps_a_lua_screen_and_is_told_which_button_took_it(machine: Machine) -> None:
    service, screen = machine.serve("--script", MENU)
    assert screen.tap("Options").taken_by == "Options"
    assert screen.tap(400, 300).taken_by == "Play"
    assert screen.tap((5, 5)).taken_by == "Background"
    screen.tap("Quit")
    screen.wait_for_node("Yes")
    assert screen.tap("Play", allow_covered=True).taken_by == "Dialog"
    answers = screen.subscribe(names="quit")
    assert screen.tap("Yes").raised == ["quit"]
    assert screen.wait_for("quit")["data"] == {"confirmed": True}
    assert answers.drain() == []
    screen.wait_for_node("Yes", visible=False)
    service.wait_for("tap: blocked by the dialog")


def test_a_name_must_stand_for_one_node_that_can_be_touched(machine: Machine) -> None:
    script = machine.folder / "nodes.lua"
    script.write_text("""
        local scene = cc.Scene:create()
        for _, row in ipairs({{"twin", 0}, {"twin", 200}, {"hidden", 0}, {"away", 5000}, {"edge", -80}}) do
          local node = cc.Node:create()
          node:setName(row[1])
          node:setPosition(row[2], 0)
          node:setContentSize(cc.size(100, 100))
          node:setVisible(row[1] ~= "hidden")
          scene:addChild(node)
        end
        cc.Director:getInstance():runWithScene(scene)""")
    _, screen = machine.serve("--script", script)
    touches = screen.subscribe("touch")
    for name, cause in {"twin": "2 visible", "hidden": "is hidden", "away": "off the", "x": "'edge'"}.items():
        with pytest.raises(inputbus.NodeError, match=cause):
            screen.tap(name)
    screen.tap("edge")
    assert next(touches)["touches"] == [{"id": 0, "x": 10, "y": 1030}]


COVERS = """
    local dispatcher = cc.Director:getInstance():getEventDispatcher()
    local scene = cc.Scene:create()
    local function add(parent, name, x, size, swallows)
      local node = cc.Node:create()
      node:setName(name)
      node:setPosition(x, 0)
      node:setContentSize(cc.size(size, size))
      parent:addChild(node)
      if swallows == nil then return node end
      local listener = cc.EventListenerTouchOneByOne:create()
      listener:setSwallowTouches(swallows)
      listener:setHitTestEnabled(true)
      listener:registerScriptHandler(function() return true end, cc.Handler.EVENT_TOUCH_BEGAN)
      listener:registerScriptHandler(function() dispatcher:dispatchCustomEvent("pressed", name) end,
                                     cc.Handler.EVENT_TOUCH_ENDED)
      dispatcher:addEventListenerWithSceneGraphPriority(listener, node)
      return node
    end
    add(scene, "row11", 0, 100, true) add(scene, "price", 20, 40) add(scene, "pay", 0, 80, true)
    add(scene, "corner", 200, 100, true) add(scene, "badge", 200, 20, true)
    add(scene, "seen", 400, 100, true) add(scene, "glass", 400, 100, false)
    add(scene, "hidden", 400, 100, true):setVisible(false)
    add(add(scene, "button", 600, 100, true), "label", 10, 50)
    add(add(scene, "group", 800, 100), "member", 0, 100, true)
    add(scene, "under", 1000, 100, true) add(scene, "", 1000, 100, true)
    add(scene, "veiled", 1200, 100, true)
    local veil = cc.EventListenerTouchOneByOne:create()
    veil:setSwallowTouches(true)
    veil.onTouchBegan = function(touch) return touch:getLocation().x > 1200 end
    dispatcher:addEventListenerWithFixedPriority(veil, -2)
    cc.Director:getInstance():runWithScene(scene)"""


def test_a_tap_on_a_covered_node_raises_and_presses_nothing(machine: Machine) -> None:
    script = machine.folder / "covers.lua"
    script.write_text(COVERS)
    _, screen = machine.serve("--script", script)
    events = screen.subscribe()
    other = machine.connect()
    with other.subscribe("touch", priority=-1, swallow=True, area=[200, 0, 100, 1080]):
        for name, cover in {"row11": "pay", "price": "pay", "corner": "socket:2", "under": r"#\d+"}.items():
            with pytest.raises(inputbus.NodeError, match=f"'{name}' is covered .* by '{cover}'"):
                screen.tap(name)
    other.call("sync")
    assert events.drain() == []
    with pytest.raises(inputbus.NodeError, match="covered"):
        screen.tap("veiled")
    assert [event for event in events.drain() if event.get("phase") in (None, "ended")] == []

    assert screen.tap("row11", allow_covered=True).taken_by == "pay"
    for name, taker in {"corner": "corner", "seen": "seen", "label": "button", "group": "member"}.items():
        assert screen.tap(name).taken_by == taker


def test_a_plain_subscription_sees_what_is_swallowed_or_stopped(machine: Machine) -> None:
    script = machine.folder / "stop.lua"
    script.write_text(MENU.read_text() + """
        dispatcher:addCustomEventListener("a", function(event) event:stopPropagation() end)""")
    _, screen = machine.serve("--script", script)
    touches, named = screen.subscribe("touch"), screen.subscribe(names="a")
    behind = screen.subscribe(["touch", "custom"], names="a", priority=1)
    assert screen.tap("Play").taken_by == "Play"
    screen.send("a")
    assert [len(subscription.drain()) for subscription in (touches, named, behind)] == [2, 1, 0]


def test_its_input_comes_from_the_device_that_it_names(machine: Machine) -> None:
    _, screen = machine.serve()
    events = screen.subscribe(["key", "device"])
    with inputbus.Client(machine.socket(), device="Scanner", kinds="keyboard", timeout=PATIENCE) as scanner:
        scanner.key("1")
        assert [(event["phase"], event["device"]) for event in events.drain()] == [
            ("connected", "Scanner"), ("pressed", "Scanner"), ("released", "Scanner")]
    with pytest.raises(inputbus.RequestError, match="kinds"):
        inputbus.Client(machine.socket(), device="Scanner", kinds="toaster", timeout=PATIENCE)


def test_with_the_role_of_a_scanner_its_keys_become_a_scan(machine: Machine) -> None:
    _, screen = machine.serve()
    events = screen.subscribe(["key", "scan"])
    with inputbus.Client(machine.socket(), device="Reader", role="scanner", timeout=PATIENCE) as scanner:
        scanner.type_text("Q\n")
        assert [(event["code"], event["role"]) for event in events.drain()] == [("Q", "scanner")]
    with pytest.raises(ValueError, match="role"):
        inputbus.Client(machine.socket(), role="scanner")


def test_a_loop_that_has_fallen_behind_ends_with_the_reason(machine: Machine) -> None:
    service, screen = machine.serve()
    events, sender = screen.subscribe(names="n"), machine.connect()
    for number in range(5000):
        sender.enqueue({"type": "custom", "name": "n", "data": f"{number:4000}"})
    service.wait_for("too slow")
    heard = []
    with pytest.raises(inputbus.Dropped, match="fell behind"):
        for event in events:
            heard.append(int(event["data"]))
    assert heard == list(range(len(heard))) != []
    with pytest.raises(inputbus.Dropped, match="fell behind"):
        screen.stats()


def test_a_bad_notification_is_not_blamed_on_the_next_call(machine: Machine) -> None:
    _, screen = machine.serve()
    screen.enqueue({"type": "custom", "name": "bad", "data": 10**30})
    assert screen.send("good") == ()
    with pytest.raises(inputbus.RequestError, match="out of range"):
        screen.send("bad", 10**30)


def test_a_swipe_and_a_pinch_follow_their_lines(machine: Machine) -> None:
    _, screen = machine.serve()
    touches = machine.connect().subscribe("touch")

    def paths() -> list[list[tuple[str, float, float]]]:
        steps = [(touch["id"], event["phase"], touch["x"], touch["y"])
                 for event in touches.drain() for touch in event["touches"]]
        return [[step[1:] for step in steps if step[0] == finger] for finger in (0, 1)]

    screen.swipe((0, 10), (100, 30), steps=2, duration=0)
    assert paths() == [[("began", 0, 10), ("moved", 50, 20), ("moved", 100, 30), ("ended", 100, 30)], []]
    screen.pinch((500, 7), 400, 100, steps=1, duration=0.01)
    assert paths() == [[("began", 300, 7), ("moved", 450, 7), ("ended", 450, 7)],
                       [("began", 700, 7), ("moved", 550, 7), ("ended", 550, 7)]]


def test_it_types_every_character_of_a_us_keyboard_or_nothing(machine: Machine) -> None:
    _, screen = machine.serve()
    keys = screen.subscribe("key")
    text = string.ascii_letters + string.digits + string.punctuation + " "
    screen.type_text(text)
    assert "".join(event.get("text", "") for event in keys.drain()) == text
    with pytest.raises(ValueError, match="é"):
        screen.type_text("café")
    screen.type_text("\r\n\t")
    assert [event["key"] for event in keys.drain()] == ["KEY_ENTER"] * 2 + ["KEY_TAB"] * 2


def test_a_chord_is_released_even_if_a_key_is_refused(machine: Machine) -> None:
    _, screen = machine.serve()
    keys = screen.subscribe("key")
    screen.key("Ctrl+c")
    assert [(event["key"], event["modifiers"]) for event in keys.drain()] == [
        ("KEY_LEFT_CTRL", ["ctrl"]), ("KEY_C", ["ctrl"]), ("KEY_C", ["ctrl"]), ("KEY_LEFT_CTRL", [])]
    with pytest.raises(inputbus.RequestError) as refusal:
        screen.key("shift+nonsense")
    assert refusal.value.code == -32602
    assert [event["phase"] for event in keys.drain()] == ["pressed", "released"]


def test_data_crosses_as_it_is_and_wait_for_leaves_the_rest(machine: Machine) -> None:
    _, screen = machine.serve()
    events = screen.subscribe("custom")
    values: list[object] = [None, False, 0, -1.5, "Zoë\n\u2028", [], {"a": [1, {}]}]
    for value in values:
        screen.send("value", value)
    screen.send("bare")
    assert "data" not in events.wait_for("bare")
    assert events.wait_for(where=lambda event: event["data"] == -1.5)["name"] == "value"
    values.remove(-1.5)
    assert [event["data"] for event in itertools.islice(events, len(values))] == values


def test_wait_for_subscribes_by_itself_and_cleans_up(machine: Machine) -> None:
    _, screen = machine.serve()
    sender = machine.connect()

    def send_once_heard() -> None:
        while not sender.send("ready", 7):
            pass

    thread = threading.Thread(target=send_once_heard)
    thread.start()
    assert screen.wait_for("ready")["data"] == 7
    thread.join()
    assert screen.send("ready") == ()


def test_what_the_service_cannot_take_is_an_error_and_the_client_goes_on(machine: Machine) -> None:
    _, screen = machine.serve()
    deep: list[object] = []
    for _ in range(100):
        deep = [deep]
    for data, error in [("x" * 2**20, ValueError), (math.nan, ValueError), (deep, inputbus.RequestError)]:
        with pytest.raises(error):
            screen.send("bad", data)
    assert screen.dump()["screen"] == {"width": 1920, "height": 1080}


def test_a_flood_that_it_hears_itself_does_not_block_it(machine: Machine) -> None:
    _, screen = machine.serve()
    events = screen.subscribe(names="n")
    for number in range(5000):
        screen.enqueue({"type": "custom", "name": "n", "data": [number, "x" * 500]})
    assert [event["data"][0] for event in events.drain()] == list(range(5000))


def test_every_call_times_out_on_a_stopped_service_and_the_client_recovers(machine: Machine) -> None:
    service, screen = machine.serve()
    events = screen.subscribe(["touch", "key"])
    service.handle.send_signal(signal.SIGSTOP)
    os.waitpid(service.handle.pid, os.WUNTRACED)
    calls: list[Callable[[], object]] = [
        lambda: screen.tap(1, 1, timeout=0.01), lambda: screen.type_text("a", timeout=0.01),
        lambda: screen.stats(timeout=0), lambda: events.wait_for(timeout=0.01),
        lambda: screen.wait_for("x", timeout=0.01), lambda: screen.wait_for_node("x", timeout=0.01),
        lambda: screen.enqueue({"type": "custom", "name": "x", "data": "x" * 999999}, timeout=0.01)]
    for call in calls:
        with pytest.raises(TimeoutError):
            call()
    service.handle.send_signal(signal.SIGCONT)
    assert [event["phase"] for event in events.drain()] == ["began", "cancelled", "pressed", "released"]
    assert screen.send("x") == ()


def test_an_iterator_ends_with_the_service_and_calls_then_fail(machine: Machine) -> None:
    service, screen = machine.serve()
    events = screen.events(names=["last"])
    machine.connect().send("last")
    service.stop()
    assert [event["name"] for event in events] == ["last"]
    with pytest.raises(inputbus.Disconnected):
        screen.stats()


def test_it_says_when_there_is_no_service(machine: Machine, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(machine.folder))
    with pytest.raises(ConnectionError, match=f"{machine.folder}/inputbus.sock.*is the service running"):
        inputbus.Client()
    with pytest.raises(inputbus.Timeout):
        inputbus.Client(wait=True, timeout=0.01)
