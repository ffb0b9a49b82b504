"""--config and the options beside it, with the file of the manual's page on a kiosk's devices."""

from pathlib import Path

import pytest

import recordings as r
from program import parse, replay
from programs import run_inputbus as run

KEY_1, KEY_7, KEY_MINUS, KEY_E, KEY_ENTER, KEY_APOSTROPHE, KEY_RIGHTALT = 2, 8, 12, 18, 28, 40, 100


@pytest.fixture
def kiosk(tmp_path: Path) -> Path:
    page = Path("docs/kiosk-devices.md").read_text("utf-8")
    path = tmp_path / "kiosk.yaml"
    path.write_text(page.split("```yaml\n")[1].split("```")[0], "utf-8")
    return path


def typing(name: bytes, identity: bytes, *keys: int) -> bytes:
    frames = [[(r.EV_KEY, key, value)] for key in keys for value in (1, 0)]
    return r.evemu(name, {r.EV_KEY: range(1, 128)}, {}, frames).replace(b"0001 0001", identity, 1)


def text_of(recording: bytes, *options: str | Path) -> str:
    events = replay(recording, *options)
    return "".join(event.get("text", "") for event in events if event["phase"] == "pressed")


def first_touch(recording: bytes, *options: str | Path) -> tuple[float, float]:
    touch = next(event for event in replay(recording, *options) if event["type"] == "touch")["touches"][0]
    return touch["x"], touch["y"]


STAFF = typing(b"USB Keyboard", b"046d c31c", r.KEY_Y, KEY_MINUS)
SCANNER = typing(b"USB Keyboard", b"05e0 1200", r.KEY_Y, KEY_MINUS, KEY_1, KEY_ENTER)
PIN_PAD = typing(b"USB Keyboard", b"0acd 2030", KEY_7)


def test_the_panel_is_calibrated_and_turned(kiosk: Path) -> None:
    panel = r.panel(r.down(0, 100, 200), r.up(0), name=b"ILITEK Multi-Touch")
    assert first_touch(panel, "--config", kiosk) == pytest.approx((0.8 * 1080, 0.092 * 1920), abs=0.01)
    assert first_touch(r.DRAG, "--config", kiosk) == (108, 384)


def test_two_keyboards_of_one_name_have_their_own_layouts(kiosk: Path) -> None:
    assert text_of(STAFF, "--config", kiosk) == "zß"
    scanned = replay(SCANNER, "--config", kiosk, "--layout", "de")
    assert [(event["type"], event["code"], event["role"]) for event in scanned] == [
        ("scan", "y-1", "scanner")]


def test_a_journal_keeps_the_code_but_no_typed_key(kiosk: Path, tmp_path: Path) -> None:
    files = [tmp_path / name for name in ("staff", "scanner", "pad")]
    for path, recording in zip(files, (STAFF, SCANNER, PIN_PAD)):
        path.write_bytes(recording)
    journal = tmp_path / "journal"
    out, _ = run("replay", *files, "--speed", "max", "--json", "--config", kiosk, "--record", journal)
    assert {event["role"] for event in parse(out)} == {"staff", "scanner"}
    stored = journal.read_text("utf-8")
    assert '"y-1"' in stored and "KEY_7" not in stored and "ß" not in stored


def test_the_kiosks_own_listeners_hear_the_pin_pad(kiosk: Path, tmp_path: Path) -> None:
    script = tmp_path / "screen.lua"
    script.write_text("""
        local keys = cc.EventListenerKeyboard:create()
        keys:registerScriptHandler(function() print("heard") end, cc.Handler.EVENT_KEYBOARD_PRESSED)
        cc.Director:getInstance():getEventDispatcher():addEventListenerWithFixedPriority(keys, 1)""")
    assert run("replay", "-", "--config", kiosk, "--script", script, stdin=PIN_PAD) == ("heard\n", "")


def test_an_ignored_device_gives_nothing(kiosk: Path) -> None:
    button = typing(b"Power Button", b"0000 0001", 116)
    assert replay(button) != [] and replay(button, "--config", kiosk) == []


def test_what_a_rule_leaves_unset_comes_from_the_options(tmp_path: Path) -> None:
    config = tmp_path / "config"
    config.write_text("devices: [{match: {}, role: till}]")
    assert text_of(STAFF, "--config", config, "--layout", "de") == "zß"


def test_xkb_options_come_from_a_rule_or_an_option(tmp_path: Path) -> None:
    typed = typing(b"Keyboard", b"0001 0001", KEY_RIGHTALT, KEY_APOSTROPHE, KEY_E)
    config = tmp_path / "config"
    config.write_text("devices: [{match: {}, xkb-options: compose:ralt}]")
    assert text_of(typed) == "'e"
    assert text_of(typed, "--xkb-options", "compose:ralt") == "é"
    assert text_of(typed, "--config", config) == "é"


def test_a_quarter_turn_turns_only_the_default_screen(kiosk: Path) -> None:
    assert first_touch(r.DRAG, "--rotate", "90") == (0.8 * 1080, 192)
    assert first_touch(r.DRAG, "--rotate", "270") == (216, 1728)
    assert first_touch(r.DRAG, "--rotate", "90", "--rotate", "180") == (1728, 864)
    assert first_touch(r.DRAG, "--rotate", "90", "--screen", "200x100") == (160, 10)
    assert first_touch(r.DRAG, "--config", kiosk, "--screen", "200x100") == (20, 20)
    kiosk.write_text("screen: 200x100")
    assert first_touch(r.DRAG, "--rotate", "90", "--config", kiosk) == (160, 10)


@pytest.mark.parametrize("command", ["replay -", "monitor --directory .", "devices --directory .",
                                     "serve --socket socket"])
def test_a_mistake_stops_each_command_and_names_its_line(command: str, kiosk: Path) -> None:
    lines = kiosk.read_text("utf-8").replace("layout: de", "layout: nowhere").splitlines()
    kiosk.write_text("\n".join(lines), "utf-8")
    out, err = run(*command.split(), "--config", kiosk.name, status=2, cwd=kiosk.parent)
    assert out == "" and err.count("\n") == 1
    assert err.startswith(f"inputbus: kiosk.yaml:{lines.index('    layout: nowhere') + 1}: ")


def test_a_second_config_file_is_refused(kiosk: Path) -> None:
    assert "--config" in run("replay", "-", "--config", kiosk, "--config", kiosk, stdin=STAFF, status=2)[1]


def test_devices_names_the_rules_that_apply_to_none(kiosk: Path, tmp_path: Path) -> None:
    _, err = run("devices", "--directory", tmp_path, "--config", kiosk)
    assert f"rule 2 ({kiosk}:12) applies to none" in err
