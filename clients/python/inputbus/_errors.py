class Error(Exception):
    """The base of this package's errors."""


class Timeout(Error, TimeoutError):
    """A time limit has passed. The client can still be used, and what it sent may still take effect."""


class Disconnected(Error, ConnectionError):
    """The service cannot be reached, or the connection has ended."""


class Dropped(Disconnected):
    """The service has ended the connection with a reason, or in mid-message. Events may be lost."""


class NodeError(Error, LookupError):
    """A name does not stand for exactly one node that can be touched."""


class RequestError(Error):
    """The service refused a request. `code` is JSON-RPC's."""

    def __init__(self, message: str, code: int = 0) -> None:
        super().__init__(message)
        self.code = code
