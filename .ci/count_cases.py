"""Prints "PASSED FAILED" for a report: Bazel's build events, a JUnit file, or a log.

Exits with 1 if the report holds no case, since then nothing was tested. Skipped cases are not counted.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree


def junit(report: Path) -> Iterator[bool]:
    for case in ElementTree.parse(report).iter("testcase"):
        if case.find("skipped") is None and case.get("status") != "notrun":
            yield case.find("failure") is None and case.find("error") is None


def bazel(report: Path) -> Iterator[bool]:
    for event in map(json.loads, report.read_text().splitlines()):
        if "targetCompleted" in event["id"] and not event.get("completed", {}).get("success"):
            yield False
        if result := event.get("testResult"):
            files = [file["uri"] for file in result.get("testActionOutput", []) if file["name"] == "test.xml"]
            cases = [case for uri in files for case in junit(Path(unquote(urlparse(uri).path)))]
            yield from cases
            if result["status"] != "PASSED" and all(cases):
                yield False


def log(report: Path) -> Iterator[bool]:
    """From the log's last "N passed, N failed", or else from GoogleTest's lines."""
    text = report.read_text(errors="replace")
    if totals := re.findall(r"^(\d+) passed, (\d+) failed$", text, re.MULTILINE):
        yield from [True] * int(totals[-1][0]) + [False] * int(totals[-1][1])
    else:
        yield from (word == "OK" for word in re.findall(r"\[ +(OK|FAILED) +\] .* \(\d+ ms\)", text))


if __name__ == "__main__":
    outcomes = list({"bazel": bazel, "junit": junit, "log": log}[sys.argv[1]](Path(sys.argv[2])))
    print(outcomes.count(True), outcomes.count(False))
    sys.exit(0 if outcomes else "No test ran.")
