"""Judges what a soak has seen. An event's ID is POSTER:NUMBER, and times are in seconds."""

import collections
import itertools
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

MEMORY_PARTS = 6
MOST_CREEP_KIB = 512
MOST_GROWTH_KIB = 4096


@dataclass(frozen=True)
class Row:
    name: str
    figures: str
    is_good: bool


@dataclass(frozen=True)
class Gap:
    """A fault of a bridge, for which its health then reported a gap."""

    start: float
    end: float
    may_repeat: bool = False  # A receiver that is killed may have posted what it had not yet acknowledged.


Sightings = Sequence[tuple[str, float]]


def judge_posts(name: str, answered: Sequence[str], dispatched: Sequence[str]) -> Row:
    """Each answered post was dispatched, and each poster's events came once and in order."""
    next_numbers: dict[str, int] = collections.defaultdict(int)
    disordered = 0
    for event in dispatched:
        poster, number = event.split(":")
        disordered += int(number) != next_numbers[poster]
        next_numbers[poster] = int(number) + 1
    lost = len(set(answered) - set(dispatched))
    return Row(name, f"{len(answered)} answered, {lost} lost, {disordered} out of order",
               bool(answered) and lost == disordered == 0)


def judge_subscribers(name: str, lives: Sequence[tuple[Sequence[str], bool]],
                      dispatched: Sequence[str]) -> Row:
    """A connection heard every event from its first on, until it was killed or told why it was dropped.

    A life is the lines that a subscriber printed, and whether it was killed.
    """
    places = {event: place for place, event in enumerate(dispatched)}
    heard = holes = told = untold = 0
    for lines, was_killed in lives:
        expected: int | None = None
        for line in lines:
            if line.startswith("end "):
                told += line != "end "
                untold += line == "end "
                expected = None
            else:
                heard += 1
                holes += line not in places or expected not in (None, places[line])
                expected = places.get(line, -1) + 1
        holes += not was_killed and expected != len(dispatched)
    return Row(name, f"{heard} heard, {holes} holes, {told} dropped with a reason, {untold} without",
               heard > 0 and holes == untold == 0)


def judge_crossing(name: str, raised: Sightings, arrived: Sightings, gaps: Sequence[Gap],
                   counted: int) -> Row:
    """Each event arrived once and in order, fell into a reported gap, or is among the `counted` ones.

    A gap covers an event that was raised before its end, if nothing later had arrived by its start.
    """
    first_arrivals: dict[str, float] = {}
    repeated = 0
    for event, time in arrived:
        repeated += event in first_arrivals and not any(
            gap.may_repeat and first_arrivals[event] <= gap.end and gap.start <= time for gap in gaps)
        first_arrivals.setdefault(event, time)
    is_in_order = list(first_arrivals) == [event for event, _ in raised if event in first_arrivals]

    covered = []
    overtaken = math.inf
    for event, time in reversed(raised):
        overtaken = min(overtaken, first_arrivals.get(event, math.inf))
        if event not in first_arrivals:
            covered.append(any(time <= gap.end and gap.start <= overtaken for gap in gaps))
    missing = covered.count(False)
    silent = max(missing - counted, 0)
    return Row(name, f"{len(raised)} raised: {len(first_arrivals)} arrived, {missing - silent} counted, "
                     f"{covered.count(True)} in reported gaps, {silent} lost in silence, {repeated} repeated"
                     f"{'' if is_in_order else ', out of order'}",
               bool(first_arrivals) and is_in_order and silent == repeated == 0)


def judge_memory(name: str, samples: Sequence[int]) -> Row:
    """A leak raises most parts of the time, while a buffer that meets its largest burst raises only one."""
    ends = [len(samples) * part // MEMORY_PARTS for part in range(MEMORY_PARTS + 1)]
    levels = [statistics.median_low(samples[start:end]) for start, end in itertools.pairwise(ends)]
    rises = [later - earlier for earlier, later in itertools.pairwise(levels)]
    creep = statistics.median_low(rises) * len(rises)
    return Row(name, f"{' '.join(map(str, levels))} KiB, creep {creep}",
               creep <= MOST_CREEP_KIB and sum(rises) <= MOST_GROWTH_KIB)


def counted_for(sender: Sequence[Mapping[str, int]], receiver: Sequence[Mapping[str, int]]) -> int:
    """Of one direction, from the `dropped_by` of each run of the two bridges."""
    def total(runs: Sequence[Mapping[str, int]], *causes: str) -> int:
        return sum(run.get(cause, 0) for run in runs for cause in (*causes, "backlog", "stop"))

    return total(sender, "broker") + total(receiver, "missed", "payload", "service")
