"""The program's --script option."""

import json
import signal
from pathlib import Path

import pytest
from program import parse, started_with_pipes
from programs import PATIENCE, run_inputbus as run

MENU = "examples/lua/menu.lua"
TAPS = ["replay", "samples/taps.evemu", "--speed", "max"]

GREEDY = """
local dispatcher = cc.Director:getInstance():getEventDispatcher()
dispatcher:removeAllEventListeners()
for _, name in ipairs { "first", "second" } do
  local listener = cc.EventListenerTouchOneByOne:create()
  listener:setSwallowTouches(true)
  function listener.onTouchBegan(_, event) print(name) event:stopPropagation() return true end
  dispatcher:addEventListenerWithFixedPriority(listener, -2147483648)
end
"""


def save(folder: Path, source: bytes, name: str = "screen.lua") -> Path:
    (folder / name).write_bytes(source)
    return folder / name


def taps_of(out: str) -> list[str]:
    return [line.removeprefix("tap: ") for line in out.splitlines() if line.startswith("tap: ")]


@pytest.mark.parametrize("screen", ["1920x1080", "800x1280"])
def test_the_example_prints_which_button_each_tap_pressed(screen: str) -> None:
    out, _ = run(*TAPS, "--script", MENU, "--screen", screen)
    assert taps_of(out) == ["Play", "Options", "no button", "Quit", "blocked by the dialog", "No", "Options",
                            "Quit", "Yes", "slid off Play"]


def test_a_greedy_script_hides_no_event_and_prints_in_order(tmp_path: Path) -> None:
    script = save(tmp_path, GREEDY.encode())
    expected: list[str] = []
    for line in run(*TAPS, "--json")[0].splitlines():
        expected += [line, "first"] if json.loads(line)["phase"] == "began" else [line]
    assert run(*TAPS, "--json", "--script", script)[0].splitlines() == expected
    summary = run(*TAPS, "--json", "--summary")[0]
    assert run(*TAPS, "--json", "--summary", "--script", script)[0] == "first\n" * 10 + summary


@pytest.mark.parametrize("options", ["", "--json", "--summary", "--explain --json"])
def test_removing_all_listeners_silences_no_report(tmp_path: Path, options: str) -> None:
    script = save(tmp_path, b"""
        local dispatcher = cc.Director:getInstance():getEventDispatcher()
        local listener = cc.EventListenerTouchOneByOne:create()
        function listener.onTouchBegan() dispatcher:removeAllEventListeners() io.stderr:write("removed") end
        dispatcher:addEventListenerWithFixedPriority(listener, 1)""")
    out, err = run(*TAPS, *options.split(), "--script", script)
    plain = run(*TAPS, *options.split())[0].splitlines()
    assert err == "removed" and len(plain) > 10
    start = 1 if "--explain" in options else 0  # The first route has the listener.
    assert out.splitlines()[start:] == plain[start:]


@pytest.mark.parametrize("name", ["desk.libinput.yaml", "phone.getevent.txt", "touchpad.evtest.txt"])
def test_an_empty_script_changes_no_count(tmp_path: Path, name: str) -> None:
    command = ["replay", f"samples/{name}", "--summary"]
    assert run(*command, "--script", save(tmp_path, b"")) == run(*command)


def test_explain_names_the_scripts_nodes() -> None:
    out, _ = run(*TAPS, "--script", MENU, "--explain", "--json")
    first = parse(out.splitlines()[0])[0]
    assert [step["listener"] for step in first["route"] if step.get("swallowed")] == ["Play"]
    lines = run(*TAPS, "--script", MENU, "--explain")[0].splitlines()
    tap = lines.index("tap: Play")
    assert "touch ended" in lines[tap - 1] and lines[tap + 1].lstrip().startswith("Play (touch 0): called")


def test_a_file_with_a_bom_and_crlf_and_its_modules(tmp_path: Path) -> None:
    save(tmp_path, b"\xef\xbb\xbfreturn 'caf\xc3\xa9'\r\n", "words.lua")
    lines = ["io.write((require 'words'), ' ')", "print(1, nil)", "io.write('end')", "error('x')"]
    script = save(tmp_path, "\r\n".join(lines).encode("utf-8-sig"))
    assert run(*TAPS, "--script", script, status=2) == ("café 1\tnil\nend\n", f"inputbus: {script}:4: x\n")


@pytest.mark.parametrize("source, cause", [
    (b"\nif x then", ":2: 'end' expected near <eof>"),
    (b"\x1bLua", ": attempt to load a binary chunk"),
    ("print(1)".encode("utf-16"), ":1: unexpected symbol"),
])
def test_a_script_that_cannot_be_loaded_is_bad_input(tmp_path: Path, source: bytes, cause: str) -> None:
    script = save(tmp_path, source)
    out, err = run(*TAPS, "--script", script, status=2)
    assert out == "" and err.startswith(f"inputbus: {script}{cause}") and err.count("\n") == 1


def test_a_missing_file_and_a_folder_are_bad_input(tmp_path: Path) -> None:
    assert "missing.lua: No such file" in run(*TAPS, "--script", "missing.lua", status=2)[1]
    assert "Is a directory" in run("monitor", "--directory", tmp_path, "--script", tmp_path, status=2)[1]


def test_a_handlers_error_is_logged_ends_its_event_and_the_replay_goes_on(tmp_path: Path) -> None:
    script = save(tmp_path, GREEDY.replace("print(name)", "assert(name == 'second') print(name)").encode())
    out, err = run(*TAPS, "--script", script)
    assert "second" not in out and out.count("touch began") == 10
    assert err.count(f"{script}:7: assertion failed!") == 10


def test_a_check_finds_a_handler_that_has_begun_to_fail(tmp_path: Path) -> None:
    declining = GREEDY.replace("print(name) event:stopPropagation() return true", "--[[ body ]]")
    script, journal = save(tmp_path, declining.encode()), tmp_path / "taps.jsonl"
    run(*TAPS, "--script", script, "--record", journal)
    run("replay", journal, "--script", script, "--check")
    save(tmp_path, declining.replace("--[[ body ]]", "assert(name == 'first')").encode())
    assert "threw" in run("replay", journal, "--script", script, "--check", status=1)[1].splitlines()[-1]


@pytest.mark.parametrize("name", ["what?", "a;b", "100%"])
def test_require_looks_beside_the_script_in_any_folder(tmp_path: Path, name: str) -> None:
    folder = tmp_path / name
    (folder / "ui").mkdir(parents=True)
    save(folder, b"return 'init'", "ui/init.lua")
    save(folder, b"return ...", "ui/button.lua")
    save(folder, b"\nreturn return", "broken.lua")
    script = save(folder, b"print((require 'ui'), require 'ui.button') print(pcall(require, 'absent'))"
                          b"require 'broken'")
    out, err = run(*TAPS, "--script", script, status=2)
    assert out.startswith(f"init\tui.button\t{folder}/ui/button.lua\n")
    assert f"\tno file '{folder}/absent.lua'\n" in out and f"{folder}/broken.lua:2: " in err


def test_monitor_runs_a_script(tmp_path: Path) -> None:
    script = save(tmp_path, b"print(cc.Director:getInstance():getWinSize().width)")
    with started_with_pipes("monitor", "--directory", tmp_path, "--screen", "640x480",
                            "--script", script) as process:
        assert process.stdout and process.stdout.readline() == b"640\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 0
