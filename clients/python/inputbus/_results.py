"""What the service answers, as plain values."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Raised:
    """An event that a listener dispatched, such as "custom order"."""

    event: str
    route: "Route"


@dataclass(frozen=True)
class Step:
    """One call of a listener, which goes by its name, else its node's name, else its number."""

    listener: str
    touch: int | None = None
    claimed: bool = False
    swallowed: bool = False
    stopped: bool = False
    threw: bool = False
    nested: tuple[Raised, ...] = ()


class Route(tuple[Step, ...]):
    """The listeners that were called for one event, in order."""

    @classmethod
    def from_json(cls, steps: list[dict[str, Any]]) -> "Route":
        return cls(
            Step(step["listener"], step.get("touch"), claimed=step["claimed"], swallowed=step["swallowed"],
                 stopped=step["stopped"], threw=step.get("threw", False),
                 nested=tuple(Raised(inner["event"], cls.from_json(inner["route"]))
                              for inner in step.get("nested", [])))
            for step in steps)

    @property
    def listeners(self) -> list[str]:
        return [step.listener for step in self]

    @property
    def claimed_by(self) -> list[str]:
        return [step.listener for step in self if step.claimed]

    @property
    def taken_by(self) -> str | None:
        """The listener that swallowed or stopped the event, else the first to claim it, else None."""
        takers = [step.listener for step in self if step.swallowed or step.stopped]
        return next(iter(takers + self.claimed_by), None)

    @property
    def raised(self) -> list[str]:
        """The names of the custom events that the listeners dispatched, at any depth."""
        names = []
        for inner in (inner for step in self for inner in step.nested):
            kind, _, name = inner.event.partition(" ")
            names += [name] * (kind == "custom") + inner.route.raised
        return names


@dataclass(frozen=True)
class Gesture:
    """The routes of a gesture's events. `began` is the landing, or a key's press, and `ended` the lift."""

    began: Route
    ended: Route
    moves: tuple[Route, ...] = ()

    @property
    def taken_by(self) -> str | None:
        """Who took the gesture as it began."""
        return self.began.taken_by

    @property
    def claimed_by(self) -> list[str]:
        return self.began.claimed_by

    @property
    def raised(self) -> list[str]:
        return [name for route in (self.began, *self.moves, self.ended) for name in route.raised]


@dataclass(frozen=True)
class Node:
    """A named node of the running scene. Its bounds are in design units from the top left."""

    name: str
    x: float
    y: float
    width: float
    height: float
    visible: bool

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2
