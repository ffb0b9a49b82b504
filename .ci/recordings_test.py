"""Plays the recordings of real devices in $RECORDINGS through the program $INPUTBUS."""

import collections
import functools
import json
import os
import subprocess
from pathlib import Path

import pytest

RECORDINGS = Path(os.environ["RECORDINGS"])
EXPECTED: dict[str, dict[str, int]] = json.loads((RECORDINGS / "expected.json").read_text())


def replay(*arguments: str) -> str:
    command = [os.environ["INPUTBUS"], "replay", "--json", "--speed", "max", *arguments]
    return subprocess.run(command, cwd=RECORDINGS, check=True, stdout=subprocess.PIPE, text=True,
                          timeout=120).stdout


@functools.cache
def summary(*names: str) -> dict[str, float]:
    return dict(json.loads(replay("--summary", *names)))


@pytest.mark.parametrize("name", EXPECTED)
def test_counts(name: str) -> None:
    counts = summary(name)
    assert {key: counts[key] for key in EXPECTED[name]} == EXPECTED[name]
    assert counts["touch_began"] == counts["touch_ended"] + counts["touch_cancelled"]
    assert counts["key_pressed"] == counts["key_released"]
    assert counts["mouse_down"] == counts["mouse_up"]
    assert counts["controller_down"] == counts["controller_up"]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_press_has_its_own_release(name: str) -> None:
    held: collections.Counter[object] = collections.Counter()
    for event in map(json.loads, replay(name).splitlines()):
        phase = event.get("phase")
        step = (phase in ("began", "pressed", "down")) - (phase in ("ended", "cancelled", "released", "up"))
        controls = [touch["id"] for touch in event.get("touches", [])]
        for control in controls or [event.get("scan_code") or event.get("code") or event.get("button")]:
            key = (event["type"], event["device_id"], control)
            held[key] += step
            assert held[key] in (0, 1), event
    assert not +held


def test_played_all_at_once_the_counts_add_up() -> None:
    together = summary(*EXPECTED)
    for key in together.keys() - {"max_touches"}:
        # Each summary rounds its own sums.
        total = sum(summary(name).get(key, 0) for name in EXPECTED)
        assert together[key] == pytest.approx(total, abs=1e-4), key
