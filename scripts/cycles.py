"""Fails if modules include one another in a cycle. A module is a header and the source of the same name."""

import graphlib
import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^#include "(?:inputbus/)?([^"]+)\.h"', re.MULTILINE)


def find_cycle(files: list[Path]) -> list[str]:
    """Each module of the result includes the next. Empty if there is no cycle."""
    modules: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
    for path in files:
        module = str(path.with_suffix(""))
        for other in INCLUDE.findall(path.read_text("utf-8")):
            if other != module:
                modules.add(other, module)
    try:
        modules.prepare()
    except graphlib.CycleError as error:
        return list(error.args[1])
    return []


if __name__ == "__main__":
    if cycle := find_cycle([Path(name) for name in sys.argv[1:]]):
        sys.exit("These modules include one another: " + " -> ".join(cycle))
