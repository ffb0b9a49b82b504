from pathlib import Path

import pytest

from checker import Checker


@pytest.fixture(scope="session")
def checker(tmp_path_factory: pytest.TempPathFactory) -> Checker:
    return Checker(Path("inputbus.tar.gz"), Path("samples"), tmp_path_factory.mktemp("package"))
