"""Looking at a database from outside the application."""

import copy
from contextlib import contextmanager

from click.testing import CliRunner
from sqlalchemy import MetaData, NullPool, create_engine, select

from turnwright.cli import main


@contextmanager
def connected(url):
    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool)
    with engine.begin() as connection:
        yield connection


def tables(connection):
    found = MetaData()
    found.reflect(connection)
    return found.tables


def contents(url):
    """Every row of every table."""
    with connected(url) as connection:
        return {
            name: [
                dict(row) for row in connection.execute(select(table).order_by(*table.primary_key)).mappings()
            ]
            for name, table in tables(connection).items()
        }


def turnwright(url, *arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--database", url], catch_exceptions=False)


def through(api, combat):
    """The same combat, reached through another server."""
    other = copy.copy(combat)
    other.api = api
    return other


def fight_in(view):
    return {name: value for name, value in view.items() if name not in ("id", "epoch", "turn")}
