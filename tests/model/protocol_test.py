"""Checks the bus's protocol with Spin, over every interleaving."""

import os
import re
import subprocess

import pytest

MODEL = os.path.abspath("bus/dispatch/protocol.pml")
POSTS = "PRODUCERS=2 POSTS=2 INPUTS=0"
FEWER_POSTS = "PRODUCERS=2 POSTS=1 INPUTS=1"
MIXED = "PRODUCERS=2 POSTS=2 INPUTS=1"


def check(folder, defines):
    """Returns the verifier's report."""
    subprocess.run(["spin", *(f"-D{name}" for name in defines.split()), "-a", MODEL], cwd=folder, check=True)
    subprocess.run(["gcc", "-w", "-DSAFETY", "-DNOBOUNDCHECK", "-o", "pan", "pan.c"], cwd=folder, check=True)
    return subprocess.run(["./pan", "-m100000", "-w23"], cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.parametrize("defines", [
    "PRODUCERS=3 POSTS=1 INPUTS=0", "PRODUCERS=3 POSTS=1 INPUTS=1", "PRODUCERS=3 POSTS=1 INPUTS=2",
    "PRODUCERS=2 POSTS=2 INPUTS=2", "PRODUCERS=2 POSTS=3 INPUTS=1", f"{POSTS} FLUSH", f"{POSTS} STOP",
    f"{MIXED} FLUSH", f"{MIXED} STOP", f"{FEWER_POSTS} FLUSH STOP",
])
def test_the_protocol_holds(tmp_path, defines):
    report = check(tmp_path, defines)
    assert "errors: 0" in report
    assert not re.search("Search not completed|search depth too small", report)


@pytest.mark.parametrize("defines, failure", [
    (f"{POSTS} WITHOUT_MARK", "delivered&before_"),
    (f"{POSTS} WITHOUT_GAP_CHECK", "delivered&before_"),
    (f"{POSTS} WITHOUT_RING", "delivered==accepted"),
    (f"{POSTS} WITHOUT_SLEEP_NUMBER", "delivered==accepted"),
    (f"{POSTS} WITHOUT_SECOND_LOOK", "delivered==accepted"),
    (f"{POSTS} WITHOUT_NAP", "delivered==accepted"),
    (f"{MIXED} WITHOUT_MAKING_WAY", "passedOver"),
    (f"{MIXED} WITHOUT_INPUT_ASLEEP", "delivered==accepted"),
    (f"{FEWER_POSTS} WITHOUT_CLOSING_BOTH STOP", "hasGivenClosed"),
    (f"{FEWER_POSTS} WITHOUT_FLUSH_FIRST FLUSH", "delivered&before)"),
    (f"{FEWER_POSTS} WITHOUT_FLUSH_RING FLUSH", "invalid end state"),
    (f"{FEWER_POSTS} WITHOUT_DRAIN_AT_STOP STOP", "delivered==accepted"),
    (f"{FEWER_POSTS} WITHOUT_STOP_RING STOP", "invalid end state"),
])
def test_it_fails_without_a_step(tmp_path, defines, failure):
    first_error = re.search("pan:1: .*", check(tmp_path, defines))
    assert first_error and failure in first_error[0]
