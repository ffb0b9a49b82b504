"""Runs the device thread and the worker pool."""

from programs import run


def lines_of(example: str, stdin: str = "") -> tuple[list[str], str]:
    out, err = run(f"examples/{example}", stdin=stdin.encode())
    return out.splitlines(), err


def test_a_drag_on_the_panel_is_scaled_to_the_screen() -> None:
    lines, _ = lines_of("device_thread", "down 1024 2048\r\n\ndown 2048 2048\nup\n")
    assert lines == ["panel: began at 200, 240", "panel: moved at 400, 240", "panel: ended at 400, 240"]


def test_a_panel_that_goes_in_mid_touch_leaves_no_finger_down() -> None:
    lines, _ = lines_of("device_thread", "down 0 4096\n")
    assert lines == ["panel: began at 0, 480", "panel: cancelled at 0, 480"]


def test_a_garbled_report_cancels_the_touch_and_the_next_one_works() -> None:
    lines, errors = lines_of("device_thread", "down 0 0\ndown 12\ndown 4096 0\nup\n")
    assert [line.split()[1] for line in lines] == ["began", "cancelled", "began", "ended"]
    assert "neither" in errors


def test_every_result_of_the_pool_is_counted_once() -> None:
    lines, _ = lines_of("worker_pool")
    progress = [f"{done} of 100 jobs done" for done in (25, 50, 75, 100)]
    assert lines == [*progress, "78498 primes below 1000000"]
