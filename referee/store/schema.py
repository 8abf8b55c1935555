"""The tables."""

from sqlmodel import Field, SQLModel


class GameRow(SQLModel, table=True):
    __tablename__ = "game"

    id: str = Field(primary_key=True)
    rules: str
    """The title's id."""
    title: str
    secret: bytes
    """Dice and ids derive from it. It is never shown or exported."""
    solo: bool = False
    created: str
    deleted: bool = False
    origin: str = ""
    """For a game that a restore made, the first of the games whose secrets it shares."""


class RecordRow(SQLModel, table=True):
    """One submission's facts, as JSON. The key makes two writers of one position collide."""

    __tablename__ = "record"

    game: str = Field(primary_key=True, foreign_key="game.id")
    position: int = Field(primary_key=True)
    payload: str


class TokenRow(SQLModel, table=True):
    __tablename__ = "token"

    digest: str = Field(primary_key=True)
    game: str = Field(foreign_key="game.id", index=True)
    role: str
    use: str
    """`api`, `phone`, or an `invitation` or `replacement` that has yet to be redeemed."""


class BoxCellRow(SQLModel, table=True):
    """A chart cell from the owner's box, as JSON, for all their games of one title."""

    __tablename__ = "box_cell"

    rules: str = Field(primary_key=True)
    chart: str = Field(primary_key=True)
    row: str = Field(primary_key=True)
    column: str = Field(primary_key=True)
    value: str


class ScenarioRow(SQLModel, table=True):
    """One of the owner's scenarios, as the text of its file."""

    __tablename__ = "scenario"

    id: str = Field(primary_key=True)
    rules: str
    title: str
    units: int
    text: str
    deleted: bool = False


class SettingRow(SQLModel, table=True):
    __tablename__ = "setting"

    name: str = Field(primary_key=True)
    value: str


class ScanRow(SQLModel, table=True):
    __tablename__ = "scan"

    rules: str = Field(primary_key=True)
    sheet: str = Field(primary_key=True)
    version: str
    width: int
    height: int
    points: str = "[]"
    jpeg: bytes
