"""`inputbus stress`, as a user runs it."""

import json
import os
import pty
import signal
import subprocess

import pytest
from programs import PATIENCE, PROGRAM, run_inputbus, started


def test_a_flood_reports_its_figures():
    out, err = run_inputbus("stress", "--producers", "70", "--events", "50001", "--json")
    report = json.loads(out)
    assert err == ""
    assert (report["events"], report["listener_calls"], report["violations"]) == (50001, 50001, 0)
    assert report["events_per_second"] > 0
    assert 0 < report["latency_us"]["p50"] <= report["latency_us"]["p99"] <= report["latency_us"]["max"]
    assert report["input_latency_us"]["samples"] > 0 and report["normal_latency_us"]["samples"] > 0
    assert report["normal_ahead_of_input"]["probes"] > 0 and report["normal_ahead_of_input"]["most"] <= 1


def test_chaos_runs_for_its_time():
    assert "violations  0" in run_inputbus("stress", "--chaos", "--seconds", "0.5", "--seed", "7")[0]


def test_a_terminal_shows_progress_and_ctrl_c_ends_the_run_with_a_report():
    ours, theirs = pty.openpty()
    with started(PROGRAM, "stress", "--events", "1000000000000", "--json", stdout=subprocess.PIPE,
                 stderr=theirs) as process:
        assert b"0%" in os.read(ours, 100)
        process.send_signal(signal.SIGINT)
        assert json.loads(process.communicate(timeout=PATIENCE)[0])["violations"] == 0
    assert process.returncode == 0


@pytest.mark.parametrize("arguments", [
    ("--producers", "0"), ("--producers", "99999"), ("--events", "-5"), ("--events", "many"),
    ("--seconds", "3"), ("--chaos", "--seconds", "nan"),
])
def test_bad_arguments_are_named(arguments):
    assert arguments[-2] in run_inputbus("stress", *arguments, status=2)[1]
