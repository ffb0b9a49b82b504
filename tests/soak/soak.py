#!/usr/bin/env python3
"""Runs two services, their bridges, Mosquitto and clients, and kills, stops and slows clients and bridges.

It exits with 1 unless every event was delivered, counted in a bridge's health or within a gap that health
reported, and memory is flat.

Bridges are killed and restarted only in the first third, since a new process would hide a leak. In the rest
of the time, the resident anonymous memory of each service and bridge is sampled, and the table gives the
median of each sixth. The creep is the median of the five rises between those, times five. Memory is flat if
the creep is at most 512 KiB, and the last sixth is at most 4 MiB above the first.
"""

import argparse
import collections
import contextlib
import itertools
import random
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

import books
import faults
from books import Row
from fleet import Child, Failure, Fleet, Site, wait_for

LONGEST_FAULT = 7  # Seconds, and so past the time limits of 5 that the service and the bridge have.
QUIET = 5  # Seconds after the last post, in which the books must come right.


class Soak:
    def __init__(self, fleet: Fleet, seconds: float, seed: int) -> None:
        self.counts: collections.Counter[str] = collections.Counter()
        self._fleet = fleet
        self._seconds = seconds
        self._random = random.Random(seed)
        self._memory: dict[Child, list[int]] = {}

    def run(self) -> list[Row]:
        start = time.monotonic()
        self._disturb(faults.PASSING + faults.ENDING_A_BRIDGE, start + self._seconds / 3)
        self._memory = {child: [] for site in self._fleet.sites for child in (site.service, site.bridge)}
        self._disturb(faults.PASSING, start + self._seconds)
        rows = self._close_books() + [self._judge_script(self._fleet.sites[0])]
        self._fleet.check()
        for child in reversed(self._memory):
            child.stop()
        return rows + [books.judge_memory(f"memory of {child.name}", samples)
                       for child, samples in self._memory.items()]

    def _disturb(self, kinds: list[faults.Fault], end: float) -> None:
        """In shuffled rounds, of which the first is never cut short."""
        for rounds in itertools.count():
            for fault in self._random.sample(kinds, len(kinds)):
                if rounds > 0 and time.monotonic() >= end:
                    return
                seconds = self._random.uniform(0.2, 1) * min(LONGEST_FAULT, self._seconds / 30)
                fault(self._fleet, self._random.choice(self._fleet.sites), seconds)
                self.counts[fault.__name__.replace("_", " ")] += 1
                self._fleet.check()
                for _ in range(2):
                    time.sleep(seconds / 8)
                    for child, samples in self._memory.items():
                        samples.append(child.memory())

    def _close_books(self) -> list[Row]:
        self._fleet.wait_for_flow()
        for site in self._fleet.sites:
            listener = site.clients["listen"][-1]
            wait_for("a subscriber to catch up", lambda: site.dispatched[-1] in listener.lines()[-500:])
            site.clients["post"][-1].kill()
            site.clients["visit"][-1].kill()
        rows: list[Row] = []
        deadline = float("inf")
        while time.monotonic() < deadline:
            for site in self._fleet.sites:
                site.fresh_health()
            earlier, rows = rows, [row for site in self._fleet.sites for row in self._judge_events(site)]
            if rows != earlier:
                deadline = time.monotonic() + QUIET
            elif all(row.is_good for row in rows):
                break
        return rows

    def _judge_events(self, site: Site) -> list[Row]:
        other = self._fleet.other(site)
        answered = site.answered + [line for poster in site.clients["post"] for line in poster.lines()]
        lives = [(life.lines(), life.was_ended) for life in site.clients["listen"]]
        return [books.judge_posts(f"posts to {site.name}", answered, [event for event, _ in site.raised]),
                books.judge_subscribers(f"subscribers of {site.name}", lives, list(site.dispatched)),
                books.judge_crossing(f"from {site.name} to {other.name}", list(site.raised),
                                     list(other.arrived), site.gaps_out + other.gaps_in,
                                     books.counted_for(site.drops, other.drops))]

    def _judge_script(self, site: Site) -> Row:
        site.control.send("tally", None)
        site.service.wait_to_say("the script heard")
        heard = next(int(line.split()[-1]) for line in site.service.lines() if "the script heard" in line)
        return Row(f"script of {site.name}", f"{heard} heard of {len(site.dispatched)}",
                   heard == len(site.dispatched))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path, help="the inputbus binary")
    parser.add_argument("--seconds", type=float, default=600, help="at least so long (default 600)")
    parser.add_argument("--seed", type=int, default=1, help="chooses the faults (default 1)")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder in which to leave the logs")
    options = parser.parse_args()
    if not options.program.is_file():
        parser.error(f"{options.program} is no file")
    if not options.seconds > 0:
        parser.error("--seconds must be above 0")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # The children end with it.

    with contextlib.ExitStack() as cleanup:
        # A socket's path may have only 107 bytes.
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        if options.keep:
            cleanup.callback(shutil.copytree, folder, options.keep, ignore=shutil.ignore_patterns("*.sock"))
        try:
            soak = Soak(Fleet(options.program.absolute(), folder, cleanup), options.seconds, options.seed)
            rows = soak.run()
        except Failure as failure:
            print(f"FAILED  {failure}")
            return 1
    counts = ", ".join(f"{name} {count}" for name, count in sorted(soak.counts.items()))
    print(f"seed {options.seed}; faults: {counts}")
    for row in rows:
        print(f"{'ok' if row.is_good else 'FAILED':8}{row.name:21}{row.figures}")
    return 0 if all(row.is_good for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
