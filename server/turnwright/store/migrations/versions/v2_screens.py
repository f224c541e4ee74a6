"""Tokens for the players' screen."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "screens",
        Column("pk", Integer, primary_key=True),
        Column("digest", Text, nullable=False),
        Column("combat", Integer, nullable=False),
    )
    op.create_index("screens_by_digest", "screens", ["digest"], unique=True)
