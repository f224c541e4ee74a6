"""While the database or its disk fails, clicks get a clear 503; then play resumes, with nothing lost."""

from collections import Counter
from contextlib import contextmanager

from tests.reliability import disks
from tests.reliability.load import Load
from tests.reliability.rig import expect, postgresql, serving

STAND_IN = "a stand-in: RLIMIT_FSIZE of 0 on the server"


def survive(run, server, outages):
    load, recoveries = Load(server), []
    with load.running():
        load.until_answered(5)
        for outage in outages:
            with outage:
                load.until_refused(3)
            recoveries.append(load.until_answered())
            load.until_answered(run.size(20, 2))
    assert server.process.poll() is None
    expect(server.call("GET", "/health"), 200)
    for writer in load.writers:
        writer.check()
        assert not writer.dropped
    refusals = sum((writer.refusals for writer in load.writers), Counter())
    run.report(f"{len(recoveries)} outages, {load.answered:,} clicks answered, each logged once")
    run.report(f"every client was playing again within {max(recoveries):.2f} s of an outage's end")
    for message, count in refusals.most_common():
        run.report(f"{count} × 503: {message}")
        assert message.startswith("The database cannot be ")
        assert "127.0.0.1" not in message
        assert str(run.folder) not in message


def postgresql_restarts(run):
    @contextmanager
    def stopped(mode):
        cluster.stop(mode)
        try:
            assert expect(server.call("GET", "/health"), 503)["error"]["code"] == "unavailable"
            yield
        finally:
            cluster.start()

    with postgresql(run) as cluster:
        workers = run.size("4", "1")
        flags = ["--workers", workers, "--database", cluster.new_database()]
        with serving(run.folder / "data", flags=flags) as server:
            run.report(f"--workers {workers}; PostgreSQL stops cleanly and as in a crash, by turns")
            survive(run, server, map(stopped, ["fast", "immediate"] * run.size(5, 1)))


def disk_fills(run):
    with disks.small_disk(run.folder) as is_real, serving(run.folder) as server:
        run.report(f"SQLite, with {'a real full disk: a tmpfs, filled up' if is_real else STAND_IN}")
        fault = disks.filled if is_real else disks.size_limited
        survive(run, server, [fault(server) for _ in range(run.size(5, 1))])


def disk_turns_read_only(run):
    is_real = disks.can_be_immutable(run.folder)
    with serving(run.folder) as server:
        run.report(f"SQLite, with {'real read-only files: chattr +i' if is_real else STAND_IN}")
        fault = disks.immutable if is_real else disks.size_limited
        survive(run, server, [fault(server) for _ in range(run.size(5, 1))])


PARTS = [postgresql_restarts, disk_fills, disk_turns_read_only]
