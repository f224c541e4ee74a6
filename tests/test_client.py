import threading

import pytest
from werkzeug.serving import make_server

from tests.support.api import KEY, TRIO
from turnwright import Client, ClientError


@pytest.fixture
def flaky(api):
    """The application behind a gateway that loses as many answers as it is told to."""
    to_lose = []

    def gateway(environ, start_response):
        if not to_lose:
            return api.app(environ, start_response)
        list(api.app(environ, lambda *_: None))
        start_response(to_lose.pop(), [])
        return [b"<h1>Bad gateway</h1>"]

    http = make_server("127.0.0.1", 0, gateway)
    threading.Thread(target=http.serve_forever, daemon=True).start()
    with Client(f' "http://127.0.0.1:{http.port}/#key={KEY}" ', retries=1) as client:
        yield client, to_lose
    http.shutdown()


def test_a_retried_click_counts_once(flaky):
    client, to_lose = flaky
    client.put("retry? #1", "dnd5e", TRIO)
    to_lose.append("502 Bad Gateway")
    assert client.send("retry? #1", "next")["current"]["combatants"] == ["ann"]
    assert [entry["command"]["type"] for entry in client.log("retry? #1")] == ["put", "next"]


def test_errors_carry_their_code_and_details(flaky):
    client, to_lose = flaky
    view = client.put("errors", "dnd5e", TRIO)
    with pytest.raises(ClientError) as stale:
        client.send("errors", "next", if_turn="old")
    assert (stale.value.code, stale.value.status, stale.value.view) == ("stale", 409, view)
    with pytest.raises(ClientError) as invalid:
        client.order("dnd5e", [{"id": "a", "dex": -1}])
    assert list(invalid.value.fields) == ["combatants.0.dex"]
    to_lose += ["502 Bad Gateway"] * 2
    with pytest.raises(ClientError) as stranger:
        client.health()
    assert stranger.value.code == "stranger"


def test_the_log_is_read_past_one_page_and_deleting_twice_is_no_error(flaky):
    client, _ = flaky
    client.put("long", "dnd5e", TRIO)
    client.send("long", *["next"] * 1200)
    assert [entry["seq"] for entry in client.log("long")] == list(range(1, 1202))
    assert "revision" not in client.get("long", as_players=True)
    client.delete("long")
    client.delete("long")
    assert "long" not in [combat["id"] for combat in client.combats()]
