import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from turnwright.store.database import FORMAT, Database, StoreError
from turnwright.store.tables import metadata


def test_the_migrations_build_the_tables_that_the_code_uses(tmp_path):
    with Database(f"sqlite:///{tmp_path / 'a.db'}").reading() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == str(FORMAT)


def test_a_database_from_a_newer_release_is_refused(tmp_path):
    Database(f"sqlite:///{tmp_path / 'a.db'}").close()
    with sqlite3.connect(tmp_path / "a.db") as connection:
        connection.execute("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(StoreError, match="newer Turnwright"):
        Database(f"sqlite:///{tmp_path / 'a.db'}")


def test_stored_state_does_not_grow_with_the_fight(api):
    combat = api.combat()

    def size():
        with api.store.database.reading() as connection:
            query = "SELECT length(state) FROM combats WHERE id = ?"
            return connection.exec_driver_sql(query, (combat.view["id"],)).scalar_one()

    combat.send(*["next"] * 31)
    early = size()
    combat.send(*["next"] * 3000)
    assert size() - early < 20  # The counters gain digits.
