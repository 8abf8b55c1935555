"""The tables are as they were. Only names within them changed."""

revision = "2"
down_revision = "1"


def upgrade() -> None:
    pass
