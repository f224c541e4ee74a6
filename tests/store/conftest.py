import uuid

import pytest

from tests.support.api import Api


@pytest.fixture(params=["sqlite", "postgresql"])
def kind(request):
    return request.param


@pytest.fixture
def new_url(request, tmp_path):
    """Makes an empty database of either kind."""

    def make(kind):
        if kind == "sqlite":
            return f"sqlite:///{tmp_path / uuid.uuid4().hex}.db"
        return request.getfixturevalue("cluster").new_database()

    return make


@pytest.fixture
def url(new_url, kind):
    return new_url(kind)


@pytest.fixture
def serve():
    """Starts the application on a URL. Each has connections of its own, as a server would."""
    started = []

    def start(url):
        started.append(Api(None, url))
        return started[-1]

    yield start
    for api in started:
        api.store.close()


@pytest.fixture
def api(serve, url):
    return serve(url)
