"""Runs `serve` with whatever standard streams and environment a test chooses."""

import contextlib
import os
import select
import socket
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from programs import PATIENCE, PROGRAM, started, wait_until
from service import Service, environment, short_folder

PRELUDE = """
local dispatcher = cc.Director:getInstance():getEventDispatcher()
local function on(name, handler) dispatcher:addCustomEventListener(name, handler):setName("on " .. name) end
"""


def save_script(folder: Path, source: str) -> Path:
    """Its first line is line 1, and it has `dispatcher` and `on(name, handler)`."""
    path = folder / "screen.lua"
    path.write_text(PRELUDE.replace("\n", " ") + source)
    return path


def accepts(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0


@contextlib.contextmanager
def serving_with(*arguments: str | Path, variables: dict[str, str] | None = None,
                 **streams: Any) -> Iterator[Service]:
    """A stream that is not given is an unbuffered pipe."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    with short_folder() as folder, started(PROGRAM, "serve", *arguments, bufsize=0, **streams,
                                           env=environment(folder) | (variables or {})) as process:
        service = Service(folder, process)
        wait_until(lambda: process.poll() is not None or accepts(service.path))
        assert process.returncode is None, process.communicate()
        yield service
        for client in service.clients:
            client.close()


def read_until(descriptor: int, ending: bytes) -> bytes:
    """All that has been read once `ending` is in it."""
    text = bytearray()
    searched = 0
    while text.find(ending, searched) < 0:
        searched = max(0, len(text) - len(ending))
        assert select.select([descriptor], [], [], PATIENCE)[0], text[-500:]
        more = os.read(descriptor, 1 << 16)
        assert more, text[-500:]
        text += more
    return bytes(text)


def stop(service: Service) -> tuple[bytes, bytes]:
    """The rest of both streams. It must end well."""
    service.process.terminate()
    out, err = service.process.communicate(timeout=PATIENCE)
    assert service.process.returncode == 0, err
    return out, err
