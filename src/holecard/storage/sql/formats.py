"""The versions of the stored format, and the way from each to the next."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from holecard.table.errors import StorageError

VERSION_TABLE = "alembic_version"


def revision_in(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def known() -> list[str]:
    """Today's first."""
    return [each.revision for each in ScriptDirectory.from_config(_config()).walk_revisions()]


def must_know(revision: str | None) -> None:
    if revision is not None and revision not in known():
        raise StorageError("it is from a later release of Holecard, and has been left as it is")


def migrate(connection: Connection, to: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, to)


def _config() -> Config:
    config, folder = Config(), str(Path(__file__).parent / "migrations")
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config
