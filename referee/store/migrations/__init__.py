"""Alembic migrations. A revision's id is the format that it leads to, which SQLite keeps as `user_version`."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from referee.store.migrations.contents import upgrade_contents

VERSIONS = Path(__file__).with_name("versions")


def upgrade(connection: Connection, found: int, wanted: int) -> None:
    """Within the caller's transaction, so that a failure leaves the older format whole."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")
    config.set_main_option("version_locations", str(VERSIONS).replace("%", "%%"))
    command.stamp(config, str(found))
    command.upgrade(config, str(wanted))
    connection.exec_driver_sql("DROP TABLE alembic_version")
    upgrade_contents(connection, found)
