"""Fails if modules include one another in a cycle.

A module is a header and the source of the same name. A source with no header, such as node_tree.cc, belongs
to the header that its name begins with, if there is one.
"""

import graphlib
import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^#include "(?:inputbus/)?([^"]+)\.h"', re.MULTILINE)


def module_of(path: Path) -> str:
    words = path.stem.split("_")
    headers = (path.with_name("_".join(words[:count]) + ".h") for count in range(len(words), 0, -1))
    return str(next(filter(Path.is_file, headers), path).with_suffix(""))


def find_cycle(files: list[Path]) -> list[str]:
    """Each module of the result includes the next. Empty if there is no cycle."""
    modules: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
    for path in files:
        module = module_of(path)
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
