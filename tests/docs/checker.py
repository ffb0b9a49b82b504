"""Builds and runs blocks against the unpacked package, as a reader would."""

import functools
import os
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from blocks import Block

PATIENCE = 240  # Seconds. Only a hang takes this long.
# A block may leave a parameter or a variable unused in order to show its name.
COMPILER = ["g++", "-std=c++20", "-Wall", "-Wextra", "-Werror", "-Wno-unused", "-Wno-unused-parameter",
            "-Wno-missing-field-initializers"]
MAIN = re.compile(r"^\s*(int|auto)\s+main\s*\(", re.MULTILINE)


class BlockError(Exception):
    """A block does not build, fails as it runs, or prints something else than its page says."""


class Checker:
    def __init__(self, archive: Path, samples: Path, folder: Path) -> None:
        self._package = folder
        self._samples = samples.absolute()
        subprocess.run(["tar", "-xzf", archive, "-C", folder], check=True)

    def check(self, block: Block) -> None:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "samples").symlink_to(self._samples)
            printed = (self._check_cpp if block.language == "cpp" else self._check_lua)(block, folder)
        if block.output is not None and printed != block.output:
            raise BlockError(f"{block}: the page has\n{block.output}but it printed\n{printed}")

    def _check_cpp(self, block: Block, folder: Path) -> str | None:
        (folder / "block.cc").write_text(f'#line {block.line} "{block.page}"\n{block.code}', "utf-8")
        if not MAIN.search(block.code):
            self._run(block, folder, [*self._compiler, "-fsyntax-only", "block.cc"])
            return None
        self._run(block, folder, [*self._compiler, "block.cc", "-o", "block", *self._flags("--libs")])
        return self._run(block, folder, ["./block"]).stdout if block.may_run else None

    def _check_lua(self, block: Block, folder: Path) -> str:
        # The padding gives an error the page's line number.
        (folder / "block.lua").write_text("\n" * (block.line - 1) + block.code, "utf-8")
        replay = [str(self._package / "bin/inputbus"), "replay", "samples/demo.evemu", "--speed", "max"]
        result = self._run(block, folder, [*replay, "--script", "block.lua"])
        # An error in a callback is only logged.
        if "block.lua" in result.stderr:
            raise BlockError(f"{block}: the script failed\n{result.stderr}")
        return result.stdout

    @functools.cached_property
    def _compiler(self) -> list[str]:
        """g++ reads the precompiled header only for a block that starts by including it, so it hides no
        missing include."""
        command = [*COMPILER, *self._flags("--cflags")]
        header = self._package / "include/inputbus/inputbus.h"
        source = self._package / "precompiled.h"
        source.write_text("#include <inputbus/inputbus.h>\n")
        subprocess.run([*command, "-x", "c++-header", source, "-o", f"{header}.gch"], check=True)
        return command

    def _flags(self, kind: str) -> list[str]:
        """Those of every part of the package."""
        folder = self._package / "lib/pkgconfig"
        command = ["pkg-config", kind, *sorted(path.stem for path in folder.glob("*.pc"))]
        environment = dict(os.environ, PKG_CONFIG_PATH=str(folder))
        return shlex.split(subprocess.check_output(command, env=environment, text=True))

    @staticmethod
    def _run(block: Block, folder: Path, command: list[str]) -> "subprocess.CompletedProcess[str]":
        # A block's files, sockets and windows stay its own.
        environment = dict(os.environ, HOME=str(folder), XDG_RUNTIME_DIR=str(folder), SDL_VIDEODRIVER="dummy")
        result = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL,
                                capture_output=True, encoding="utf-8", timeout=PATIENCE)
        if result.returncode != 0:
            raise BlockError(f"{block}: {command[0]} ended with status {result.returncode}\n{result.stderr}")
        return result
