import pytest

from tests.support.api import Api
from tests.support.browser import browser, playwright
from tests.support.server import Server

# Shared from here because Playwright can start only once in a process.
__all__ = ["browser", "playwright"]


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "data").start()
    yield running
    running.kill()


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    """The application in this process. Tests share it, each under combat ids of its own."""
    return Api(tmp_path_factory.mktemp("api"))
