#!/usr/bin/env python3
"""Writes the sample recordings beside this script. They are made up: no real device was recorded."""

from dataclasses import dataclass, field
from pathlib import Path

TYPES = {"SYN": 0, "KEY": 1, "BTN": 1, "REL": 2, "ABS": 3}
TYPE_NAMES = {0: "EV_SYN", 1: "EV_KEY", 2: "EV_REL", 3: "EV_ABS"}
CODES = {
    "SYN_REPORT": 0, "SYN_MT_REPORT": 2,
    "KEY_1": 2, "KEY_2": 3, "KEY_MINUS": 12, "KEY_ENTER": 28, "KEY_A": 30, "KEY_LEFTSHIFT": 42, "KEY_B": 48,
    "KEY_SPACE": 57, "KEY_VOLUMEUP": 115,
    "BTN_LEFT": 0x110, "BTN_RIGHT": 0x111, "BTN_SOUTH": 0x130, "BTN_TOOL_FINGER": 0x145, "BTN_TOUCH": 0x14A,
    "REL_X": 0, "REL_Y": 1, "REL_WHEEL": 8, "REL_WHEEL_HI_RES": 11,
    "ABS_X": 0, "ABS_Y": 1, "ABS_HAT0X": 0x10, "ABS_HAT0Y": 0x11, "ABS_MT_SLOT": 0x2F,
    "ABS_MT_POSITION_X": 0x35, "ABS_MT_POSITION_Y": 0x36, "ABS_MT_TRACKING_ID": 0x39,
}
PROPERTIES = {"INPUT_PROP_POINTER": 0, "INPUT_PROP_DIRECT": 1}

Change = tuple[str, int]
Point = tuple[int, int]
Stroke = tuple[Point, Point]


def type_of(name: str) -> int:
    return TYPES[name[:3]]


@dataclass
class Device:
    """A device and what it sends. An axis is (minimum, maximum, resolution); times are in milliseconds."""

    name: str
    codes: list[str]
    axes: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    properties: list[str] = field(default_factory=list)
    frames: list[tuple[int, list[Change]]] = field(default_factory=list)
    next_id: int = 0

    def send(self, time: int, *changes: Change) -> None:
        self.frames.append((time, [*changes, ("SYN_REPORT", 0)]))

    def click(self, time: int, name: str) -> None:
        self.send(time, (name, 1))
        self.send(time + 40, (name, 0))

    def touch(self, time: int, steps: int, *strokes: Stroke) -> None:
        """Fingers land together, move in straight lines, and lift, in protocol B."""
        for step in range(steps + 2):
            changes: list[Change] = []
            for slot, (start, end) in enumerate(strokes):
                changes.append(("ABS_MT_SLOT", slot))
                if step == 0:
                    changes.append(("ABS_MT_TRACKING_ID", self.next_id))
                    self.next_id += 1
                if step > steps:
                    changes.append(("ABS_MT_TRACKING_ID", -1))
                    continue
                for axis, first, last in zip("XY", start, end):
                    position = first + (last - first) * step // max(steps, 1)
                    changes.append((f"ABS_MT_POSITION_{axis}", position))
            if step in (0, steps + 1):
                changes.append(("BTN_TOUCH", int(step == 0)))
            self.send(time + 80 * step, *changes)

    def declared(self, kind: int) -> list[str]:
        names = [name for name in [*self.codes, *self.axes] if type_of(name) == kind]
        return sorted(names, key=CODES.__getitem__)


def stamp(time: int) -> str:
    return f"{time // 1000}.{time % 1000 * 1000:06}"


def bit_lines(prefix: str, bits: list[int]) -> list[str]:
    mask = sum(1 << bit for bit in bits).to_bytes((max(bits, default=0) // 64 + 1) * 8, "little")
    return [f"{prefix} {mask[start:start + 8].hex(' ')}" for start in range(0, len(mask), 8)]


def evemu(device: Device) -> list[str]:
    lines = ["# EVEMU 1.3", f"N: {device.name}", "I: 0006 0000 0000 0001"]
    lines += bit_lines("P:", [PROPERTIES[name] for name in device.properties])
    for kind in (1, 2, 3):
        lines += bit_lines(f"B: {kind:02x}", [CODES[name] for name in device.declared(kind)])
    lines += [f"A: {CODES[name]:02x} {low} {high} 0 0 {units}"
              for name, (low, high, units) in device.axes.items()]
    return lines + [f"E: {stamp(time)} {type_of(name):04x} {CODES[name]:04x} {value:04}\t# {name}"
                    for time, changes in device.frames for name, value in changes]


def evtest(device: Device) -> list[str]:
    lines = ["Input driver version is 1.0.1", "Input device ID: bus 0x6 vendor 0x0 product 0x0 version 0x1",
             f'Input device name: "{device.name}"', "Supported events:"]
    for kind, kind_name in TYPE_NAMES.items():
        if kind == 0 or device.declared(kind):
            lines.append(f"  Event type {kind} ({kind_name})")
        for name in device.declared(kind):
            lines.append(f"    Event code {CODES[name]} ({name})")
            if name in device.axes:
                lines += [f"      {label} {number:6}" for label, number
                          in zip(("Value", "Min  ", "Max  ", "Resolution "), (0, *device.axes[name]))]
    lines += ["Properties:", *(f"  Property type {PROPERTIES[name]} ({name})" for name in device.properties),
              "Testing ... (interrupt to exit)"]
    for time, changes in device.frames:
        for name, value in changes:
            kind = type_of(name)
            lines.append(f"Event: time {stamp(time)}, " + (
                f"type {kind} ({TYPE_NAMES[kind]}), code {CODES[name]} ({name}), value {value}" if kind
                else f"-------------- {name} ------------"))
    return lines


def getevent(*devices: Device) -> list[str]:
    lines = []
    for index, device in enumerate(devices):
        lines += [f"add device {index + 1}: /dev/input/event{index}", f'  name:     "{device.name}"']
    for time, index, changes in sorted((time, index, changes) for index, device in enumerate(devices)
                                       for time, changes in device.frames):
        for name, value in changes:
            label = ("UP", "DOWN")[value] if type_of(name) == 1 else f"{value & 0xFFFFFFFF:08x}"
            lines.append(f"[{stamp(time):>15}] /dev/input/event{index}: "
                         f"{TYPE_NAMES[type_of(name)]:12} {name:20} {label}")
    return lines


def libinput(*devices: Device) -> list[str]:
    lines = ["# libinput record", "version: 1", f"ndevices: {len(devices)}", "devices:"]
    for index, device in enumerate(devices):
        lines += [f"- node: /dev/input/event{index}", "  evdev:", f'    name: "{device.name}"', "    codes:"]
        lines += [f"      {kind}: {[CODES[name] for name in device.declared(kind)]} # {TYPE_NAMES[kind]}"
                  for kind in (1, 2, 3) if device.declared(kind)]
        lines += ["    absinfo:"] * bool(device.axes)
        lines += [f"      {CODES[name]}: {[low, high, 0, 0, units]}"
                  for name, (low, high, units) in device.axes.items()]
        lines += [f"    properties: {[PROPERTIES[name] for name in device.properties]}", "  events:"]
        for time, changes in device.frames:
            lines.append("  - evdev:")
            lines += [f"    - [{time // 1000:3}, {time % 1000 * 1000:6}, {type_of(name):3}, "
                      f"{CODES[name]:3}, {value:7}] # {name}" for name, value in changes]
    return lines


def slot_axes(width: int, height: int, resolution: int) -> dict[str, tuple[int, int, int]]:
    return {"ABS_MT_SLOT": (0, 9, 0), "ABS_MT_POSITION_X": (0, width - 1, resolution),
            "ABS_MT_POSITION_Y": (0, height - 1, resolution), "ABS_MT_TRACKING_ID": (0, 65535, 0)}


def panel() -> Device:
    device = Device("Demo Touchscreen", ["BTN_TOUCH"], slot_axes(3840, 2160, 10), ["INPUT_PROP_DIRECT"])
    device.touch(0, 0, ((800, 600), (800, 600)))
    device.touch(400, 0, ((3000, 600), (3000, 600)))
    device.touch(900, 6, ((600, 1800), (3000, 1500)))
    device.touch(1900, 6, ((1800, 1100), (1200, 800)), ((2040, 1220), (2640, 1520)))
    return device


def taps() -> Device:
    """For examples/lua/menu.lua, on a panel of that screen's size."""
    device = Device("Sample Touchscreen", ["BTN_TOUCH"], slot_axes(1920, 1080, 5), ["INPUT_PROP_DIRECT"])
    play, options, leave, yes, no = (400, 300), (960, 300), (1520, 300), (760, 700), (1160, 700)
    for index, point in enumerate([play, options, yes, leave, play, no, options, leave, yes]):
        device.touch(200 * index, 0, (point, point))
    device.touch(1800, 2, (play, yes))
    return device


def touchpad() -> Device:
    device = Device("Sample Touchpad", ["BTN_LEFT", "BTN_TOOL_FINGER", "BTN_TOUCH"],
                    slot_axes(2000, 1200, 20), ["INPUT_PROP_POINTER"])
    device.touch(0, 2, ((400, 400), (800, 600)))
    device.click(400, "BTN_LEFT")
    device.touch(600, 2, ((800, 400), (800, 640)), ((1100, 400), (1100, 640)))
    return device


def gamepad() -> Device:
    stick, hat = (-32768, 32767, 0), (-1, 1, 0)
    device = Device("Sample Gamepad", ["BTN_SOUTH"],
                    {"ABS_X": stick, "ABS_Y": stick, "ABS_HAT0X": hat, "ABS_HAT0Y": hat})
    changes = [("ABS_X", 32767), ("ABS_X", -32768), ("ABS_X", 0), ("ABS_HAT0Y", -1), ("ABS_HAT0Y", 0)]
    for step, change in enumerate(changes):
        device.send(100 * step, change)
    device.click(600, "BTN_SOUTH")
    return device


def scanner() -> Device:
    keys = ["KEY_A", "KEY_B", "KEY_MINUS", "KEY_1", "KEY_2", "KEY_ENTER"]
    device = Device("Sample Barcode Scanner", ["KEY_LEFTSHIFT", *keys])
    device.send(0, ("KEY_LEFTSHIFT", 1))
    for index, key in enumerate(keys):
        device.click(10 + 60 * index, key)
        if index == 0:
            device.send(60, ("KEY_LEFTSHIFT", 0))
    return device


def phone() -> list[Device]:
    """A panel that speaks protocol A, and the keys beside it."""
    screen = Device("sample_ts", [], {"ABS_MT_POSITION_X": (0, 1079, 0), "ABS_MT_POSITION_Y": (0, 1919, 0)})
    buttons = Device("gpio-keys", ["KEY_VOLUMEUP"])
    frames: list[list[Point]] = [[(100, 200)], [(110, 220), (600, 900)], [(590, 880), (120, 240)], []]
    for step, fingers in enumerate(frames):
        packets = [[("ABS_MT_POSITION_X", x), ("ABS_MT_POSITION_Y", y)] for x, y in fingers] or [[]]
        changes = [change for packet in packets for change in [*packet, ("SYN_MT_REPORT", 0)]]
        screen.send(5000 + 50 * step, *changes)
    buttons.click(5070, "KEY_VOLUMEUP")
    return [screen, buttons]


def desk() -> list[Device]:
    mouse = Device("Sample Mouse",
                   ["BTN_LEFT", "BTN_RIGHT", "REL_X", "REL_Y", "REL_WHEEL", "REL_WHEEL_HI_RES"])
    mouse.send(0, ("REL_X", 12), ("REL_Y", -5))
    mouse.click(100, "BTN_LEFT")
    mouse.send(300, ("REL_WHEEL", 1), ("REL_WHEEL_HI_RES", 120))
    keyboard = Device("Sample Keyboard", ["KEY_SPACE"])
    keyboard.click(120, "KEY_SPACE")
    return [mouse, keyboard, gamepad()]


def main() -> None:
    samples = {
        "demo.evemu": evemu(panel()),
        "gamepad.evemu": evemu(gamepad()),
        "protocol_a.evemu": evemu(phone()[0]),
        "scanner.evemu": evemu(scanner()),
        "taps.evemu": evemu(taps()),
        "touchpad.evtest.txt": evtest(touchpad()),
        "phone.getevent.txt": getevent(*phone()),
        "desk.libinput.yaml": libinput(*desk()),
    }
    for name, lines in samples.items():
        (Path(__file__).parent / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
