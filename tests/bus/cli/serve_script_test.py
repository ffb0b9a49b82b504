"""A script behind the socket: its errors, its payloads and its memory."""

import contextlib
from pathlib import Path

from programs import MENU
from service import Client, custom, serving, touch
from unattended import save_script

DIALOG = """local function listen(name, priority, handler)
  local listener = cc.EventListenerTouchOneByOne:create()
  listener:setName(name)
  listener.onTouchBegan = handler
  dispatcher:addEventListenerWithFixedPriority(listener, priority)
end
listen("Dialog", 1, function() error("broken") end)
listen("Pay", 2, function() print("paid") return true end)
"""


def test_an_error_in_a_dialog_keeps_the_tap_from_what_is_behind_it(tmp_path: Path) -> None:
    script = save_script(tmp_path, DIALOG)
    with serving("--script", script) as service:
        client = service.connect()
        [step] = client.post(touch("began", (0, 1, 1)))
        assert (step["listener"], step["threw"]) == ("Dialog", True)
        client.post(touch("ended", (0, 1, 1)))
        assert client.call("stats")["exceptions"] == 1
        assert service.log().count(f"{script}:7: broken") == 1 and "paid" not in service.log()


def test_an_empty_array_can_be_said_and_survives_an_echo(tmp_path: Path) -> None:
    script = save_script(tmp_path, """
        on("echo", function(event) dispatcher:dispatchCustomEvent("out", event:getPayload()) end)
        on("make", function() dispatcher:dispatchCustomEvent("out", { items = cc.array(), map = {} }) end)""")
    data = {"items": [], "map": {}, "holes": [1, None, 3]}
    with serving("--script", script) as service:
        client = service.subscriber(names=["out"])
        client.post(custom("make"))
        client.post(custom("echo", data))
        assert [event["data"] for event in client.events_so_far()] == [{"items": [], "map": {}}, data]
        assert "payload" not in service.log()


def test_what_cannot_cross_is_named_once(tmp_path: Path) -> None:
    script = save_script(tmp_path, r"""on("go", function()
          dispatcher:dispatchCustomEvent("a", { items = { 1, 0 / 0 } })
          dispatcher:dispatchCustomEvent("b", math.huge)
          dispatcher:dispatchCustomEvent("c", { 0 / 0, order = { total = 3, done = print } })
          dispatcher:dispatchCustomEvent("d", { name = "caf\xe9", good = "caf\u{e9}" })
          dispatcher:dispatchCustomEvent("e", { [0.5] = 1 })
        end)""")
    with serving("--script", script) as service:
        for _ in range(3):
            service.connect().post(custom("go"))
        warnings = [text.partition("the script's event ")[2] for text in service.log().splitlines()]
    opaque = ", so outside the script the whole payload is opaque"
    assert list(filter(None, warnings)) == [
        '"a": "payload.items[2]" is NaN, which JSON shows as null',
        '"b": "payload" is infinite, which JSON shows as null',
        '"c": "payload.order.done" is a function' + opaque,
        '"d": "payload.name" has bytes that JSON shows as U+FFFD',
        '"e": "payload" has a key that is neither text nor a whole number' + opaque,
    ]


def test_clients_that_come_and_go_leave_the_scripts_heap_flat(tmp_path: Path) -> None:
    """Lua counts its heap to the byte."""
    script = save_script(tmp_path, f"""
        dofile([[{MENU}]])
        local listener, peak = cc.EventListenerTouchOneByOne:create(), 0
        function listener.onTouchBegan() peak = math.max(peak, collectgarbage("count")) end
        dispatcher:addEventListenerWithFixedPriority(listener, -1)
        collectgarbage()
        local live = collectgarbage("count")
        on("ask", function() dispatcher:dispatchCustomEvent("growth", peak / live) end)""")
    with serving("--script", script) as service:
        for _ in range(3000):
            with contextlib.closing(Client(service.path)) as client:
                client.post(touch("began", (0, 400, 300)))
        client = service.subscriber(names=["growth"])
        client.post(custom("ask"))
        assert 1 < client.event()["data"] < 4
