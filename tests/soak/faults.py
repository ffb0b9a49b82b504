"""What the soak does to a site. Each takes about the seconds that it is given, and then puts things right."""

import contextlib
import signal
import time
from collections.abc import Callable, Iterator

from books import Gap
from fleet import Child, Fleet, Site, wait_for

Fault = Callable[[Fleet, Site, float], None]

BURST = 1500  # Mosquitto keeps 1,000 for a client that is away.


@contextlib.contextmanager
def stopped(*children: Child) -> Iterator[None]:
    for child in children:
        child.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for child in children:
            child.process.send_signal(signal.SIGCONT)


def throttle(seconds: float, *children: Child) -> None:
    """They run for a twentieth of the time."""
    for _ in range(round(seconds * 10)):
        with stopped(*children):
            time.sleep(0.095)
        time.sleep(0.005)


def running_clients(site: Site) -> list[Child]:
    return [lives[-1] for lives in site.clients.values()]


def kill_clients(_: Fleet, site: Site, seconds: float) -> None:
    for client in running_clients(site):
        client.kill()
    time.sleep(seconds / 4)
    for role in site.clients:
        site.start_client(role)


def stop_clients(_: Fleet, site: Site, seconds: float) -> None:
    with stopped(*running_clients(site)):
        time.sleep(seconds)


def slow_clients(_: Fleet, site: Site, seconds: float) -> None:
    throttle(seconds, *running_clients(site))


def drown_subscriber(fleet: Fleet, _: Site, __: float) -> None:
    """Until the service drops it. That takes many megabytes, so it is done where there is no journal."""
    site = fleet.sites[1]
    subscriber = site.clients["listen"][-1]

    def wait_to_hear() -> None:
        size = subscriber.log.stat().st_size
        wait_for("the subscriber to hear", lambda: subscriber.log.stat().st_size > size + 100)

    def count_dropped() -> int:
        for _ in range(20):
            site.control.send("ballast", "x" * 50_000)
        return int(site.control.call("stats")["server"]["slow_disconnects"])

    wait_to_hear()
    before = count_dropped()
    with stopped(subscriber):
        wait_for("the service to drop a subscriber", lambda: count_dropped() > before)
    wait_to_hear()


@contextlib.contextmanager
def noting_gaps(fleet: Fleet, site: Site, is_killed: bool = False) -> Iterator[None]:
    """A loss during a bridge's fault is excused only if its health then reports a gap."""
    bridge, gaps = site.bridge, site.fresh_health()["gaps"]
    start = time.monotonic()
    yield
    if site.fresh_health()["gaps"] > (gaps if site.bridge is bridge else 0):
        site.gaps_out.append(Gap(start, time.monotonic()))
        if is_killed:
            site.gaps_in.append(Gap(start, time.monotonic(), may_repeat=True))
    fleet.wait_for_flow()


def stop_bridge(fleet: Fleet, site: Site, seconds: float) -> None:
    with noting_gaps(fleet, site), stopped(site.bridge):
        for each in fleet.sites:
            each.burst(BURST)
        time.sleep(seconds)


def slow_bridge(fleet: Fleet, site: Site, seconds: float) -> None:
    with noting_gaps(fleet, site):
        throttle(seconds, site.bridge)


def kill_bridge(fleet: Fleet, site: Site, seconds: float) -> None:
    with noting_gaps(fleet, site, is_killed=True):
        fleet.other(site).burst(BURST // 10)
        site.bridge.kill()
        time.sleep(seconds / 4)
        site.start_bridge()


def restart_bridge(fleet: Fleet, site: Site, _: float) -> None:
    """More is published meanwhile than the broker keeps."""
    with noting_gaps(fleet, site):
        site.bridge.stop()
        sender = fleet.other(site)
        sender.burst(BURST)
        wait_for("the burst to be published", lambda: sender.fresh_health()["backlog"] < 10)
        site.start_bridge()


PASSING: list[Fault] = [kill_clients, stop_clients, slow_clients, drown_subscriber, stop_bridge, slow_bridge]
ENDING_A_BRIDGE: list[Fault] = [kill_bridge, restart_bridge]
