"""The protocol, as a client in another language meets it."""

import json
import re
import socket
from collections.abc import Iterator
from typing import Any

import pytest
from programs import MENU, wait_until
from service import Json, Service, custom, line, serving, story, touch


@pytest.fixture(name="service")
def start_service() -> Iterator[Service]:
    with serving() as service:
        yield service


def post_line(event: object) -> bytes:
    return line("post", {"event": event}, id=1)


def test_a_tap_is_told_which_button_took_it() -> None:
    with serving("--script", MENU, "--screen", "800x480") as service:
        client = service.connect()
        dump = client.call("dump")
        assert dump["screen"] == {"width": 1920, "height": 1080}
        assert dump["frame"] == {"width": 800, "height": 480}
        x, y, width, height = next(node["bounds"] for node in dump["nodes"] if node["name"] == "Options")
        finger = (9, x + width / 2, y + height / 2)
        assert client.post(touch("began", finger)) == [
            {"listener": "Options", "touch": 0, "claimed": True, "swallowed": True, "stopped": False}
        ]
        [held] = client.call("dump")["touches"]
        assert (held["x"], held["y"], held["audience"]) == (960, 300, ["Options"])
        client.post(touch("ended", finger))
        wait_until(lambda: "tap: Options" in service.log())


@pytest.mark.parametrize("request_id", [0, -7, 2**64 - 1, 1.5, "", 'é"\n', None])
def test_an_id_comes_back_as_it_went(service: Service, request_id: Any) -> None:
    client = service.connect()
    client.send(line("post", {"event": custom("a")}, id=request_id))
    assert client.read() == {"jsonrpc": "2.0", "id": request_id, "result": {"route": []}}


BAD_LINES = [
    (b"{\n", -32700, None),
    (b'"\xff"\n', -32700, None),
    (b"{} {}\n", -32700, None),
    (b"[]\n", -32600, None),
    (b"7\n", -32600, None),
    (b'{"jsonrpc":"2.0","method":1}\n', -32600, None),
    (b'{"method":"stats","id":1}\n', -32600, 1),
    (line("stats", id=[1]), -32600, None),
    (line("stats", "text", id=1), -32600, 1),
    (b"[" * 100_000 + b"]" * 100_000 + b"\n", -32600, None),
    (line("nothing", id=1), -32601, 1),
    (line("post", id=1), -32602, 1),
    (post_line({"type": "sound"}), -32602, 1),
    (post_line({"type": "focus"}), -32602, 1),
    (post_line({"type": "key", "phase": "pressed", "key": "KEY_NO_SUCH"}), -32602, 1),
    (post_line(touch("began")), -32602, 1),
    (post_line(touch("began", (0, 1e300, 0))), -32602, 1),
    (post_line(touch("began", (0, 1, 1), (0, 2, 2))), -32602, 1),
    (line("subscribe", {"types": ["sound"]}, id=1), -32602, 1),
    (line("subscribe", {"monitor": True, "priority": 1}, id=1), -32602, 1),
    (line("subscribe", {"priority": 1, "echo": False}, id=1), -32602, 1),
    (line("subscribe", {"priority": 0}, id=1), -32602, 1),
    (line("subscribe", {"area": [0, 0, 1]}, id=1), -32602, 1),
    (line("subscribe", {"names": [str(n) for n in range(1025)]}, id=1), -32001, 1),
    (line("device", {"name": ""}, id=1), -32602, 1),
    (line("device", {"name": "a", "kinds": ["toaster"]}, id=1), -32602, 1),
    (b'{"jsonrpc":"2.0","id":1,"method":"sync","params":[1e999,]}\n', -32700, None),
    (b'{"jsonrpc":"2.0","id":1e999,"method":"sync"}\n', -32602, None),
    (line("unsubscribe", {"subscription": 5}, id=1), -32602, 1),
]


def test_each_bad_line_gets_its_error_in_turn_and_the_connection_goes_on(service: Service) -> None:
    client = service.connect()
    client.send(b"".join(text + line("dump", id="good") for text, _, _ in BAD_LINES))
    for text, code, request_id in BAD_LINES:
        reply = client.read()
        assert (reply["error"]["code"], reply["id"]) == (code, request_id), text[:100]
        assert client.read()["id"] == "good"


def test_limits_fall_exactly_where_they_are_stated(service: Service) -> None:
    client = service.connect()
    client.send(line("dump", id=1)[:-1].ljust(1 << 20) + b"\r\n")
    assert "result" in client.read()
    client.send(b" " * ((1 << 20) + 1))
    assert "1 MiB" in client.read()["error"]["message"]  # Before the line has ended.
    before = service.peak_memory()
    client.send(b"x" * (64 << 20) + b"\n")
    assert client.post(custom("deep", json.loads("[" * 61 + "1" + "]" * 61))) == []
    assert service.is_sanitized() or service.peak_memory() - before < 16 << 20
    client.send(post_line(custom("deep", json.loads("[" * 62 + "1" + "]" * 62))))
    assert "64 levels" in client.read()["error"]["message"]

    numbers = [client.call("subscribe", types=["key"])["subscription"] for _ in range(64)]
    assert client.ask("subscribe")["error"]["code"] == -32001
    assert client.call("unsubscribe", subscription=numbers[0]) is True
    assert "result" in client.ask("subscribe")


def test_a_batch_gets_one_array_and_notifications_get_nothing(service: Service) -> None:
    listener, client = service.subscriber(types=["custom"]), service.connect()
    quiet = [line("post", {"event": custom("n", n)}) for n in range(5000)] + [line("nothing"), line("post")]
    mixed = [line("post", {"event": custom("last")}, id=1), line("stats", id=2), b"3", line("nothing", id=4)]
    for batch in (quiet, mixed):
        client.send(b"[" + b",".join(part.strip() for part in batch) + b"]\n")
    replies = [(reply["id"], reply.get("error", {}).get("code")) for reply in client.read()]
    assert replies == [(1, None), (2, None), (None, -32600), (4, -32601)]
    assert [event["data"] for event in listener.events_so_far()] == [*range(5000), None]
    assert service.log().count("notification that failed") == 1


@pytest.mark.parametrize("value, code", [
    ("1e999", -32602), ("-1E+999", -32602), (str(2**64), -32602), (str(-2**63 - 1), -32602),
    (r'"\ud800"', -32602), (r'{"\udc00" : "],"}', -32602), ("[" * 70 + '"]",1' + "]" * 70, -32600)])
def test_a_value_that_cannot_be_read_fails_only_its_request(service: Service, value: str, code: int) -> None:
    def post(data: object, **members: object) -> bytes:
        return line("post", {"event": custom("a", data)}, **members).strip().replace(b'"BAD"', value.encode())

    listener, client = service.subscriber(), service.connect()
    good = ['1e999,\\"]', 1e308, 2**64 - 1, "😀"]
    client.send(post("BAD") + b"\n" + post(["BAD"], id=1) + b"\n")
    client.send(b"[" + b",".join([post(good, id=2), post("BAD"), post("BAD", id=3), post(7, id=4)]) + b"]\n")
    replies = [client.read(), *client.read()]
    assert [(reply["id"], reply.get("error", {}).get("code")) for reply in replies] == [
        (1, code), (2, None), (3, code), (4, None)]
    assert [event["data"] for event in listener.events_so_far()] == [good, 7]


def test_numbers_keep_their_kind_and_value(service: Service) -> None:
    numbers = [10.0, 10, -0.0, 0.0, 1e22, 2.0**53, 5e-324, 2**53 + 1, 2**64 - 1, -2**63]
    values: list[object] = [*numbers, numbers, {"a": {"b": numbers}}, [numbers] * 20]
    listener, client = service.subscriber(), service.connect()
    for value in values:
        client.post(custom("n", value))
    assert repr([event["data"] for event in listener.events_so_far()]) == repr(values)


def test_data_of_any_size_comes_out_in_one_form(service: Service) -> None:
    listener, client = service.subscriber(), service.connect()
    for size in range(150, 250):
        data = '{ "z":1, "é\\n":[ {}, "\\u009b" ], "z":"%s", "a":null }' % ("x" * size)
        client.send(line("post", {"event": custom("a", "DATA")}).replace(b'"DATA"', data.encode()))
        expected = json.dumps(json.loads(data), sort_keys=True, separators=(",", ":"))
        assert f'"data":{expected},'.encode() in listener.lines.readline()


@pytest.mark.parametrize("form", [
    '{"jsonrpc":"2.0","method":"post","params":{"event":{"type":"custom","name":"a","data":%s}}}',
    '{"params": {"event": {"data" : %s , "name": "a", "type": "custom"}},'
    ' "method": "post", "jsonrpc": "2.0"}',
    '{"jsonrpc":"2.0","method":"post","params":{"x":{"data":%s},'
    '"event":{"type":"custom","name":"a","data":1}}}',
    '{"jsonrpc":"2.0","method":"post","x":[{"data":%s}],'
    '"params":{"event":{"type":"custom","name":"a","d\\u0061ta":1}}}'])
def test_a_line_means_the_same_after_many_like_it(service: Service, form: str) -> None:
    values = ['{"b":1,"a":[2]}', "7", "1.0", '"}}}"', "null", " true ", f'["{"x" * 300}"]', "", "1 2",
              "{", "[1]]", "tru", "1e999", '1,"name":"b"', '1}},"id":5,"x":{"y":{"z":0',
              "[" * 61 + "1" + "]" * 61, "[" * 62 + "1" + "]" * 62,
              '{"a":[0,-12,true,null,"x",{}],"b":false}', '{"a":1,"a":2}', "[-0]", "[01]", "[-]",
              "[1,]", "[1.0]", '{"a"}', '["\t"]', '["é"]', "[nul]", f"[{2**64}]"]

    def outcome(value: str, lines_before: int) -> object:
        client = service.subscriber(names=["a", "b"], monitor=True)
        client.send(f"{form % '[0]'}\n".encode() * lines_before)
        client.events_so_far()
        client.send(f"{form % value}\n".encode())
        client.send(line("sync", id="last"))
        lines = list(iter(client.lines.readline, b'{"jsonrpc":"2.0","id":"last","result":true}\n'))
        client.close()
        return [re.sub(rb'"(time|subscription)":[\d.]+', b"", text) for text in lines]

    assert [outcome(value, 40) for value in values] == [outcome(value, 0) for value in values]


def test_a_client_names_its_device_once_and_first(service: Service) -> None:
    listener, scanner, late = service.subscriber(), service.connect(), service.connect()
    assert scanner.call("device", name='Scan"ner', kinds=["keyboard"]) is True
    assert scanner.ask("device", name="Again")["error"]["code"] == -32602
    scanner.post({"type": "key", "phase": "pressed", "key": "a"})
    scanner.close()
    assert [(event["phase"], event["device"]) for event in (listener.event() for _ in range(4))] == [
        (phase, 'Scan"ner') for phase in ("connected", "pressed", "released", "disconnected")]
    late.post(custom("a"))
    assert "before it posts" in late.ask("device", name="Late")["error"]["message"]


def test_a_monitor_that_joins_in_mid_key_hears_nothing_of_that_press(service: Service) -> None:
    client = service.connect()
    client.post({"type": "key", "phase": "pressed", "key": "a"})
    listener = service.subscriber()
    for phase in ("repeated", "released", "pressed", "repeated", "released"):
        client.post({"type": "key", "phase": phase, "key": "a"})
    assert [event["phase"] for event in listener.events_so_far()] == ["pressed", "repeated", "released"]


def test_a_client_that_half_closes_gets_its_replies_and_then_the_end(service: Service) -> None:
    client = service.connect()
    requests = b"\r\n\n".join(line("post", {"event": custom("a")}, id=n).strip() for n in range(3000))
    client.send(b"\xef\xbb\xbf" + requests)
    client.socket.shutdown(socket.SHUT_WR)
    assert [json.loads(text)["id"] for text in client.lines] == list(range(3000))


def test_a_subscriber_that_half_closes_listens_until_it_goes(service: Service) -> None:
    listener, client = service.subscriber(names=["a"]), service.connect()
    listener.socket.shutdown(socket.SHUT_WR)
    for number in range(20):
        client.post(custom("a", number))
        assert listener.event()["data"] == number
    listener.close()
    wait_until(lambda: client.call("dump")["listeners"] == [])


def test_all_that_a_client_sent_before_it_went_is_dispatched(service: Service) -> None:
    listener, client = service.subscriber(names=["a"]), service.connect()
    client.send(b"".join(line("post", {"event": custom("a", n)}, id=n) for n in range(5000)))
    client.close()
    assert [listener.event()["data"] for _ in range(5000)] == list(range(5000))


def test_every_kind_of_event_crosses(service: Service) -> None:
    values = [True, 0, -1, 2**40, 2**64 - 1, 0.1, "é\0\n😀", None, [], {"a": [1, {"b": None}]}]
    events: list[Json] = [
        *(custom('na"me\n', value) for value in values),
        touch("began", (0, 10.5, 20), (1, 0.1, 7)),
        {"type": "key", "phase": "pressed", "key": "KEY_A"},
        {"type": "key", "phase": "repeated", "key": "KEY_A"},
        {"type": "key", "phase": "released", "scan_code": 30},
        {"type": "mouse", "phase": "move", "x": 3, "y": 4},
        {"type": "mouse", "phase": "down", "button": "right"},
        {"type": "mouse", "phase": "scroll", "scroll_y": -1},
        {"type": "controller", "phase": "down", "key": "BUTTON_A"},
        {"type": "controller", "phase": "axis", "code": 1000, "value": -0.5},
        {"type": "acceleration", "x": 0.25, "z": 1},
    ]
    listener, client = service.subscriber(), service.connect()
    for event in events:
        client.post({**event, "unknown": 1})
        heard = listener.events_so_far()[-1]
        assert {name: heard[name] for name in event} == event
    client.post({"type": "custom", "name": "bare"})
    assert listener.event().keys() == {"type", "name", "time"}


def test_touch_ids_are_a_connections_own(service: Service) -> None:
    listener, first, second = service.subscriber(types=["touch"]), service.connect(), service.connect()
    first.post(touch("began", (0, 1, 1), (5, 2, 2)))
    assert second.post(touch("ended", (0, 1, 1))) == []
    second.post(touch("began", (0, 3, 3)))
    first.post(touch("cancelled", (5, 2, 2)))
    second.post(touch("began", (0, 4, 4)))
    first.post(touch("ended", (0, 6, 6)))
    assert [story(event) for event in listener.events_so_far()] == [
        ("began", (1, 1), (2, 2)),
        ("began", (3, 3)),
        ("cancelled", (2, 2)),
        ("cancelled", (3, 3)),
        ("began", (4, 4)),
        ("moved", (6, 6)),
        ("ended", (6, 6)),
    ]


def test_processes_share_a_screen_by_area_and_priority(service: Service) -> None:
    rest = service.subscriber(types=["touch"], priority=5)
    left = service.subscriber(types=["touch"], area=[0, 0, 960, 1080], swallow=True)
    client = service.connect()
    route = client.post(touch("began", (0, 10, 10), (1, 960, 10)))
    assert [(step["listener"], step["swallowed"]) for step in route if step["claimed"]] == [
        ("socket:2", True),
        ("socket:1", False),
    ]
    client.post(touch("moved", (0, 1500, 10)))
    assert [story(event) for event in left.events_so_far()] == [("began", (10, 10)), ("moved", (1500, 10))]
    assert [story(event) for event in rest.events_so_far()] == [("began", (960, 10))]


def test_a_subscription_hears_its_names_until_its_owner_ends_it(service: Service) -> None:
    listener, client = service.subscriber(names=["a", "a", "b"]), service.connect()
    assert "error" in client.ask("unsubscribe", subscription=1)
    for name in "acb":
        client.post(custom(name))
    listener.call("unsubscribe", subscription=1)
    assert client.post(custom("a")) == []
    assert [event["name"] for event in listener.events_so_far()] == ["a", "b"]
