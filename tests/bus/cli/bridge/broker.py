"""A real Mosquitto on a free loopback port, and bridges to it."""

import getpass
import json
import re
import socket
import subprocess
from pathlib import Path
from typing import Any, Protocol

from processes import Machine, Process
from programs import PATIENCE, PROGRAM, wait_until


class Broker:
    def __init__(self, machine: Machine, *settings: str, logs_packets: bool = True) -> None:
        self._machine = machine
        self._watchers = 0
        # Bound but not listening, so that nothing else takes the port while the broker is down.
        self._placeholder = socket.socket()
        self._placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._placeholder.bind(("127.0.0.1", 0))
        self.port = self._placeholder.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self._client_options = ["-h", "127.0.0.1", "-p", str(self.port), "-q", "1"]
        self._configuration = machine.folder / "mosquitto.conf"
        logs = ["all"] if logs_packets else ["error", "warning", "notice", "information", "subscribe"]
        self._configuration.write_text("\n".join([
            f"user {getpass.getuser()}", *(f"log_type {kind}" for kind in logs),
            f"listener {self.port} 127.0.0.1", "allow_anonymous true", *settings, ""]))
        self.start()

    def start(self) -> None:
        self.process = self._machine.start("/usr/sbin/mosquitto", "-c", self._configuration)
        self.process.wait_for(" running")

    def publish(self, topic: str, payload: bytes, *options: str) -> None:
        command = ["mosquitto_pub", *self._client_options, "-t", topic, "-s" if payload else "-n", *options]
        subprocess.run(command, input=payload, check=True, timeout=PATIENCE)

    def watch(self, topics: str = "#", line: str = "%t\t%p") -> "Watcher":
        """Hears them from when it returns."""
        self._watchers += 1
        name = f"watcher{self._watchers}"
        process = self._machine.start("mosquitto_sub", *self._client_options, "-V", "5", "-i", name,
                                      "-t", topics, "-F", line)
        wait_until(lambda: re.search(f"{name} [01] ", self.process.output()), process.output)
        return Watcher(process)

    def watch_health(self) -> "Watcher":
        return self.watch("inputbus/+/health")


class Watcher:
    def __init__(self, process: Process) -> None:
        self.process = process

    def messages(self, part: str) -> list[tuple[str, str]]:
        """The topics and payloads so far, of the topics that hold `part`."""
        lines = [line.partition("\t") for line in self.process.output().split("\n")[:-1]]
        return [(topic, payload) for topic, _, payload in lines if part in topic]

    def wait_for_health(self, bridge: str, **expected: object) -> dict[str, Any]:
        """Until the latest health message has these members."""
        latest: dict[str, Any] = {}

        def has_them() -> bool:
            nonlocal latest
            for _, payload in self.messages(f"inputbus/{bridge}/health")[-1:]:
                latest = json.loads(payload)
            return all(latest.get(name) == value for name, value in expected.items())

        wait_until(has_them, lambda: latest)
        return latest


class Reachable(Protocol):
    address: str


def start_bridge(machine: Machine, broker: Reachable, name: str, *options: str | Path) -> Process:
    return machine.start(PROGRAM, "bridge", "--mqtt", broker.address, "--socket", machine.socket(name),
                         "--id", name, "--health-interval", "0.1", *options)


def make_certificate(folder: Path, name: str, address: str = "127.0.0.1") -> tuple[Path, Path]:
    """A self-signed certificate, and its key."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
                    "-nodes", "-subj", f"/CN={name}", "-addext", f"subjectAltName=IP:{address}",
                    "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key
