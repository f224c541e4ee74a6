"""Clients that write as fast as they are answered, and remember what they were told."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import requests

from tests.reliability.rig import ROSTER, expect, start_fight, wait_until, whole_log

MOST_REQUESTS = 100_000


def client(server):
    session = requests.Session()
    session.trust_env = False
    session.headers["Authorization"] = f"Bearer {server.key}"
    return session


def marked_click(mark):
    """A click that can be told from every other in the log."""
    return [{"type": "update", "combatant": "ann", "name": mark}, {"type": "next"}]


def check_fight(server, id, marks):
    """The log holds exactly these clicks, whole and in order, and the state agrees with it."""
    logged = [entry["command"] for entry in whole_log(server, id)[2:]]
    sent = [command for mark in marks for command in marked_click(mark)]
    assert logged == sent, (
        f"{id}: logged {logged[-4:]} of {len(logged)}; answered {sent[-4:]} of {len(sent)}."
    )
    view = expect(server.call("GET", f"/combats/{id}"), 200)
    assert (view["revision"], view["round"]) == (2 + len(marks), 1 + len(marks) // len(ROSTER))
    assert view["combatants"][0]["name"] == (marks[-1] if marks else "ann")


class Writer:
    """Plays one combat. A click that fails is sent again under the same Idempotency-Key."""

    def __init__(self, server, id):
        self.server, self.id = server, id
        self.answered = []
        self.refusals = Counter()
        self.dropped = 0
        start_fight(server, id)

    @property
    def mark(self):
        return f"click {len(self.answered)}"

    def click(self, session):
        url = f"{self.server.url}/api/v1/combats/{self.id}/commands"
        body, headers = {"commands": marked_click(self.mark)}, {"Idempotency-Key": self.mark}
        answer = session.post(url, json=body, headers=headers, timeout=60)
        told = expect(answer, 200, 503)
        if answer.ok:
            self.answered.append(self.mark)
        else:
            assert told["error"]["code"] == "unavailable"
            self.refusals[told["error"]["message"]] += 1
        return answer.ok

    def play(self, stop):
        with client(self.server) as session:
            for _ in range(MOST_REQUESTS):
                try:
                    if not self.click(session):
                        time.sleep(0.1)
                except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                    self.dropped += 1
                    return
                if stop.is_set():
                    return

    def check(self):
        check_fight(self.server, self.id, self.answered)


class Load:
    def __init__(self, server, clients=4):
        self.writers = [Writer(server, f"fight-{number}") for number in range(clients)]
        self._playing = []

    @property
    def answered(self):
        return sum(len(writer.answered) for writer in self.writers)

    @contextmanager
    def running(self):
        stop = threading.Event()
        with ThreadPoolExecutor(len(self.writers)) as pool:
            self._playing = [pool.submit(writer.play, stop) for writer in self.writers]
            try:
                yield
            finally:
                stop.set()
        for playing in self._playing:
            playing.result()

    def until_answered(self, more=1):
        return self._until_each(lambda writer: len(writer.answered), more, "every client to be answered")

    def until_refused(self, more=1):
        return self._until_each(
            lambda writer: sum([*writer.refusals.values()]), more, "a 503 to every client"
        )

    def _until_each(self, count, more, what):
        goals = [(writer, count(writer) + more) for writer in self.writers]

        def reached():
            for playing in self._playing:
                assert not playing.done(), f"A client stopped: {playing.exception() or 'connection lost'}"
            return all(count(writer) >= goal for writer, goal in goals)

        return wait_until(reached, what)
