"""Fails if modules include one another in a cycle. A module is a header and the source of the same name."""

import graphlib
import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^#include "(?:inputbus/)?([^"]+)\.h"', re.MULTILINE)

# The cycles that are still to be broken: includes that stay inside one of these sets are passed over.
TANGLES = []


def find_cycle(files: list[Path]) -> list[str]:
    """Each module of the result includes the next. Empty if there is no cycle."""
    modules: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
    for path in files:
        module = str(path.with_suffix(""))
        for other in INCLUDE.findall(path.read_text("utf-8")):
            is_known = any(re.fullmatch(tangle, module) and re.fullmatch(tangle, other) for tangle in TANGLES)
            if other != module and not is_known:
                modules.add(other, module)
    try:
        modules.prepare()
    except graphlib.CycleError as error:
        return list(error.args[1])
    return []


if __name__ == "__main__":
    if cycle := find_cycle([Path(name) for name in sys.argv[1:]]):
        sys.exit("These modules include one another: " + " -> ".join(cycle))
