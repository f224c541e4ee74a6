"""A combat's latest state, its log and its clicks, written together or not at all."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.dialects.sqlite import insert as upsert

from turnwright.engine import limits
from turnwright.engine.params import Json
from turnwright.engine.state import Combat
from turnwright.store.database import Database
from turnwright.store.tables import clicks, combats, log, screens

_encode = msgspec.json.Encoder().encode
decode_state = msgspec.json.Decoder(Combat).decode

_NAMED = (combats.c.owner == bindparam("owner")) & (combats.c.id == bindparam("id"))
_LOAD = select(combats.c.pk, combats.c.log_length, combats.c.state).where(_NAMED)
_SAVE = update(combats).where(combats.c.pk == bindparam("row"))
_APPEND = insert(log)
_FIND_REQUEST = select(log.c.request_digest).where(
    log.c.combat == bindparam("row"), log.c.request_key == bindparam("key")
)
_LOAD_CLICK = select(clicks.c.record).where(
    clicks.c.combat == bindparam("row"), clicks.c.position == bindparam("position")
)
_SAVE_CLICK = upsert(clicks).on_conflict_do_update(
    index_elements=["combat", "position"], set_={"record": upsert(clicks).excluded.record}
)


@dataclass(frozen=True)
class RequestKey:
    """An Idempotency-Key, and a digest of the request that it came with."""

    key: str
    digest: str


class Opened:
    """One combat, held for writing. It is also the engine's `Clicks`."""

    def __init__(self, connection: Connection, owner: str, id: str) -> None:
        self.connection, self._name = connection, {"owner": owner, "id": id}
        row = connection.execute(_LOAD, self._name).first()
        self.combat = decode_state(row.state) if row else None
        self.row: int | None = row.pk if row else None
        self._log_length: int = row.log_length if row else 0
        self._new_clicks: dict[int, bytes] = {}

    def __getitem__(self, depth: int) -> bytes:
        position = depth % limits.CLICKS_BACK
        if position in self._new_clicks:
            return self._new_clicks[position]
        record: bytes = self.connection.execute(
            _LOAD_CLICK, {"row": self.row, "position": position}
        ).scalar_one()
        return record

    def __setitem__(self, depth: int, record: bytes) -> None:
        self._new_clicks[depth % limits.CLICKS_BACK] = record

    def digest_under(self, key: str) -> str | None:
        """The digest of the request that already used this Idempotency-Key."""
        return self.connection.execute(_FIND_REQUEST, {"row": self.row, "key": key}).scalar()

    def save(self, combat: Combat, entries: list[Json], request: RequestKey | None) -> None:
        now, first = time.time(), self._log_length + 1
        self._log_length += len(entries)
        progress = combat.progress
        values = {
            "revision": combat.revision,
            "log_length": self._log_length,
            "system": progress.rules.system,
            "round": progress.round,
            "stage": progress.stage,
            "updated": now,
            "state": _encode(combat),
        }
        execute = self.connection.execute
        if self.row is None:
            self.row = execute(insert(combats).returning(combats.c.pk), values | self._name).scalar_one()
        else:
            execute(_SAVE, values | {"row": self.row})
        stamp = {"revision": combat.revision, "at": round(now, 3)}
        rows = [
            {
                "combat": self.row,
                "seq": seq,
                "request_key": request.key if request and seq == first else None,
                "request_digest": request.digest if request and seq == first else None,
                "entry": _encode({"seq": seq} | stamp | entry),
            }
            for seq, entry in enumerate(entries, first)
        ]
        if rows:
            execute(_APPEND, rows)
        if records := self._new_clicks.items():
            execute(_SAVE_CLICK, [{"combat": self.row, "position": at, "record": one} for at, one in records])


def row_of(connection: Connection, owner: str, id: str) -> int | None:
    return connection.execute(select(combats.c.pk).where(_NAMED), {"owner": owner, "id": id}).scalar()


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    @contextmanager
    def opened(self, owner: str, id: str) -> Iterator[Opened]:
        """Nobody else can change the combat until the block ends; an exception undoes any `save`."""
        with self.database.writing() as connection:
            yield Opened(connection, owner, id)

    def read(self, owner: str, id: str) -> Combat | None:
        with self.database.reading() as connection:
            row = connection.execute(_LOAD, {"owner": owner, "id": id}).first()
        return decode_state(row.state) if row else None

    def read_log(self, owner: str, id: str, after: int, limit: int) -> list[msgspec.Raw] | None:
        with self.database.reading() as connection:
            row = row_of(connection, owner, id)
            if row is None:
                return None
            page = select(log.c.entry).where(log.c.combat == row, log.c.seq > after).order_by(log.c.seq)
            return [msgspec.Raw(entry) for entry in connection.execute(page.limit(limit)).scalars()]

    def summaries(self, owner: str) -> list[Json]:
        """Most recently played first."""
        columns = [combats.c[name] for name in ("id", "system", "round", "stage", "revision", "updated")]
        query = select(*columns).where(combats.c.owner == owner).order_by(combats.c.updated.desc())
        with self.database.reading() as connection:
            return [dict(row) for row in connection.execute(query).mappings()]

    def delete(self, owner: str, id: str) -> int | None:
        with self.database.writing() as connection:
            gone = delete(combats).where(combats.c.owner == owner, combats.c.id == id).returning(combats.c.pk)
            row = connection.execute(gone).scalar()
            for table in (log, clicks, screens):
                connection.execute(delete(table).where(table.c.combat == row))
        return row
