import shutil
import subprocess
import sys
from pathlib import Path

from programs import PATIENCE, run_inputbus as run


def test_pip_installs_it_with_no_index_and_its_version_is_the_programs(tmp_path: Path) -> None:
    checkout = shutil.copytree("clients/python", tmp_path / "the checkout")
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-I", "-m", "pip", "--isolated", "install", "--no-index",
                    "--no-cache-dir", "--target", site, checkout], check=True, timeout=PATIENCE)
    probe = "import importlib.metadata, inputbus; print('inputbus', importlib.metadata.version('inputbus'))"
    said = subprocess.check_output([sys.executable, "-E", "-S", "-c", probe], cwd=site, text=True)
    assert said == run("--version")[0]
    assert (site / "inputbus/py.typed").exists()
