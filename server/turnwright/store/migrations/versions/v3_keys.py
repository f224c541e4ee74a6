"""Keys for several tables, and the size of each combat's log."""

from alembic import op
from sqlalchemy import BigInteger, Column, Float, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "keys",
        Column("name", Text, primary_key=True),
        Column("digest", Text, nullable=False),
        Column("added", Float, nullable=False),
    )
    op.create_index("keys_by_digest", "keys", ["digest"], unique=True)
    op.add_column("combats", Column("log_bytes", BigInteger, nullable=False, server_default="0"))
    op.execute(
        "UPDATE combats SET log_bytes = "
        "(SELECT coalesce(sum(length(entry)), 0) FROM log WHERE log.combat = combats.pk)"
    )
