"""A pytest plugin, which the BUILD files name."""

from collections.abc import Iterator

import pytest
from processes import Machine, new_machine


@pytest.fixture
def machine() -> Iterator[Machine]:
    with new_machine() as made:
        yield made
