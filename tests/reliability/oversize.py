"""Huge and malformed bodies are each refused within a second, by a server held to 512 MB."""

import http.client
import json
import re
import resource
import shutil
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

from tests.reliability.rig import TURNWRIGHT, UnavailableError, expect, serving, start_fight

MB = 2**20
CAP = 512 * MB


def setup(combatant):
    return b'{"system": "dnd5e", "combatants": [{"id": "ann", %s}]}' % combatant


def bodies():
    """Name, body, the status that it should get, and what the message should mention."""
    crowd = {"system": "dnd5e", "combatants": [{"id": f"orc {n}"} for n in range(2_001)]}
    phases = [{"name": f"phase {n}", "actions": ["melee"]} for n in range(10_000)]
    custom = {"system": "custom", "options": {"phases": phases}, "combatants": [{"id": "ann"}]}
    return [
        ("100 MB body", [b" " * MB] * 100, 413, "2 MB"),
        ("100 MB body, chunked", [b"%x\r\n%s\r\n" % (MB, b" " * MB)] * 100 + [b"0\r\n\r\n"], 413, "2 MB"),
        ("arrays 100,000 deep", [b"[" * 100_000 + b"]" * 100_000], 400, "nested"),
        ("objects 100,000 deep", [b'{"a":' * 100_000 + b"1" + b"}" * 100_000], 400, "nested"),
        ("2,001 combatants", [json.dumps(crowd).encode()], 413, "2,000"),
        ("NaN", [setup(b'"initiative": NaN')], 422, "initiative"),
        ("1e999", [setup(b'"initiative": 1e999')], 422, "initiative"),
        ("NUL in a name", [setup(rb'"name": "a\u0000b"')], 422, "name"),
        ("lone surrogate in a name", [setup(rb'"name": "a\ud800b"')], 422, "name"),
        ("10,000 phases", [json.dumps(custom).encode()], 422, "phases"),
    ]


def put(server, pieces, is_chunked):
    """Reads while it sends, as curl does, since the answer may come before the body is through."""
    length = "Transfer-Encoding: chunked" if is_chunked else f"Content-Length: {sum(map(len, pieces))}"
    head = (
        f"PUT /api/v1/combats/kept HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {server.key}\r\n"
        f"Content-Type: application/json\r\nConnection: close\r\n{length}\r\n\r\n"
    )

    def send():
        with suppress(OSError):
            for piece in (head.encode(), *pieces):
                connection.sendall(piece)

    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        sender, began = threading.Thread(target=send), time.monotonic()
        sender.start()
        with http.client.HTTPResponse(connection) as answer:
            answer.begin()
            told = json.loads(answer.read())
        seconds = time.monotonic() - began
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
        sender.join()
    return answer.status, told, seconds


def processes(server):
    pid = server.process.pid
    return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


def peak_mb(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def refuse_all(run, flags):
    if not shutil.which("prlimit"):
        raise UnavailableError("The memory cap needs Linux's prlimit.")
    with serving(run.folder, command=("prlimit", f"--as={CAP}", *TURNWRIGHT), flags=flags) as server:
        before, pids = start_fight(server, "kept"), processes(server)
        assert all(resource.prlimit(pid, resource.RLIMIT_AS)[0] == CAP for pid in pids)
        for name, pieces, wanted, cause in bodies():
            tries = [put(server, pieces, name.endswith("chunked")) for _ in range(run.size(5, 1))]
            for status, told, _ in tries:
                assert status == wanted, f"{name}: {status} {told}"
                assert cause in told["error"]["message"], f"{name}: {told}"
            slowest = max(seconds for *_, seconds in tries)
            run.report(f"{name}: {status} in {slowest * 1000:.0f} ms at worst. {told['error']['message']}")
            if slowest > 1:
                run.late.append(name)
        assert expect(server.call("GET", "/combats/kept"), 200) == before
        expect(server.call("POST", "/combats/kept/commands", {"commands": [{"type": "next"}]}), 200)
        assert processes(server) == pids, "A worker died."
        run.report(f"peak resident memory of a process: {max(map(peak_mb, pids)):.0f} MB")


def under_waitress(run):
    refuse_all(run, [])


def under_gunicorn(run):
    refuse_all(run, ["--workers", "1"])


PARTS = [under_waitress, under_gunicorn]
