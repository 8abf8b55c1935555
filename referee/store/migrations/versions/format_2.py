"""A restored game remembers the game that it came from."""

import sqlalchemy
from alembic import op

revision = "2"
down_revision = "1"

# Format 1 kept no link, but a restored game begins with the very record that its original does, and says what it is.
_LINK_RESTORED_GAMES = """
UPDATE game SET origin = (
    SELECT other.game FROM record AS own, record AS other, game AS its
    WHERE own.game = game.id AND own.position = 0 AND other.position = 0 AND other.payload = own.payload
        AND its.id = other.game
    ORDER BY its.rowid LIMIT 1
)
WHERE id IN (SELECT game FROM record WHERE payload LIKE '%The host has restored the backup%')
"""


def upgrade() -> None:
    op.add_column("game", sqlalchemy.Column("origin", sqlalchemy.String, nullable=False, server_default=""))
    op.execute(_LINK_RESTORED_GAMES)
