"""Finds the C++ and Lua blocks of a Markdown page.

    ```cpp          is compiled; with a main() it is also linked and run
    ```cpp no-run   is not run, since it needs hardware or a server, or never ends
    ```lua          is run by `inputbus replay --script` on samples/demo.evemu
    ```text output  as the next block, is exactly what that run prints
"""

import dataclasses
import re
import textwrap
from collections.abc import Iterator

FENCE = re.compile(r"\s*(`{3,}|~{3,})([^`]*)")
LANGUAGES = {"cpp": "cpp", "c++": "cpp", "cc": "cpp", "cxx": "cpp", "lua": "lua"}


@dataclasses.dataclass
class Block:
    page: str
    line: int  # Of its first line of code.
    language: str
    code: str
    may_run: bool
    output: str | None = None

    def __str__(self) -> str:
        return f"{self.page}:{self.line}"


def fences(page: str, text: str) -> Iterator[tuple[int, list[str], str]]:
    """Each fenced block's first line number, the words after its fence, and its text."""
    lines = enumerate(text.splitlines(), start=1)
    for number, line in lines:
        if not (opening := FENCE.fullmatch(line)):
            continue
        body = ""
        for _, inner in lines:
            closing = FENCE.fullmatch(inner)
            if closing and closing[1].startswith(opening[1]) and not closing[2].strip():
                break
            body += inner + "\n"
        else:
            raise ValueError(f"{page}:{number}: the block is never closed")
        yield number + 1, opening[2].lower().split(), textwrap.dedent(body)


def find_blocks(page: str, text: str) -> list[Block]:
    blocks = []
    previous = None
    for line, words, body in fences(page, text):
        if words == ["text", "output"]:
            if previous is None:
                raise ValueError(f"{page}:{line}: this output follows no C++ or Lua block")
            previous.output = body
        previous = None
        if words and words[0] in LANGUAGES:
            previous = Block(page, line, LANGUAGES[words[0]], body, may_run="no-run" not in words)
            blocks.append(previous)
    return blocks
