"""Each table's next seed, and how long a visitor's table is kept."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("tables", sa.Column("next_seed", sa.String, nullable=False, server_default=""))
    op.add_column("tables", sa.Column("keep_days", sa.Integer))
    connection, give = op.get_bind(), sa.text("UPDATE tables SET next_seed = :seed WHERE id = :id")
    for table_id in connection.scalars(sa.text("SELECT id FROM tables")).all():
        connection.execute(give, {"seed": secrets.token_hex(16), "id": table_id})
