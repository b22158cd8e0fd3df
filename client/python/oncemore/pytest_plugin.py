"""The fixture `oncemore_server`. pytest finds it by itself once the package is installed."""
from typing import Iterator

import pytest

from .testing import Server, start_server


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "oncemore(pack, seed, clock, flags): how to start oncemore_server")


@pytest.fixture
def oncemore_server(request: pytest.FixtureRequest) -> Iterator[Server]:
    """A server of the test's own. The mark `oncemore` takes the arguments of `start_server`."""
    # A test's own mark comes first, and wins over its module's.
    marks = reversed(list(request.node.iter_markers("oncemore")))
    with start_server(**{name: value for mark in marks for name, value in mark.kwargs.items()}) as server:
        yield server
        print(server.log, end="")  # pytest shows it if the test failed.
