"""Clients that die, stop, flood and crowd; and the server's own start and end."""

import os
import resource
import signal
import socket
import stat
import subprocess
from pathlib import Path

import pytest
from programs import PATIENCE, PROGRAM, wait_until
from service import custom, line, run_in, serving, short_folder, started_in, story, touch


def test_a_client_killed_in_mid_pinch_has_its_fingers_cancelled_and_its_keys_released() -> None:
    with serving() as service:
        listener, folder = service.subscriber(types=["touch", "key"]), service.path.parent
        with started_in(folder, PROGRAM, "send", "pinch", "500", "400", "100", "300", "--duration", "9000"):
            assert story(listener.event()) == ("began", (450, 400), (550, 400))
        cancel = listener.event()
        assert (story(cancel), cancel["reason"]) == (("cancelled", (450, 400), (550, 400)), "device_lost")

        with started_in(folder, PROGRAM, "send", "key", "shift", "--duration", "9000"):
            assert listener.event()["phase"] == "pressed"
        release = listener.event()
        assert (release["phase"], release["key"]) == ("released", "KEY_LEFT_SHIFT")
        assert release["reason"] == "device_lost"
        assert listener.call("dump")["touches"] == []


def test_a_stopped_subscriber_is_dropped_while_another_misses_nothing_and_memory_stays_flat() -> None:
    with (
        serving() as service,
        started_in(service.path.parent, PROGRAM, "watch", stdout=subprocess.DEVNULL) as stopped,
    ):
        wait_until(lambda: service.counter("subscriptions") == 1)
        stopped.send_signal(signal.SIGSTOP)
        listener, client = service.subscriber(names=["flood"]), service.connect()
        before = service.peak_memory()
        for start in range(0, 20_000, 1000):  # 80 MB, five times the bound.
            numbers = list(range(start, start + 1000))
            client.send(b"".join(line("post", {"event": custom("flood", f"{n:4000}")}) for n in numbers))
            assert [int(listener.event()["data"]) for _ in numbers] == numbers
        assert service.is_sanitized() or service.peak_memory() - before < 40 << 20
        assert f"(pid {stopped.pid}) was disconnected: it is too slow" in service.log()
        assert (service.counter("slow_disconnects"), client.call("stats")["refused"]) == (1, 0)
        stopped.send_signal(signal.SIGCONT)
        assert stopped.wait(PATIENCE) == 1


def test_the_motion_of_a_subscriber_that_does_not_read_is_merged() -> None:
    with serving() as service:
        listener, client = service.subscriber(types=["touch"]), service.connect()
        client.post(touch("began", (0, 0, 0), (1, 0, 1)))
        moves = (touch("moved", (n % 2, n, n % 2)) for n in range(2, 30_002))
        client.send(b"".join(line("post", {"event": move}) for move in moves))
        client.post(touch("ended", (0, 30_000, 0), (1, 30_001, 1)))
        heard = [story(event) for event in listener.events_so_far()]
        assert len(heard) + service.counter("merged_motion") == 30_002 > len(heard)
        assert heard[-3:-1] == [("moved", (30_000, 0)), ("moved", (30_001, 1))]
        assert heard[-1:] == [("ended", (30_000, 0), (30_001, 1))]


def test_two_hundred_clients_at_once() -> None:
    with serving() as service:
        listener = service.subscriber(names=["count"])
        clients = [service.subscriber(names=["all"]) for _ in range(200)]
        for number, client in enumerate(clients):
            client.send(b"".join(line("post", {"event": custom("count", [number, n])}) for n in range(50)))
        counts: list[list[int]] = [[] for _ in clients]
        for _ in range(200 * 50):
            number, count = listener.event()["data"]
            counts[number].append(count)
        assert counts == [list(range(50))] * 200
        assert len(listener.post(custom("all"))) == 200
        assert [client.event()["name"] for client in clients] == ["all"] * 200


def test_a_connection_past_the_limit_is_told_so() -> None:
    with serving("--max-connections", "1") as service:
        first = service.subscriber()
        assert service.connect().read()["error"]["code"] == -32001
        assert "limit of 1 connections" in run_in(service.path.parent, PROGRAM, "stats", status=1)
        assert first.call("stats")["server"]["refused_connections"] == 2


def test_running_out_of_descriptors_neither_ends_nor_spins_the_server() -> None:
    with serving() as service:
        first, pid = service.subscriber(), service.process.pid
        if service.has_symbol(b"__asan_init"):
            pytest.skip("UBSan, which comes with ASan, needs a spare descriptor to check an object's type")
        first.post(custom("warm"))
        limits = resource.prlimit(pid, resource.RLIMIT_NOFILE)
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (len(os.listdir(f"/proc/{pid}/fd")), limits[1]))
        waiting = service.connect()
        wait_until(lambda: "Too many open files" in service.log())
        threads = list(Path(f"/proc/{pid}/task").iterdir())
        for _ in range(10):
            wait_until(lambda: all((thread / "stat").read_text().split()[2] == "S" for thread in threads))
        resource.prlimit(pid, resource.RLIMIT_NOFILE, limits)
        assert waiting.post(custom("late")) == []
        assert service.log().count("Too many open files") == 1


def test_sigterm_drains() -> None:
    with serving() as service:
        listener, client = service.subscriber(), service.connect()
        client.post(touch("began", (0, 1, 2)))
        service.process.send_signal(signal.SIGSTOP)
        client.send(b"".join(line("post", {"event": custom("a", n)}) for n in range(300)))
        client.send(line("dump", id=1))
        service.process.terminate()
        service.process.send_signal(signal.SIGCONT)
        assert service.process.wait(PATIENCE) == 0
        heard = [listener.event() for _ in range(302)]
        assert [e.get("phase", e.get("data")) for e in heard] == ["began", *range(300), "cancelled"]
        assert (client.read()["id"], client.lines.read(), service.path.exists()) == (1, b"", False)


def test_the_socket_is_private_unless_a_group_is_named() -> None:
    with serving(umask=0) as service:
        assert stat.S_IMODE(service.path.stat().st_mode) == 0o600
        assert "no group" in run_in(service.path.parent, PROGRAM, "serve", "--group", "no such group",
                                    status=2)
    with serving("--group", str(os.getgid())) as service:
        assert stat.S_IMODE(service.path.stat().st_mode) == 0o660


def test_only_a_dead_socket_is_replaced() -> None:
    with short_folder() as folder:
        with serving(folder=folder) as service:
            assert "already listening" in run_in(folder, PROGRAM, "serve", status=1)
            assert service.connect().post(custom("alive")) == []
            service.process.kill()
            service.process.wait()
        assert service.path.is_socket()
        with serving(folder=folder) as service:
            assert service.connect().post(custom("again")) == []
        service.path.write_text("notes")
        assert "not a socket" in run_in(folder, PROGRAM, "serve", status=1)
        assert service.path.read_text() == "notes"
        assert "107 bytes" in run_in(folder, PROGRAM, "serve", "--socket", folder / ("x" * 200), status=2)


def test_systemd_is_told_once_the_socket_is_there() -> None:
    with short_folder() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(folder / "notify"))
        manager.settimeout(PATIENCE)
        with started_in(folder, "env", f"NOTIFY_SOCKET={folder}/notify", PROGRAM, "serve"):
            assert manager.recv(100) == b"READY=1"
            assert (folder / "inputbus.sock").is_socket()
