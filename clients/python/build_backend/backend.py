"""Builds the package for pip (PEP 517 and 660) with the standard library alone."""

import base64
import hashlib
import io
import tarfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).absolute().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
STEM = f"{PROJECT['name']}-{PROJECT['version']}"
METADATA = f"""Metadata-Version: 2.1
Name: {PROJECT['name']}
Version: {PROJECT['version']}
Summary: {PROJECT['description']}
Requires-Python: {PROJECT['requires-python']}
""".encode()
WHEEL = b"Wheel-Version: 1.0\nGenerator: inputbus\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
PACKAGE = ["inputbus/*.py", "inputbus/py.typed"]


def read(patterns: list[str]) -> dict[str, bytes]:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


def write_wheel(directory: str, files: dict[str, bytes]) -> str:
    files = files | {f"{STEM}.dist-info/METADATA": METADATA, f"{STEM}.dist-info/WHEEL": WHEEL}
    record = ""
    for path, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        record += f"{path},sha256={digest},{len(content)}\n"
    files[f"{STEM}.dist-info/RECORD"] = f"{record}{STEM}.dist-info/RECORD,,\n".encode()
    name = f"{STEM}-py3-none-any.whl"
    with zipfile.ZipFile(Path(directory, name), "w") as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)
    return name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    return write_wheel(wheel_directory, read(PACKAGE))


def build_editable(wheel_directory: str, config_settings: object = None,
                   metadata_directory: object = None) -> str:
    return write_wheel(wheel_directory, {"inputbus.pth": bytes(ROOT) + b"\n"})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    files = read([*PACKAGE, "pyproject.toml", "build_backend/*.py"]) | {"PKG-INFO": METADATA}
    name = f"{STEM}.tar.gz"
    with tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
        for path, content in files.items():
            entry = tarfile.TarInfo(f"{STEM}/{path}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return name
