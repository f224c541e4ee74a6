"""Opening a database, on SQLite and on PostgreSQL."""

import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.store.looking import connected, contents
from turnwright.store.database import FORMAT, Database, StoreError
from turnwright.store.tables import metadata

# Forked after the imports, so that they reach the database at the same moment.
WORKERS = """
import multiprocessing, os, sys
from alembic import command
from turnwright.store.database import Database
if sys.argv[1].startswith("postgresql"):
    import psycopg, sqlalchemy.dialects.postgresql
upgrade, forking = command.upgrade, multiprocessing.get_context("fork")
command.upgrade = lambda *arguments: (os.write(1, b"migrated "), upgrade(*arguments))
together = forking.Barrier(4)

def work():
    together.wait()
    Database(sys.argv[1]).close()
    os.write(1, b"started ")

for _ in range(together.parties):
    forking.Process(target=work).start()
"""


def test_the_migrations_build_the_tables_that_the_code_uses(api):
    with api.store.database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == str(FORMAT)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no workers, so they are not tested")
def test_workers_that_start_together_migrate_once(url):
    said = subprocess.check_output([sys.executable, "-c", WORKERS, url], text=True)
    assert said.split() == ["migrated"] + ["started"] * 4
    assert contents(url)["alembic_version"] == [{"version_num": str(FORMAT)}]


def test_a_database_from_a_newer_release_is_refused_untouched(api, url, tmp_path):
    api.combat().send("start")
    api.store.close()
    with connected(url) as connection:
        connection.exec_driver_sql(f"UPDATE alembic_version SET version_num = '{FORMAT + 1}'")

    def everything():
        return contents(url), [file.read_bytes() for file in tmp_path.glob("*.db")]

    before = everything()
    with pytest.raises(StoreError, match=f"format {FORMAT + 1}, from a newer Turnwright"):
        Database(url)
    assert everything() == before
