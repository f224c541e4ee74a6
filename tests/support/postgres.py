"""A private PostgreSQL cluster on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
import weakref
from pathlib import Path

import psycopg

ABSENT = "PostgreSQL is not installed, so only SQLite is tested"


def _programs():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debians[-1] if debians else shutil.which("initdb")
    return found and Path(found).parent


def available():
    return bool(_programs())


class Postgres:
    def __init__(self, _folder=None):
        # PostgreSQL will not run as root, and its own user cannot enter root's temporary folders.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.folder = tempfile.mkdtemp(prefix="turnwright-postgres-")
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        if self._user:
            shutil.chown(self.folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run(
            "initdb", "-D", "data", "-U", "turnwright", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"
        )

    def start(self):
        settings = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", settings)
        return self

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode)

    def new_database(self):
        name, server = f"test_{uuid.uuid4().hex}", f"postgresql://turnwright@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [_programs() / program, *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
