"""Combats, their logs, and their records for `back`."""

from alembic import op
from sqlalchemy import Column, Float, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "combats",
        Column("pk", Integer, primary_key=True),
        Column("owner", Text, nullable=False),
        Column("id", Text, nullable=False),
        Column("revision", Integer, nullable=False),
        Column("log_length", Integer, nullable=False),
        Column("system", Text, nullable=False),
        Column("round", Integer, nullable=False),
        Column("stage", Text, nullable=False),
        Column("updated", Float, nullable=False),
        Column("state", LargeBinary, nullable=False),
    )
    op.create_index("combats_by_name", "combats", ["owner", "id"], unique=True)
    op.create_table(
        "log",
        Column("combat", Integer, primary_key=True),
        Column("seq", Integer, primary_key=True),
        Column("request_key", Text),
        Column("request_digest", Text),
        Column("entry", LargeBinary, nullable=False),
    )
    op.create_index("log_by_request", "log", ["combat", "request_key"])
    op.create_table(
        "clicks",
        Column("combat", Integer, primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("record", LargeBinary, nullable=False),
    )
