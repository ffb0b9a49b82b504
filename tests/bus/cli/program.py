"""Runs the built program."""

import contextlib
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PROGRAM = Path("bus/cli/inputbus").absolute()
PATIENCE = 120  # Seconds. Only a hang takes this long.


def run(*arguments: str | Path, stdin: bytes = b"", status: int = 0) -> tuple[str, str]:
    """Standard output and standard error, which must both be UTF-8."""
    result = subprocess.run([PROGRAM, *arguments], input=stdin, capture_output=True, timeout=PATIENCE)
    assert result.returncode == status, result.stderr
    return result.stdout.decode(), result.stderr.decode()


def parse(lines: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in lines.splitlines()]


def replay(recording: bytes, *options: str | Path) -> list[dict[str, Any]]:
    """The JSON lines of a recording that plays with no message."""
    out, err = run("replay", "-", "--json", "--speed", "max", *options, stdin=recording)
    assert err == ""
    return parse(out)


@contextlib.contextmanager
def started(*arguments: str | Path) -> Iterator["subprocess.Popen[bytes]"]:
    """The running program, with unbuffered pipes for all three streams."""
    pipe = subprocess.PIPE
    with subprocess.Popen([PROGRAM, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) as process:
        try:
            yield process
        finally:
            process.kill()
