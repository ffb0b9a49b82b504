"""The check for cycles can fail."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path("scripts/cycles.py").absolute()


@pytest.mark.parametrize(("includes", "is_cycle"), [
    ({"a.h": "b.h", "b.h": "c.h", "c.cc": "c.h"}, False),
    ({"a.h": "b.h", "b.h": "c.h", "c.h": "inputbus/a.h"}, True),
    ({"a.h": "b.h", "b.h": "c.h", "b.cc": "a.h"}, True),
    ({"a.h": "b.h", "b.h": "c.h", "b_more.cc": "a.h"}, True),
    ({"a.h": "b.h", "b.h": "c.h", "b_more.h": "a.h"}, False),
])
def test_a_ring_of_modules_is_named(tmp_path, includes, is_cycle):
    for name, included in includes.items():
        (tmp_path / name).write_text(f'#include "{included}"\n')
    result = subprocess.run([sys.executable, SCRIPT, *includes], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == is_cycle
    assert ("a -> b" in result.stderr) == is_cycle
