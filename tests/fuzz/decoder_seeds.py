"""decoder_seeds.py SAMPLE.evemu OUT: writes a sample in the form that decoder_fuzzer.cc describes."""

import struct
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

DECLARE = {"B: 01": 4, "B: 02": 5, "P:": 6, "B: 05": 16}
EVENT_OPERATIONS = {0: 0, 1: 1, 2: 2, 3: 3, 5: 21, 0x11: 22}
AXIS_MINIMUM, AXIS_MAXIMUM, AXIS_RESOLUTION = 7, 8, 9


def records(lines: list[str]) -> Iterator[tuple[int, int, int]]:
    bits_read: Counter[str] = Counter()
    for line in lines:
        words = line.split()
        if words[0] == "E:" and int(words[2], 16) in EVENT_OPERATIONS:
            yield EVENT_OPERATIONS[int(words[2], 16)], int(words[3], 16), int(words[4])
        if words[0] == "A:":
            for operation, word in (AXIS_MINIMUM, 2), (AXIS_MAXIMUM, 3), (AXIS_RESOLUTION, 6):
                yield operation, int(words[1], 16), int(words[word])
        for prefix, operation in DECLARE.items():
            if line.startswith(prefix):
                mask = int.from_bytes(bytes.fromhex(line[len(prefix):]), "little")
                yield from ((operation, bits_read[prefix] + bit, 0) for bit in range(64) if mask >> bit & 1)
                bits_read[prefix] += 64


if __name__ == "__main__":
    sample = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    Path(sys.argv[2]).write_bytes(b"".join(struct.pack("<BHi", *record) for record in records(sample)))
