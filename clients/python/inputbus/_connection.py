"""JSON-RPC on a Unix socket, with a deadline on every wait."""

import json
import math
import os
import select
import socket
import time
from collections.abc import Callable
from typing import Any

from ._errors import Disconnected, Dropped, RequestError, Timeout

LONGEST_LINE = 1 << 20  # The service's limit.
RETRY_INTERVAL = 0.02
READ_SIZE = 1 << 14  # Small, so that the service sees a slow loop read, and does not take it for stopped.


class Deadline:
    def __init__(self, seconds: float) -> None:
        if not seconds >= 0:
            raise ValueError(f"a timeout must be 0 or more seconds, not {seconds}")
        self._seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - time.monotonic(), 0)

    def check(self, what: str) -> None:
        if self.left == 0:
            raise Timeout(f"waited {self._seconds:g} s for {what}")

    def pause(self, what: str) -> None:
        """Between two tries at something that cannot be waited for."""
        self.check(what)
        time.sleep(min(RETRY_INTERVAL, self.left))


def default_path() -> str:
    folder = os.environ.get("XDG_RUNTIME_DIR")
    if not folder:
        raise ValueError("XDG_RUNTIME_DIR is not set, so the socket's path must be given")
    return os.path.join(folder, "inputbus.sock")


def open_socket(path: str, deadline: Deadline, wait: bool) -> socket.socket:
    while True:
        stream = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        try:
            stream.connect(path)
            return stream
        except OSError as error:
            stream.close()
            is_absent = isinstance(error, (FileNotFoundError, ConnectionRefusedError))
            if not (isinstance(error, BlockingIOError) or (wait and is_absent)):
                hint = "; is the service running?" if is_absent else ""
                raise Disconnected(f"cannot connect to {path}: {error.strerror or error}{hint}") from None
        deadline.pause(f"a service at {path}")


class Connection:
    """It reads while it writes, so a service that is busy sending to it never blocks it."""

    def __init__(self, stream: socket.socket, on_event: Callable[[dict[str, Any]], None]) -> None:
        self._stream = stream
        self._on_event = on_event
        self._unsent = bytearray()  # What a timeout interrupted stays here, so no line is ever torn.
        self._unread = bytearray()
        self._last_id = 0
        self._is_awaited = False  # The answer to the last request.
        self._reply: dict[str, Any] = {}
        self._end: tuple[type[Disconnected], str] | None = None

    def close(self, reason: str = "the client is closed", kind: type[Disconnected] = Disconnected) -> None:
        self._end = self._end or (kind, reason)
        self._stream.close()

    def queue(self, method: str, params: dict[str, Any], **members: Any) -> None:
        """Adds a message to what the next wait sends."""
        message: dict[str, Any] = {"jsonrpc": "2.0", **members, "method": method, "params": params}
        line = json.dumps(message, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode()
        if len(line) >= LONGEST_LINE:
            raise ValueError(f"the message has {len(line)} bytes, and the service's limit is 1 MiB")
        self._unsent += line + b"\n"

    def notify(self, method: str, params: dict[str, Any], deadline: Deadline) -> None:
        self.queue(method, params)
        self.wait(lambda: not self._unsent, deadline, "the service to read")

    def call(self, method: str, params: dict[str, Any], deadline: Deadline) -> Any:
        self._last_id += 1
        self.queue(method, params, id=self._last_id)
        self._is_awaited = True
        try:
            self.wait(lambda: not self._is_awaited, deadline, f"the answer to {method}")
        finally:
            self._is_awaited = False
        if "error" in self._reply:
            raise RequestError(self._reply["error"]["message"], self._reply["error"]["code"])
        return self._reply["result"]

    def wait(self, is_done: Callable[[], bool], deadline: Deadline, what: str) -> None:
        """Looks at the socket at least once, even if the deadline has passed."""
        while not is_done():
            self._exchange(min(deadline.left, 3600))
            if not is_done():
                deadline.check(what)

    def _exchange(self, seconds: float) -> None:
        if self._end is not None:
            kind, reason = self._end
            raise kind(reason)
        poller = select.poll()
        poller.register(self._stream, select.POLLIN | (select.POLLOUT if self._unsent else 0))
        for _, ready in poller.poll(math.ceil(seconds * 1000)):
            if ready & ~select.POLLOUT:
                self._receive()
            if ready & select.POLLOUT:
                self.send_some()

    def send_some(self) -> None:
        """Never waits or fails: the next read meets the cause, after the service's last words."""
        try:
            del self._unsent[:self._stream.send(self._unsent, socket.MSG_NOSIGNAL)]
        except OSError:
            pass

    def _receive(self) -> None:
        try:
            data = self._stream.recv(READ_SIZE)
        except ConnectionError:
            data = b""
        if not data and self._unread:
            return self.close("the service has closed the connection in mid-message", Dropped)
        if not data:
            return self.close("the service has closed the connection")
        self._unread += data
        if b"\n" in data:
            *lines, self._unread = self._unread.split(b"\n")
            for line in lines:
                self._take(json.loads(line))

    def _take(self, message: dict[str, Any]) -> None:
        if message.get("method") == "event":
            self._on_event(message["params"])
        elif "error" in message and message.get("id") is None:
            # The service can read every line of ours, so this is about the connection.
            self.close(f"the service has closed the connection: {message['error']['message']}", Dropped)
        elif self._is_awaited and "method" not in message and message.get("id") == self._last_id:
            self._reply = message
            self._is_awaited = False
        else:
            self._undo(message)

    def _undo(self, late_reply: dict[str, Any]) -> None:
        """Ends a subscription that was made after its caller had given up."""
        result = late_reply.get("result")
        if isinstance(result, dict) and "subscription" in result:
            self.queue("unsubscribe", {"subscription": result["subscription"]})
            self.send_some()
