"""Databases that earlier releases wrote still open, and their fights play on."""

import gzip
import json
from importlib.resources import files

import pytest
from alembic import command, config
from sqlalchemy import insert

from tests.store.looking import connected, contents, fight_in, tables, turnwright
from tests.store.make_sample import SAMPLES, click, is_in_mid_round, send
from turnwright.store.database import FORMAT
from turnwright.systems import all_systems

SAMPLED_FORMATS = range(3, FORMAT + 1)
MOST_CLICKS = 100


def recorded(format):
    return json.loads(gzip.decompress((SAMPLES / f"format-{format}.json.gz").read_bytes()))


def unpack(format, folder):
    file = folder / "sample.db"
    file.write_bytes(gzip.decompress((SAMPLES / f"format-{format}.db.gz").read_bytes()))
    return file


def known_part(now, then):
    """`now` without the fields that were added after `then` was recorded."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: known_part(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_part, now, then))
    return now


def assert_same(now, then):
    assert known_part(now, then) == then


@pytest.mark.parametrize("format", SAMPLED_FORMATS)
def test_every_fight_in_the_sample_opens_as_recorded_and_plays_on(format, serve, tmp_path):
    api, record = serve(f"sqlite:///{unpack(format, tmp_path)}"), recorded(format)
    assert api.call("GET", "/combats/own", Authorization=f"Bearer {record['key']}").status_code == 200
    for id, fight in record["fights"].items():
        assert is_in_mid_round(fight["view"])
        for part, suffix in (("view", ""), ("players", "?as=players"), ("log", "/log")):
            assert_same(api.call("GET", f"/combats/{id}{suffix}").json, fight[part])
        assert_same(
            api.call("GET", "/screen", Authorization=f"Bearer {fight['screen']}").json, fight["players"]
        )
        assert_same(send(api, id, *fight["opening"], Idempotency_Key="opening"), fight["view"])

        view = send(api, id, {"type": "back"})
        assert_same(view, fight["back"])
        for _ in range(MOST_CLICKS):
            view = click(api, view)
            if (view["round"], view["stage"]) == (3, "act"):
                break
        assert (id, view["round"], view["stage"]) == (id, 3, "act")


def test_the_sample_has_the_twenty_systems_of_its_release():
    systems = {fight["view"]["system"] for fight in recorded(3)["fights"].values()}
    assert len(systems) == 20
    assert systems <= set(all_systems())


def test_the_sample_restores_into_either_database(url, serve, tmp_path):
    assert turnwright(url, "restore", unpack(3, tmp_path)).exit_code == 0
    api = serve(url)
    for id, fight in recorded(3)["fights"].items():
        assert_same(fight_in(send(api, id, {"type": "back"})), fight_in(fight["back"]))


@pytest.mark.parametrize("format", [1, 2])
def test_an_early_format_migrates_whole(format, url, serve, tmp_path):
    """The sample's rows, in the tables as that format had them."""
    rows = contents(f"sqlite:///{unpack(3, tmp_path)}")
    with connected(url) as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(files("turnwright.store") / "migrations"))
        command.upgrade(settings, str(format))
        old = {name: table for name, table in tables(connection).items() if name != "alembic_version"}
        for name, table in old.items():
            connection.execute(insert(table), [{c.name: row[c.name] for c in table.c} for row in rows[name]])

    api, migrated = serve(url), contents(url)
    assert migrated["alembic_version"] == [{"version_num": str(FORMAT)}]
    assert_same(migrated, {name: rows[name] for name in old})  # With each log's size, which is worked out.
    for id, fight in recorded(3)["fights"].items():
        assert_same(send(api, id, {"type": "back"}), fight["back"])
