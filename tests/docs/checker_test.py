"""Shows that each kind of fault in a page fails the check."""

import pytest

from blocks import find_blocks
from checker import BlockError, Checker

HELLO = '```cpp\n#include <cstdio>\nint main() { std::puts("hello"); }\n```\n'
THROWING_CALLBACK = """```lua
local listener = cc.EventListenerTouchOneByOne:create()
listener:registerScriptHandler(function() error("at a touch") end, cc.Handler.EVENT_TOUCH_BEGAN)
cc.Director:getInstance():getEventDispatcher():addEventListenerWithFixedPriority(listener, 1)
```"""


def check(checker: Checker, text: str) -> None:
    (block,) = find_blocks("page.md", text)
    checker.check(block)


@pytest.mark.parametrize("text, message", [
    pytest.param("Words.\n\n```cpp\nint x = y;\n```", "page.md:4:9: error", id="does not compile"),
    pytest.param("```cpp\ninputbus::Bus* bus;\n```", "page.md:2:1: error", id="lacks its include"),
    pytest.param("```cpp no-run\nint f();\nint main() { f(); }\n```", "undefined", id="does not link"),
    pytest.param("```cpp\nint main() { return 3; }\n```", "status 3", id="fails"),
    pytest.param(HELLO + "```text output\ngoodbye\n```", "but it printed\nhello", id="prints otherwise"),
    pytest.param("Words.\n\n```lua\nlocal = 1\n```", "block.lua:4", id="lua does not parse"),
    pytest.param(THROWING_CALLBACK, "block.lua:3: at a touch", id="lua fails in a callback"),
])
def test_a_faulty_block_fails(checker: Checker, text: str, message: str) -> None:
    with pytest.raises(BlockError, match=message):
        check(checker, text)


def test_sound_blocks_pass(checker: Checker) -> None:
    check(checker, HELLO + "It prints:\n```text output\nhello\n```")
    check(checker, "```cpp no-run\nint main() { return 3; }\n```")
    check(checker, "```lua\nprint(1)\n```")


def test_blocks_are_found_in_lists_and_not_inside_other_blocks() -> None:
    text = "1. Item\n   ```C++\n   int x;\n   ```\n````md\n```lua\n```\n````\n~~~lua\nx = 1\n~~~\n"
    found = [(block.line, block.language, block.code) for block in find_blocks("page.md", text)]
    assert found == [(3, "cpp", "int x;\n"), (10, "lua", "x = 1\n")]


@pytest.mark.parametrize("text", ["```cpp\nint x;\n", "```sh\nls\n```\n```text output\nx\n```"])
def test_a_broken_page_is_refused(text: str) -> None:
    with pytest.raises(ValueError, match="page.md:"):
        find_blocks("page.md", text)
