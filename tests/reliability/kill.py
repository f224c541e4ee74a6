"""After kill -9 under load no answered command is lost or applied twice, and every combat opens."""

import random
import sqlite3
import time
from contextlib import closing

from tests.reliability.load import Load, check_fight, client
from tests.reliability.rig import expect, serving


def killed_while_writing(run):
    kills, moments, unanswered_but_stored = run.size(100, 3), random.Random(0), 0
    with serving(run.folder) as server:
        load = Load(server)
        for _ in range(kills):
            with load.running():
                load.until_answered()
                time.sleep(moments.uniform(0, 0.15))  # So that kills fall all through a write.
                server.kill()
            server.start()
            for writer in load.writers:
                view = expect(server.call("GET", f"/combats/{writer.id}"), 200)
                in_flight = view["revision"] - 2 - len(writer.answered)
                assert in_flight in (0, 1), f"{writer.id} is {in_flight} clicks from what was answered."
                check_fight(server, writer.id, writer.answered + [writer.mark] * in_flight)
                unanswered_but_stored += in_flight
        with client(server) as session:
            for writer in load.writers:
                assert writer.click(session)
                writer.check()
                assert not writer.refusals
    with closing(sqlite3.connect(run.folder / "turnwright.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    cut_off = sum(writer.dropped for writer in load.writers)
    run.report(
        f"{kills} kills, {len(load.writers)} clients, {load.answered:,} clicks answered, each logged once"
    )
    run.report(f"{cut_off} requests cut off and sent again, of which {unanswered_but_stored} had been stored")
    run.report(f"{kills * len(load.writers)} openings after a kill, and SQLite's integrity check, all sound")


PARTS = [killed_while_writing]
