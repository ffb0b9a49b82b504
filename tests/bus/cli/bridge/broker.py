"""A real Mosquitto on a free loopback port."""

import getpass
import json
import socket
import subprocess
from pathlib import Path
from typing import Any

from processes import Machine, Process
from programs import PATIENCE, wait_until


class Broker:
    def __init__(self, machine: Machine, *settings: str) -> None:
        self._machine = machine
        # Bound but not listening, so that nothing else takes the port while the broker is down.
        self._placeholder = socket.socket()
        self._placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._placeholder.bind(("127.0.0.1", 0))
        self.port = self._placeholder.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self._client_options = ["-h", "127.0.0.1", "-p", str(self.port), "-q", "1"]
        self._configuration = machine.folder / "mosquitto.conf"
        self._configuration.write_text("\n".join([
            f"user {getpass.getuser()}", "log_type all", f"listener {self.port} 127.0.0.1",
            *(settings or ["allow_anonymous true"]), ""]))
        self.start()

    def start(self) -> None:
        self.process = self._machine.start("/usr/sbin/mosquitto", "-c", self._configuration)
        self.process.wait_for(" running")

    def publish(self, topic: str, payload: bytes, *options: str) -> None:
        command = ["mosquitto_pub", *self._client_options, "-t", topic, "-s" if payload else "-n", *options]
        subprocess.run(command, input=payload, check=True, timeout=PATIENCE)

    def watch(self) -> "Watcher":
        """Hears every topic, from when it returns."""
        answers = self.process.output().count("Sending SUBACK to watcher")
        process = self._machine.start("mosquitto_sub", *self._client_options, "-i", "watcher", "-t", "#",
                                      "-F", "%t\t%p")
        self.process.wait_for("Sending SUBACK to watcher", answers + 1)
        return Watcher(process)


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


def make_certificate(folder: Path, name: str, address: str = "127.0.0.1") -> tuple[Path, Path]:
    """A self-signed certificate, and its key."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
                    "-nodes", "-subj", f"/CN={name}", "-addext", f"subjectAltName=IP:{address}",
                    "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key
