"""A loopback proxy in front of a real broker, which makes it slow, old or out of reach."""

import contextlib
import socket
import threading
import time
from collections.abc import Callable
from typing import Self

from broker import Broker

# Given a CONNECT packet, the answer with which to close the connection, or None to let it through.
Gate = Callable[[bytes], bytes | None]


def is_version_5(connect: bytes) -> bool:
    return connect.partition(b"MQTT")[2][:1] == b"\x05"


def refuses_version_5(connect: bytes) -> bytes | None:
    """As MQTT 3.1.1 says that a broker must."""
    return b"\x20\x02\x00\x01" if is_version_5(connect) else None


def closes_at_version_5(connect: bytes) -> bytes | None:
    return b"" if is_version_5(connect) else None


class Link:
    def __init__(self, broker: Broker, gate: Gate = lambda _: None, bytes_per_second: float = 1e12) -> None:
        self.loses_answers = False  # While set, nothing from the broker arrives.
        self._broker = broker
        self._gate = gate
        self._bytes_per_second = bytes_per_second
        self._sockets: list[socket.socket] = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def cut(self) -> None:
        """Ends the present connections."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=[self._listener.accept()[0]], daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with contextlib.suppress(OSError), client:
            connect = client.recv(65536)
            if (answer := self._gate(connect)) is not None:
                return client.sendall(answer)
            with socket.create_connection(("127.0.0.1", self._broker.port)) as broker:
                self.loses_answers = False
                self._sockets += [client, broker]
                broker.sendall(connect)
                answers = threading.Thread(target=self._carry, args=[broker, client, True], daemon=True)
                answers.start()
                self._carry(client, broker, False)
                answers.join()

    def _carry(self, source: socket.socket, target: socket.socket, is_from_broker: bool) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(4096):
                if not (is_from_broker and self.loses_answers):
                    target.sendall(data)
                time.sleep(len(data) / self._bytes_per_second)
        with contextlib.suppress(OSError):
            target.shutdown(socket.SHUT_WR)
