"""Fixtures for tests that run in the Roll20 stand-in. standin/README.md describes them."""

import pytest
from playwright.sync_api import expect

from tests.roll20.standin.game import Game
from tests.roll20.standin.waiting import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def roll20(playwright, tmp_path_factory):
    """Makes games, and fails the test if any of their editors reported an error."""
    games = []

    def make_game(server, connect=True, **switches):
        games.append(Game(playwright, tmp_path_factory.mktemp("roll20"), server, **switches))
        if connect:
            games[-1].connect(server.link)
        return games[-1]

    yield make_game
    for game in games:
        game.close()
    if errors := [error for game in games for error in game.errors]:
        pytest.fail("Errors in the page:\n" + "\n".join(errors), pytrace=False)
