"""When 16 clients click at once, the log has no gap and no double, and each stale click gets 409."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

from tests.reliability.load import check_fight, client, marked_click
from tests.reliability.rig import expect, postgresql, serving, start_fight

CLIENTS = 16


def race(run, flags):
    volleys, marks = run.size(100, 4), []
    with serving(run.folder / "data", flags=flags) as server, ExitStack() as stack:
        pool, together = stack.enter_context(ThreadPoolExecutor(CLIENTS)), Barrier(CLIENTS)
        sessions = [stack.enter_context(client(server)) for _ in range(CLIENTS)]

        def click(session, mark, guard):
            together.wait(60)
            body = {"commands": marked_click(mark)} | guard
            # A new connection each time, or the clients might all stay with one worker.
            url, headers = f"{server.url}/api/v1/combats/race/commands", {"Connection": "close"}
            return mark, session.post(url, json=body, headers=headers, timeout=60)

        def volley(name, guard):
            names = [f"{name} {number}" for number in range(CLIENTS)]
            return list(pool.map(click, sessions, names, [guard] * CLIENTS))

        view = start_fight(server, "race")
        for number in range(volleys):
            answers = volley(f"guarded {number}", {"if_turn": view["turn"]})
            statuses = sorted(answer.status_code for _, answer in answers)
            assert statuses == [200] + [409] * (CLIENTS - 1), statuses
            [(mark, view)] = [(mark, answer.json()) for mark, answer in answers if answer.ok]
            marks.append(mark)
            for stale in (answer.json() for _, answer in answers if not answer.ok):
                assert (stale["error"]["code"], stale["view"]["turn"]) == ("stale", view["turn"])
        for number in range(volleys // 4):
            answers = [
                (expect(answer, 200)["revision"], mark) for mark, answer in volley(f"free {number}", {})
            ]
            assert len(dict(answers)) == CLIENTS, "Two clicks were given one revision."
            marks += [mark for _, mark in sorted(answers)]
        check_fight(server, "race", marks)
    run.report(
        f"{volleys} volleys with if_turn: {volleys} applied, {volleys * (CLIENTS - 1):,} got 409 stale"
    )
    run.report(f"{volleys // 4} volleys without: all {len(marks) - volleys} applied")
    run.report(f"{2 + 2 * len(marks):,} log entries, with no gap and no double")


def sqlite_one_process(run):
    race(run, [])


def sqlite_four_workers(run):
    race(run, ["--workers", "4"])


def postgresql_four_workers(run):
    with postgresql(run) as cluster:
        race(run, ["--workers", "4", "--database", cluster.new_database()])


PARTS = [sqlite_one_process, sqlite_four_workers, postgresql_four_workers]
