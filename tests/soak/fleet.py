"""The soak's processes: a broker, and two sites that each have a service, a bridge and clients."""

import contextlib
import getpass
import itertools
import json
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from books import Gap
from clients import Connection

HERE = Path(__file__).absolute().parent
PATIENCE = 60  # Seconds. Only a hang takes this long.


class Failure(Exception):
    pass


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise Failure(f"waited {PATIENCE} s for {what}")
        time.sleep(0.02)


class Child:
    def __init__(self, name: str, command: list[str | Path], log: Path) -> None:
        self.name = name
        self.log = log
        self.was_ended = False  # By the soak.
        with log.open("wb") as file:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file)

    def lines(self) -> list[str]:
        return self.log.read_text(errors="replace").splitlines()

    def wait_to_say(self, text: str) -> None:
        def has_said() -> bool:
            self.check()
            return any(text in line for line in self.lines())

        wait_for(f"{self.name} to say {text!r}", has_said)

    def check(self) -> None:
        if not self.was_ended and self.process.poll() is not None:
            raise Failure(f"{self.name} ended with status {self.process.returncode}: {self.lines()[-3:]}")

    def kill(self) -> None:
        self.was_ended = True
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        self.was_ended = True
        self.process.terminate()
        wait_for(f"{self.name} to stop", lambda: self.process.poll() is not None)
        if self.process.returncode != 0:
            raise Failure(f"{self.name} stopped with status {self.process.returncode}")

    def memory(self) -> int:
        """Resident KiB that no file backs."""
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("RssAnon:")[1].split()[0])


class Fleet:
    def __init__(self, program: Path, folder: Path, cleanup: contextlib.ExitStack) -> None:
        self.program = program
        self.folder = folder
        self.cleanup = cleanup
        self._children: list[Child] = []
        # Bound but not listening, so that nothing else takes the port.
        placeholder = cleanup.enter_context(socket.socket())
        placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        placeholder.bind(("127.0.0.1", 0))
        self.port = placeholder.getsockname()[1]
        settings = folder / "mosquitto.conf"
        settings.write_text(f"user {getpass.getuser()}\nlistener {self.port} 127.0.0.1\n"
                            "allow_anonymous true\n")
        self.start("broker", "/usr/sbin/mosquitto", "-c", settings).wait_to_say(" running")
        self.sites = (Site(self, "a", "--script", HERE / "screen.lua", "--record", folder / "journal.jsonl"),
                      Site(self, "b"))
        for site in self.sites:
            site.start_bridge()
        for site, role in itertools.product(self.sites, ["listen", "post", "visit"]):
            site.start_client(role)
        self.wait_for_flow()

    def start(self, name: str, *command: str | Path) -> Child:
        child = Child(name, list(command), self.folder / f"{len(self._children)} {name}.log")
        self._children.append(child)
        self.cleanup.callback(child.kill)
        return child

    def check(self) -> None:
        for child in self._children:
            child.check()

    def other(self, site: "Site") -> "Site":
        return self.sites[site is self.sites[0]]

    def wait_for_flow(self) -> None:
        """Until an event from now on has crossed each way, and health has counted all before it."""
        marks = [(site, len(site.raised)) for site in self.sites]
        for site, mark in marks:
            arrived = self.other(site).arrived
            wait_for(f"an event from {site.name} to cross",
                     lambda: arrived and arrived[-1][0] in dict(site.raised[mark:]))
        for site in self.sites:
            site.fresh_health()


class Site:
    def __init__(self, fleet: Fleet, name: str, *options: str | Path) -> None:
        self.name = name
        self.socket = str(fleet.folder / f"{name}.sock")
        self.clients: dict[str, list[Child]] = {"listen": [], "post": [], "visit": []}  # The last one runs.
        self.answered: list[str] = []  # Of the bursts.

        # As a subscriber that is never disturbed hears them.
        self.dispatched: list[str] = []
        self.raised: list[tuple[str, float]] = []
        self.arrived: list[tuple[str, float]] = []

        self.drops: list[dict[str, int]] = []  # For each run of the bridge.
        self.gaps_out: list[Gap] = []
        self.gaps_in: list[Gap] = []

        self._fleet = fleet
        self._posters = itertools.count()
        self.service = fleet.start(f"service {name}", fleet.program, "serve", "--socket", self.socket,
                                   *options)
        self.service.wait_to_say("listening on")
        self.control = fleet.cleanup.enter_context(contextlib.closing(Connection(self.socket)))
        witness = Connection(self.socket)
        witness.call("subscribe", names=["n"], monitor=True)
        threading.Thread(target=self._witness, args=[witness], daemon=True).start()
        watcher = fleet.start(f"health {name}", "mosquitto_sub", "-h", "127.0.0.1", "-p", str(fleet.port),
                              "-t", f"inputbus/{name}/health")
        self._health_log = fleet.cleanup.enter_context(watcher.log.open())
        self._unread = ""

    def _witness(self, connection: Connection) -> None:
        for message in connection.messages():
            event = message["params"]["event"]["data"]["id"]
            (self.raised if event.startswith(self.name) else self.arrived).append((event, time.monotonic()))
            self.dispatched.append(event)

    def start_client(self, role: str) -> None:
        self.clients[role].append(self._fleet.start(
            f"{role} {self.name}", sys.executable, "-B", HERE / "clients.py", role, self.socket,
            f"{self.name}{next(self._posters)}"))

    def start_bridge(self) -> None:
        self.drops.append({})
        self.bridge = self._fleet.start(
            f"bridge {self.name}", self._fleet.program, "bridge", "--mqtt", f"127.0.0.1:{self._fleet.port}",
            "--socket", self.socket, "--id", self.name, "--publish", "n", "--subscribe", "n",
            "--health-interval", "0.1")
        self.bridge.wait_to_say("connected to the broker")
        self.bridge.wait_to_say("connected to the service")
        self.fresh_health()

    def burst(self, count: int) -> None:
        poster = f"{self.name}{next(self._posters)}"
        events = [f"{poster}:{number}" for number in range(count)]
        self.control.send("n", *({"id": event} for event in events))
        self.answered += events

    def fresh_health(self) -> dict[str, Any]:
        """One that the bridge wrote after this call began: up to two older ones may be on their way."""
        self._read_health()
        news: list[dict[str, Any]] = []

        def has_come() -> bool:
            news.extend(health for health in self._read_health() if health.get("service"))
            return len(news) > 2

        wait_for(f"the health of bridge {self.name}", has_come)
        self.drops[-1] = news[-1].get("dropped_by", {})
        return news[-1]

    def _read_health(self) -> list[dict[str, Any]]:
        *lines, self._unread = (self._unread + self._health_log.read()).split("\n")
        return [json.loads(line) for line in lines]
