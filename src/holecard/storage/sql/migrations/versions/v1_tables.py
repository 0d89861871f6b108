"""Tables, their people, their games and the log."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _of_a_table() -> sa.Column[str]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String, owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "server_settings",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("join_code", sa.String, nullable=False, unique=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("logged", sa.Integer, nullable=False),
        sa.Column("played", sa.String, nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
    )
    for name in ("seats", "passes", "revelations"):
        op.create_table(
            name,
            _of_a_table(),
            sa.Column("id", sa.String, primary_key=True),
            sa.Column("place", sa.Integer, nullable=False),
            sa.Column("data", sa.JSON, nullable=False),
        )
    op.create_table(
        "bouts",
        _of_a_table(),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("terms", sa.JSON, nullable=False),
        sa.Index("bouts_in_order", "table_id", "place"),
        sa.Index("bouts_open", "table_id", "closed", "place"),
    )
    op.create_table(
        "log",
        _of_a_table(),
        sa.Column("sequence", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("bout_id", sa.String, nullable=False),
        sa.Column("entry", sa.JSON, nullable=False),
        sa.Index("log_by_bout", "table_id", "bout_id", "sequence"),
    )
