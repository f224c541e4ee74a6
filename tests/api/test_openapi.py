import json

import pytest

from tests.support.api import TRIO
from tests.support.contract import OPENAPI, check
from turnwright.api.openapi import describe_api
from turnwright.systems import all_systems


def test_the_openapi_file_is_fresh():
    stored = json.loads(OPENAPI.read_text(encoding="utf-8"))
    assert stored == describe_api(), "Run: python -m turnwright.api.openapi schemas/openapi.json"


@pytest.mark.parametrize(("path", "name"), [("/health", "Health"), ("/systems", "Systems"), ("/x", "Error")])
def test_answers_match_it(api, path, name):
    check(name, api.call("GET", path).json)


@pytest.mark.parametrize("system", all_systems())
def test_a_fight_matches_it(api, system):
    roster = [*TRIO, {"id": "g", "group": "goblins", "weapon": "Spear +1", "size": "small"}]
    combat = api.combat(system, roster, options={"dice": "table"})
    combat.send({"type": "declare", "combatant": "ann", "action": "spell", "target": "g", "casting_time": 3})
    combat.send({"type": "effect", "name": "Bless", "rounds": 3, "combatant": "ann"})
    for _ in range(5):
        combat.post("next")
        check("View", combat.get("?include=players"))
    check("Error", combat.post("next", if_turn="old").json)
    check("Log", combat.get("/log"))
    check("Combats", api.call("GET", "/combats").json)
