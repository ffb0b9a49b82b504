"""Plays recordings with the built program."""

import json
import subprocess
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from programs import PROGRAM, run_inputbus, started


def parse(lines: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in lines.splitlines()]


def replay(recording: bytes, *options: str | Path) -> list[dict[str, Any]]:
    """The JSON lines of a recording that plays with no message."""
    out, err = run_inputbus("replay", "-", "--json", "--speed", "max", *options, stdin=recording)
    assert err == ""
    return parse(out)


def started_with_pipes(*arguments: str | Path) -> AbstractContextManager["subprocess.Popen[bytes]"]:
    """The running program, with unbuffered pipes for all three streams."""
    pipe = subprocess.PIPE
    return started(PROGRAM, *arguments, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
