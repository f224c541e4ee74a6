"""Connecting, transactions and migrations."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

FORMAT = 2  # The newest migration.
BUSY_SECONDS = 10


class StoreError(Exception):
    """The database cannot be used. The message says why."""


class Database:
    def __init__(self, url: str | URL) -> None:
        try:
            url = make_url(url)
        except ArgumentError:
            raise StoreError("The database address is not a URL such as sqlite:///combats.db.") from None
        if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
            raise StoreError("The database must be an SQLite file, such as sqlite:///combats.db.")
        self._engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS})
        event.listen(self._engine, "connect", _prepare_sqlite)
        # SQLite's own wait for its one writer polls with sleeps; a lock hands over at once.
        self._writer = threading.Lock()
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _explained(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on disk by the time the block is left."""
        with _explained(), self._writer, self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self) -> None:
        with self.writing() as connection:
            found = "0"
            if inspect(connection).has_table("alembic_version"):
                found = connection.execute(text("SELECT version_num FROM alembic_version")).scalar_one()
            if not found.isdigit() or int(found) > FORMAT:
                raise StoreError(
                    f"The database is in format {found}, from a newer Turnwright; this one reads up to "
                    f"{FORMAT}. Upgrade Turnwright. Nothing was changed."
                )
            if int(found) < FORMAT:
                _upgrade(connection)


def _upgrade(connection: Connection) -> None:
    # Imported here because it adds a third of a second to a start that rarely needs it.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option(
        "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
    )
    command.upgrade(settings, "head")


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # We begin transactions ourselves.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise StoreError(f"The database cannot be used: {error.orig}.") from error
