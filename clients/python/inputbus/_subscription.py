import collections
from collections.abc import Callable
from typing import Any, Self

from ._connection import Connection, Deadline
from ._errors import Disconnected, Dropped, Error, Timeout

Event = dict[str, Any]
"""An event in its JSON form, such as {"type": "custom", "name": "score", "data": 10}."""

MOST_UNREAD = 100_000


class Subscription:
    """An iterator of events, from Client.subscribe. It keeps those that come while other calls wait.

    Each step raises Timeout if no event comes in time. It ends when it, the client or the service closes. If
    the service has dropped the client, the step after the last event raises Dropped.
    """

    def __init__(self, connection: Connection, number: int, names: list[str] | None, timeout: float,
                 on_close: Callable[[int], object]) -> None:
        self._connection = connection
        self._number = number
        self._names = names  # The custom events that it hears; None for all.
        self._timeout = timeout
        self._on_close = on_close
        self._unread: collections.deque[Event] = collections.deque(maxlen=MOST_UNREAD)
        self._lost = 0
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Event:
        try:
            return self._next(Deadline(self._timeout), "an event")
        except Dropped:
            raise
        except Disconnected:
            raise StopIteration from None

    def wait_for(self, name: str | None = None, where: Callable[[Event], object] | None = None, *,
                 timeout: float | None = None) -> Event:
        """Takes the first unread event that has this custom name and passes `where`. Others stay unread."""
        deadline = Deadline(self._timeout if timeout is None else timeout)
        what = "a matching event" if name is None else f"the event {name!r}"
        passed: collections.deque[Event] = collections.deque(maxlen=MOST_UNREAD)
        try:
            while True:
                event = self._next(deadline, what)
                if name in (None, event.get("name")) and (where is None or where(event)):
                    return event
                passed.append(event)
                if not self._unread:
                    deadline.check(what)
        except Timeout as error:
            seen = f"; the last of {len(passed)} others was {passed[-1]}" if passed else ""
            raise Timeout(f"{error}{seen}") from None
        finally:
            while passed and len(self._unread) < MOST_UNREAD:
                self._unread.appendleft(passed.pop())

    def drain(self, *, timeout: float | None = None) -> list[Event]:
        """Takes every event that the service dispatched before this call."""
        self._connection.call("sync", {}, Deadline(self._timeout if timeout is None else timeout))
        return [next(self) for _ in range(len(self._unread))]

    def close(self) -> None:
        """Unsubscribes, and never waits. The client's later calls take effect after it."""
        if not self._is_closed:
            self._is_closed = True
            self._on_close(self._number)
            self._connection.queue("unsubscribe", {"subscription": self._number})
            self._connection.send_some()

    def _hears(self, name: str) -> bool:
        return self._names is None or name in self._names

    def _add(self, event: Event) -> None:
        self._lost += len(self._unread) == MOST_UNREAD
        self._unread.append(event)

    def _next(self, deadline: Deadline, what: str) -> Event:
        if self._is_closed:
            raise Disconnected("the subscription is closed")
        self._connection.wait(lambda: bool(self._unread), deadline, what)
        lost, self._lost = self._lost, 0
        if lost:
            raise Error(f"the oldest {lost} events were dropped, since more than {MOST_UNREAD} were unread")
        return self._unread.popleft()
