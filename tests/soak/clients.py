"""The soak's clients. As a program it runs one: clients.py ROLE SOCKET NAME."""

import itertools
import json
import socket
import sys
import time
from collections.abc import Iterator
from typing import Any, NoReturn

EVENTS_PER_SECOND = 60
VISITS_PER_SECOND = 20


class Connection:
    def __init__(self, path: str) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.connect(path)
        self._lines = self._socket.makefile("rb")

    def close(self) -> None:
        self._lines.close()
        self._socket.close()

    def call(self, method: str, **params: object) -> Any:
        self._write(method=method, params=params, id=1)
        return next(message for message in self.messages() if "id" in message)["result"]

    def send(self, name: str, *payloads: object) -> None:
        """Posts an event for each, and waits until the last has been dispatched."""
        *others, last = ({"type": "custom", "name": name, "data": data} for data in payloads)
        for event in others:
            self._write(method="post", params={"event": event})
        self.call("post", event=last)

    def _write(self, **members: object) -> None:
        self._socket.sendall(json.dumps({"jsonrpc": "2.0", **members}).encode() + b"\n")

    def messages(self) -> Iterator[Any]:
        return (json.loads(line) for line in self._lines if line.endswith(b"\n"))


def say(line: str) -> None:
    """In one write, so that a kill tears no line."""
    sys.stdout.buffer.write(line.encode() + b"\n")
    sys.stdout.buffer.flush()


def post(path: str, name: str) -> None:
    """Prints the ID of each event once the service has answered."""
    connection = Connection(path)
    for number in itertools.count():
        connection.send("n", {"id": f"{name}:{number}", "text": "x" * (number % 200)})
        say(f"{name}:{number}")
        time.sleep(1 / EVENTS_PER_SECOND)


def listen(path: str, _: str) -> NoReturn:
    """Prints the ID of each event, and "end" with the service's reason whenever it is dropped."""
    while True:
        connection = Connection(path)
        connection.call("subscribe", names=["n", "ballast"], monitor=True)
        reason = ""
        for message in connection.messages():
            if "error" in message:
                reason = message["error"]["message"]
            elif message["params"]["event"]["name"] == "n":
                say(message["params"]["event"]["data"]["id"])
        say(f"end {reason}")
        connection.close()


def visit(path: str, _: str) -> None:
    """Comes, taps and goes. Some visits swallow the tap, and some leave with the finger down."""
    for number in itertools.count():
        connection = Connection(path)
        if number % 5 == 0:
            connection.call("subscribe", types=["touch"], priority=-1, swallow=True)
        for phase in ["began"] if number % 7 == 0 else ["began", "moved", "ended"]:
            connection.call("post", event={"type": "touch", "phase": phase, "touches": [{"x": 9, "y": 9}]})
        connection.close()
        time.sleep(1 / VISITS_PER_SECOND)


if __name__ == "__main__":
    {"post": post, "listen": listen, "visit": visit}[sys.argv[1]](*sys.argv[2:])
