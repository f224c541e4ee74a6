"""A server at rest, and with many tables."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from tests.benchmark.rig import Fight, Wire
from tests.support.server import Server

TABLES, SECONDS = 200, 10


def at_rest(folder):
    for what in ("first start", "a later start"):
        began = time.perf_counter()
        server = Server(folder / "resting").start()
        server.call("GET", "/health")
        ready = time.perf_counter() - began
        status = Path(f"/proc/{server.process.pid}/status")
        megabytes = (
            int(re.search(r"VmRSS:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else None
        )
        server.stop()
        figure = f"ready in {ready:.2f} s; " + (f"{megabytes:.0f} MB" if megabytes else "memory needs Linux")
        yield f"at rest, {what}", figure, "1.5 s, 100 MB", ready <= 1.5 and (megabytes or 0) < 100


def many_tables(folder, floor_port):
    for flags in ([], ["--workers", "2"]):
        server = Server(folder / f"tables{len(flags)}", flags=flags).start()
        try:
            yield _at_once(server.port, Wire(floor_port), f", `{' '.join(flags)}`" if flags else "")
        finally:
            server.stop()


def _at_once(port, floor, variant):
    fights = [Fight(Wire(port), "adnd2e-ct", 20) for _ in range(TABLES)]
    for index, fight in enumerate(fights):  # So that they do not all plan a round in the same second.
        fight.send(*[{"type": "next"}] * (index % 22 + 1))
    bare = median(floor.timed("POST", "/", {})[0] for _ in range(300))
    opens = time.perf_counter() + 0.5

    def play(index):
        """Timed from when each click was due, so that a backlog counts."""
        waits = []
        for second in range(SECONDS):
            due = opens + second + index / TABLES
            time.sleep(max(due - time.perf_counter(), 0))
            late = (time.perf_counter() - due) * 1000
            waits.append(late + fights[index].click()[0])
        return waits

    with ThreadPoolExecutor(TABLES) as pool:
        waits = [wait for table in pool.map(play, range(TABLES)) for wait in table]
    p99 = quantiles(waits, n=100)[98]
    figure = f"p99 {p99:.1f} ms, {p99 / bare:.0f} × the floor; {len(waits):,} clicks, no errors"
    return f"{TABLES} tables, a click a second each{variant}", figure, "30 ×", p99 <= 30 * bare
