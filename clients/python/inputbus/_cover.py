"""Which listeners would keep a tap from a node, as far as a dump tells."""

from collections.abc import Sequence
from typing import Any

from ._results import Route

Json = dict[str, Any]
Bounds = Sequence[float]


class Rivals:
    """The touch listeners whose turn comes before a visible node's."""

    def __init__(self, dump: Json, name: str) -> None:
        self._nodes = [node for node in dump["nodes"] if node["visible"]]
        awake = [listener for listener in dump["listeners"]
                 if listener["type"] == "touch" and listener["enabled"] and not listener["paused"]]
        own = [listener for listener in awake if listener.get("node") == name]
        self._own = {listener["listener"] for listener in own}
        self._ahead = awake[:awake.index(own[0])] if own else self._ahead_of_passive(awake, name)

    def cover_at(self, x: float, y: float) -> str | None:
        """The first that swallows, and is known to lie over the point."""
        for listener in self._ahead:
            if "bounds" in listener and _holds(listener["bounds"], (x, y, 0, 0)):
                return str(listener["listener"])
        return None

    def taker_in(self, began: Route) -> str | None:
        """The one that did keep a touch from the node."""
        taker = next((step.listener for step in began if step.swallowed or step.stopped), None)
        is_ahead = any(listener["listener"] == taker for listener in self._ahead)
        return taker if is_ahead and self._own.isdisjoint(began.listeners) else None

    def _ahead_of_passive(self, listeners: list[Json], name: str) -> list[Json]:
        """One with no listener leaves its taps to a parent, which is listed earlier, or a child in it."""
        place = next(index for index, node in enumerate(self._nodes) if node["name"] == name)
        bounds = self._nodes[place]["bounds"]
        later = {node["name"] for node in self._nodes[place + 1:] if not _holds(bounds, node["bounds"])}
        return [listener for listener in listeners
                if listener.get("node") in later or (listener["priority"] < 0 and "bounds" in listener)]


def _holds(outer: Bounds, inner: Bounds) -> bool:
    return all(outer[axis] <= inner[axis] and inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2]
               for axis in (0, 1))
