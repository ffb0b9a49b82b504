"""Drives the kiosk in a real window, under an Xvfb of its own, with xdotool."""

import os
import select
import subprocess
from collections.abc import Iterator

import pytest
from programs import PATIENCE, started

KIOSK = "examples/kiosk/kiosk"

# Pixels of the window, which fills the screen.
ROWS = [(200, 124 + 74 * row) for row in range(7)]
ABOVE_THE_LIST = (200, 80)
SPECIAL = (600, 180)
INFO_OVER_SPECIAL = (850, 105)
CLEAR = (610, 396)
ORDER = (800, 396)
CANCEL = (380, 364)
CONFIRM = (580, 364)

Point = tuple[int, int]


def read_line(process: "subprocess.Popen[bytes]") -> str:
    assert process.stdout and select.select([process.stdout], [], [], PATIENCE)[0], "no line came"
    line = process.stdout.readline()
    assert line, "the process has ended"
    return line.decode().strip()


class Kiosk:
    def __init__(self, process: "subprocess.Popen[bytes]", environment: dict[str, str]) -> None:
        self.process = process
        self.environment = environment
        self.expect("ready")
        self.window = self.xdotool("search --sync --onlyvisible --name Corner")
        self.xdotool(f"windowfocus --sync {self.window}")

    def xdotool(self, commands: str) -> str:
        command = ["xdotool", *commands.split()]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=PATIENCE).strip()

    def drag(self, *path: Point) -> None:
        moves = [f"mousemove {x} {y}" for x, y in path]
        self.xdotool(" ".join([moves[0], "mousedown 1", *moves[1:], "mouseup 1"]))

    def tap(self, point: Point) -> None:
        self.drag(point)

    def wheel_down(self, point: Point) -> None:
        self.xdotool(f"mousemove {point[0]} {point[1]} click 5")

    def expect(self, *lines: str) -> None:
        for line in lines:
            assert read_line(self.process) == line

    def expect_nothing_more(self) -> None:
        """Events keep their order, so what earlier ones caused would come before this tap."""
        self.tap(CLEAR)
        self.expect("pressed clear", "basket 0")

    def open_dialog(self) -> None:
        self.tap(ROWS[0])
        self.tap(ORDER)
        self.expect("pressed espresso", "basket 220", "pressed order")


@pytest.fixture
def kiosk() -> Iterator[Kiosk]:
    xvfb = "Xvfb -displayfd 1 -screen 0 960x600x24 -nolisten tcp -noreset -extension GLX".split()
    with started(*xvfb, gently=True, stdout=subprocess.PIPE, bufsize=0) as server:
        environment = dict(os.environ, DISPLAY=":" + read_line(server), SDL_VIDEODRIVER="x11")
        with started(KIOSK, gently=True, stdout=subprocess.PIPE, bufsize=0, env=environment) as process:
            yield Kiosk(process, environment)
        assert process.returncode == 0


def test_of_two_overlapping_buttons_the_upper_one_is_pressed(kiosk: Kiosk) -> None:
    kiosk.tap(INFO_OVER_SPECIAL)
    kiosk.tap(SPECIAL)
    kiosk.expect("pressed info", "pressed special", "basket 300")
    kiosk.expect_nothing_more()


def test_a_finger_that_slides_off_a_button_presses_nothing(kiosk: Kiosk) -> None:
    kiosk.drag(SPECIAL, ORDER)
    kiosk.expect_nothing_more()


def test_a_tap_that_wobbles_still_presses_its_row(kiosk: Kiosk) -> None:
    x, y = ROWS[1]
    kiosk.drag((x, y), (x + 3, y - 5))
    kiosk.expect("pressed cappuccino", "basket 340")
    kiosk.expect_nothing_more()


def test_a_drag_scrolls_the_list_and_the_row_under_it_lets_go(kiosk: Kiosk) -> None:
    kiosk.drag(ROWS[4], ROWS[3], ROWS[2])
    kiosk.tap(ROWS[0])
    kiosk.expect("scrolled 148", "pressed latte", "basket 360")
    kiosk.expect_nothing_more()


def test_the_part_of_a_row_that_is_scrolled_out_takes_no_tap(kiosk: Kiosk) -> None:
    kiosk.drag((200, 300), (200, 270))
    kiosk.tap(ABOVE_THE_LIST)
    kiosk.expect("scrolled 30")
    kiosk.expect_nothing_more()


def test_the_wheel_scrolls_the_list_only_from_over_it(kiosk: Kiosk) -> None:
    kiosk.wheel_down(SPECIAL)
    kiosk.wheel_down(ROWS[0])
    kiosk.tap(ROWS[0])
    kiosk.expect("scrolled 74", "pressed cappuccino", "basket 340")


def test_the_dialog_blocks_all_that_is_behind_it(kiosk: Kiosk) -> None:
    kiosk.open_dialog()
    kiosk.tap(SPECIAL)
    kiosk.drag(ROWS[4], ROWS[2])
    kiosk.wheel_down(ROWS[0])
    kiosk.tap(CANCEL)  # A row lies under it.
    kiosk.expect("pressed cancel")
    kiosk.expect_nothing_more()


def test_escape_closes_the_dialog(kiosk: Kiosk) -> None:
    kiosk.open_dialog()
    kiosk.xdotool("key Escape")
    kiosk.expect_nothing_more()


def test_an_empty_basket_opens_no_dialog(kiosk: Kiosk) -> None:
    kiosk.tap(ORDER)
    kiosk.expect("pressed order")
    kiosk.expect_nothing_more()


def test_the_worker_reports_the_progress_of_a_confirmed_order(kiosk: Kiosk) -> None:
    kiosk.open_dialog()
    kiosk.tap(CONFIRM)
    kiosk.expect("pressed confirm", "basket 0", *(f"progress {done}" for done in range(0, 101, 2)), "served")
    kiosk.open_dialog()
    kiosk.tap(CONFIRM)
    kiosk.expect("pressed confirm", "basket 0", "progress 0")  # The kiosk must end cleanly in mid-brew.


def test_taps_follow_a_resized_window(kiosk: Kiosk) -> None:
    kiosk.xdotool(f"windowsize --sync {kiosk.window} 480 600")  # Half the scale, with borders of 150.
    kiosk.tap((SPECIAL[0] // 2, SPECIAL[1] // 2 + 150))
    kiosk.expect("pressed special", "basket 300")
