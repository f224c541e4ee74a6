import itertools

import pytest

from tests.store.looking import connected
from tests.support.api import Api


@pytest.fixture(params=["sqlite", "postgresql"])
def kind(request):
    return request.param


@pytest.fixture(scope="session")
def spare_databases(cluster):
    """Emptied and used again, since making and deleting one for each test is slow."""
    return [cluster.new_database() for _ in range(2)]


@pytest.fixture
def new_url(request, tmp_path):
    """Gives an empty database of either kind."""
    numbers = itertools.count()

    def make(kind):
        if kind == "sqlite":
            return f"sqlite:///{tmp_path / str(next(numbers))}.db"
        url = request.getfixturevalue("spare_databases")[next(numbers)]
        with connected(url) as connection:
            connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return url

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
