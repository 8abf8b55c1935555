"""The first format. A new database is made straight from `schema.py`, so there is nothing to upgrade from."""

revision = "1"
down_revision = None


def upgrade() -> None:
    pass
