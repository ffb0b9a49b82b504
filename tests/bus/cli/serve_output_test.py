"""`serve` goes on whatever becomes of the readers of its output."""

import os
import re
import signal
import socket
import subprocess
import tty
from collections.abc import Iterator
from pathlib import Path

import pytest
from programs import PATIENCE
from service import custom
from unattended import read_until, save_script, serving_with, stop

LINES = 12_000  # Of 1,000 bytes: more than may wait and be on its way.
NOISY = f"""
local function flood(write) for n = 1, {LINES} do write(("%05d"):format(n) .. ("x"):rep(994)) end end
on("print", function() flood(print) end)
on("write", function() flood(function(line) io.write(line, "\\n") end) end)
on("stderr", function() flood(function(line) io.stderr:write(line, "\\n") end) end)
on("warn", function() warn("@on") flood(warn) end)
on("fail", function() error("no") end)
on("say", function(event) print(event:getPayload()) end)
"""


@pytest.fixture
def noisy(tmp_path: Path) -> Path:
    return save_script(tmp_path, NOISY)


@pytest.fixture(params=["pipe", "non-blocking pipe", "socket", "terminal"])
def channel(request: pytest.FixtureRequest) -> Iterator[tuple[int, int]]:
    """Its reading end and its writing end."""
    if request.param == "terminal":
        reader, writer = os.openpty()
        tty.setraw(writer)
    elif request.param == "socket":
        reader, writer = (end.detach() for end in socket.socketpair())
    else:
        reader, writer = os.pipe()
        os.set_blocking(writer, request.param == "pipe")
    yield reader, writer
    os.close(reader)
    os.close(writer)


def count_lost(log: bytes) -> int:
    return sum(map(int, re.findall(rb" lost (\d+) lines? ", log)))


def count_kept(text: bytes) -> int:
    numbers = [int(number) for number in re.findall(rb"(\d{5})x{994}\n", text)]
    assert numbers == sorted(set(numbers))
    return len(numbers)


@pytest.mark.parametrize("way", ["print", "write", "stderr", "warn"])
def test_an_unread_stream_holds_up_nobody_and_each_line_is_kept_or_counted(
        noisy: Path, channel: tuple[int, int], way: str) -> None:
    reader, writer = channel
    with serving_with("--script", noisy, stdout=writer, stderr=writer) as service:
        service.connect().post(custom(way))
        assert service.connect().post(custom("other")) == []
        text = read_until(reader, b" in all)\n")
        service.connect().post(custom("say", "the end"))
        text += read_until(reader, b"the end\n")
        stop(service)
    kept = count_kept(text)
    # The log's few lines about this slow handler may be among the lost.
    assert 0 < kept < LINES and LINES <= kept + count_lost(text) < LINES + 10


def test_a_failing_handler_does_not_wait_for_an_unread_log(noisy: Path) -> None:
    with serving_with("--script", noisy) as service:
        client = service.connect()
        client.post(custom("stderr"))
        for _ in range(100):
            client.post(custom("fail"))
        assert client.call("stats")["exceptions"] == 100
        service.process.terminate()
        assert service.process.wait(PATIENCE) == 0


def test_what_is_never_read_is_counted_at_the_end(noisy: Path) -> None:
    with serving_with("--script", noisy) as service:
        service.connect().post(custom("print"))
        service.process.terminate()
        assert service.process.wait(PATIENCE) == 0
        out, err = service.process.communicate()
    assert count_kept(out) + count_lost(err) == LINES


def test_a_file_gets_every_line(noisy: Path, tmp_path: Path) -> None:
    with (tmp_path / "out").open("wb") as out, serving_with("--script", noisy, stdout=out) as service:
        service.connect().post(custom("print"))
        assert count_kept((tmp_path / "out").read_bytes()) == LINES
        assert count_lost(stop(service)[1]) == 0


def test_it_goes_on_when_a_reader_goes_and_counts_when_the_next_comes(noisy: Path, tmp_path: Path) -> None:
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    first = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    with fifo.open("wb") as writer, serving_with("--script", noisy, stdout=writer) as service:
        assert service.process.stderr
        log, client = service.process.stderr.fileno(), service.connect()
        os.close(first)
        client.post(custom("say", "unheard"))
        read_until(log, b"standard output: Broken pipe; going on")
        with fifo.open("rb") as second:
            client.post(custom("say", "heard"))
            assert second.readline() == b"heard\n"
            read_until(log, b"standard output lost 1 line (1 in all)")
        stop(service)


def test_it_goes_on_when_the_reader_of_both_streams_goes(noisy: Path) -> None:
    with serving_with("--script", noisy, stderr=subprocess.STDOUT) as service:
        assert service.process.stdout
        service.process.stdout.close()
        for name in ("print", "fail", "say"):
            assert service.connect().post(custom(name))[0]["listener"] == f"on {name}"
        service.process.terminate()
        assert service.process.wait(PATIENCE) == 0


def test_it_goes_on_with_a_full_disk(noisy: Path) -> None:
    with open("/dev/full", "wb") as full, serving_with("--script", noisy, stdout=full) as service:
        service.connect().post(custom("print"))
        log = stop(service)[1]
    assert log.count(b"No space left on device") == 1 and count_lost(log) == LINES


def test_it_goes_on_at_sighup(noisy: Path) -> None:
    with serving_with("--script", noisy) as service:
        client = service.connect()
        for word in ("one", "two"):
            service.process.send_signal(signal.SIGHUP)
            client.post(custom("say", word))
        assert stop(service)[0] == b"one\ntwo\n"
