"""The program's client commands, the C++ example, and the manual's socat example."""

import json
import re
import subprocess
from pathlib import Path

from programs import MENU, PATIENCE, PROGRAM, wait_until
from service import custom, run_in, serving, short_folder, started_in, story, touch


def test_the_socat_example_prints_what_the_manual_says() -> None:
    script, expected = re.findall(r"```\w+\n(.*?)```", Path("docs/protocol.md").read_text(), re.DOTALL)[:2]
    with serving() as service:
        printed = run_in(service.path.parent, "sh", "-c", script)
    assert re.sub(r'"time":[\d.e+]+', "", printed) == re.sub(r'"time":[\d.]+', "", expected)


def test_the_cpp_example_posts() -> None:
    with serving() as service:
        listener = service.subscriber(names=["progress", "score"])
        assert '"socket:1"' in run_in(service.path.parent, "examples/socket_client")
        assert [event["data"] for event in listener.events_so_far()] == [0, 25, 50, 75, 100, {"points": 10}]


def test_send_makes_gestures_keys_and_custom_events() -> None:
    with serving("--script", MENU) as service:
        listener = service.subscriber(priority=-1)

        def send(*words: str, status: int = 0) -> str:
            return run_in(service.path.parent, PROGRAM, "send", *words, status=status)

        assert "touch began: socket:1 (claimed), Play (claimed, swallowed)\n" in send("tap", "Play")
        began = json.loads(send("tap", "960,300", "--json").splitlines()[0])
        assert began["route"][1]["listener"] == "Options"
        listener.events_so_far()
        send("swipe", "-10", "0", "30", "8", "--steps", "2", "--duration", "0")
        assert [story(event) for event in listener.events_so_far()] == [
            ("began", (-10, 0)),
            ("moved", (10, 4)),
            ("moved", (30, 8)),
            ("ended", (30, 8)),
        ]
        send("key", "shift+a", "KEY_1")
        assert [event.get("text") for event in listener.events_so_far()] == [None, "A", None, None, "1", None]
        send("key", "a", "--device", "Scanner")
        assert [event["device"] for event in listener.events_so_far()] == ["Scanner"] * 2
        send("score", "[1,2]")
        send("custom", "tap", '"text"')
        assert {e["name"]: e["data"] for e in listener.events_so_far()} == {"score": [1, 2], "tap": "text"}

        assert "no node" in send("tap", "Nothing", status=2)
        assert "no key" in send("key", "a", "nothing", status=2)
        assert "not JSON" in send("score", "{", status=2)
        assert "X1 Y1 X2 Y2" in send("swipe", "1", "2", status=2)
        assert listener.events_so_far() == []


def test_watch_prints_even_what_is_swallowed_and_keeps_the_terminal_safe() -> None:
    with serving("--script", MENU) as service:
        folder, pipe = service.path.parent, subprocess.PIPE
        with (
            started_in(folder, PROGRAM, "watch", "--count", "2", stdout=pipe) as plain,
            started_in(folder, PROGRAM, "watch", "--count=1", "--json", "--name", "a\x1b",
                       stdout=pipe) as lines,
        ):
            wait_until(lambda: service.counter("subscriptions") == 2)
            client = service.connect()
            client.post(touch("began", (0, 400, 300)))
            client.post(custom("a\x1b", {"b": 1}))
            first, second = plain.communicate(timeout=PATIENCE)[0].decode().splitlines()
            assert "touch began  #0 400,300" in first and second.endswith('custom a\\x1b  data={"b":1}')
            assert not first.lstrip().startswith("-"), "times count from before the subscription"
            assert json.loads(lines.communicate(timeout=PATIENCE)[0])["data"] == {"b": 1}
            assert (plain.returncode, lines.returncode) == (0, 0)
        assert "must be one of" in run_in(folder, PROGRAM, "watch", "--type", "sound", status=2)


def test_stats_has_three_forms() -> None:
    with serving() as service:
        folder = service.path.parent
        service.connect().post(custom("a"))
        stats = json.loads(run_in(folder, PROGRAM, "stats", "--json"))
        assert stats["server"]["posted"] == 1 and stats["latency_us"]["samples"] > 0
        assert re.search(r"^posted +1$", run_in(folder, PROGRAM, "stats"), re.MULTILINE)
        metrics = run_in(folder, PROGRAM, "stats", "--prometheus").splitlines()
        assert "inputbus_server_posted_total 1" in metrics
        assert stats["input"]["accepted"] == 0 and stats["normal"]["accepted"] == stats["accepted"] > 0
        assert stats["normal"]["latency_us"]["samples"] > 0 and stats["normal"]["unheard"] == 1
        assert {producer["priority"] for producer in stats["producers"]} == {"normal"}
        assert 'inputbus_class_unheard_total{priority="normal"} 1' in metrics
        form = r'# (HELP|TYPE) \w+ .+|inputbus_\w+(\{(\w+="[^"]*",?)+\})? [\d.]+'
        assert [text for text in metrics if not re.fullmatch(form, text)] == []


def test_serve_plays_a_recording_to_subscribers() -> None:
    with serving("--replay", "-", "--speed", "max", stdin=subprocess.PIPE) as service:
        listener = service.subscriber(types=["key"])
        assert service.process.stdin
        service.process.stdin.write(Path("samples/scanner.evemu").read_bytes())
        service.process.stdin.close()
        typed = ""
        while len(typed) < 5:
            typed += listener.event().get("text", "")
        assert typed == "Ab-12"


def test_a_client_names_the_socket_that_is_not_there() -> None:
    with short_folder() as folder:
        assert f"cannot connect to {folder}/inputbus.sock" in run_in(folder, PROGRAM, "stats", status=1)
        assert "XDG_RUNTIME_DIR" in run_in(folder, "env", "-u", "XDG_RUNTIME_DIR", PROGRAM, "serve", status=2)
