"""Records a database of today's format, with a fight in mid-round under every system.

Run `python -m tests.store.make_sample` once for each new format. An old sample is never made again: it stands
for the databases that users already have.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.api import Api
from turnwright.store import keys
from turnwright.store.database import FORMAT
from turnwright.systems import all_systems

SAMPLES = Path(__file__).with_name("samples")
ROSTER = [
    {"id": "ann", "name": "Ann", "player": True, "weapon": "long sword", "dex": 16, "attacks": 1.5},
    {"id": "mirel", "name": "Mírel", "player": True, "weapon": "dagger", "dex": 12},
    {"id": "ogre", "name": "Ogre", "weapon": "club", "size": "large", "dex": 8},
    {"id": "lurker", "name": "Lurker", "weapon": "short bow", "hidden": True},
]
DECLARATIONS = [
    {"type": "declare", "combatant": "mirel", "action": "spell", "casting_time": 5, "target": "ogre"},
    {"type": "declare", "combatant": "ann", "action": "melee", "target": "ogre"},
]


def send(api, id, *commands, **headers):
    answer = api.call("POST", f"/combats/{id}/commands", {"commands": commands}, **headers)
    assert answer.status_code == 200, answer.json
    return answer.json


def click(api, view):
    choices = (view["prompt"] or {}).get("choices")
    return send(api, view["id"], {"type": "choose", "choice": choices[0]} if choices else {"type": "next"})


def is_in_mid_round(view):
    statuses = {act["status"] for step in view["order"] for act in step["acts"]}
    return view["round"] == 2 and {"done", "current"} <= statuses


def play(api, system):
    path = f"/combats/{system}"
    api.call("PUT", path, {"system": system, "combatants": ROSTER, "seed": "sample"})
    effect = {"type": "effect", "name": "Bless", "combatant": "ann", "rounds": 6}
    view = send(api, system, {"type": "start"}, effect, Idempotency_Key="opening")
    while not is_in_mid_round(view):
        assert view["round"] <= 2, system
        if (view["prompt"] or {}).get("waiting_for"):
            api.call("POST", f"{path}/commands", {"commands": DECLARATIONS})
        view = click(api, view)
    return {
        "view": view,
        "players": api.call("GET", f"{path}?as=players").json,
        "log": api.call("GET", f"{path}/log").json,
        "opening": [{"type": "start"}, effect],
        "screen": api.call("POST", f"{path}/screens").json["token"],
    }


def main():
    database, record = (SAMPLES / f"format-{FORMAT}.{suffix}.gz" for suffix in ("db", "json"))
    if database.exists():
        sys.exit(f"{database} exists already.")
    with tempfile.TemporaryDirectory() as folder:
        api = Api(Path(folder))
        fights = {system: play(api, system) for system in all_systems()}
        key = keys.add(api.store, "club")
        api.call("PUT", "/combats/own", {"system": "bx", "combatants": ROSTER}, Authorization=f"Bearer {key}")
        with closing(sqlite3.connect(Path(folder, "test.db"))) as connection:
            connection.execute("VACUUM INTO ?", [f"{folder}/sample.db"])
        for system, fight in fights.items():
            fight["back"] = send(api, system, {"type": "back"})
        api.store.close()
        database.write_bytes(gzip.compress(Path(folder, "sample.db").read_bytes()))
    record.write_bytes(gzip.compress(json.dumps({"key": key, "fights": fights}, indent=1).encode()))


if __name__ == "__main__":
    main()
