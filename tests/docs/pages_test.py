"""Every C++ and Lua block of the README and of docs/ is a case. blocks.py says how to mark one."""

from pathlib import Path

import pytest

from blocks import Block, find_blocks
from checker import BlockError, Checker

PAGES = sorted([*Path().glob("*.md"), *Path("docs").rglob("*.md")])
BLOCKS = [block for page in PAGES for block in find_blocks(str(page), page.read_text("utf-8"))]


def test_the_pages_are_found() -> None:
    assert any(block.language == "cpp" for block in BLOCKS)


@pytest.mark.parametrize("block", BLOCKS, ids=str)
def test_block(checker: Checker, block: Block) -> None:
    try:
        checker.check(block)
    except BlockError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
