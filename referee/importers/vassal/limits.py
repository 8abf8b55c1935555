"""How much of each thing a module may hold. docs/modules.md lists these."""

from dataclasses import dataclass

from referee.engine.errors import Refusal


class TooMuch(Refusal):
    """It refuses the whole module, where a part that is only damaged would be left out."""


@dataclass(frozen=True)
class Limit:
    most: int
    what: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise TooMuch(f"A module may have up to {self.most:,} {self.what}.")


@dataclass
class Tally:
    """What has been used of a limit that is for the whole module."""

    limit: Limit
    used: float = 0

    def add(self, amount: float) -> None:
        self.used += amount
        self.limit.check(self.used)


MB = 1_000_000
FILE = Limit(500, "MB")
MEMBERS = Limit(30_000, "files in it")
DIRECTORY = Limit(5, "MB in its list of files")
UNPACKED = Limit(2_000, "MB when unpacked")
RATIO = Limit(500, "bytes unpacked for each byte of a large file in it")
XML = Limit(40, "MB in its buildFile")
DEPTH = Limit(100, "levels in its buildFile")
ELEMENTS = Limit(100_000, "elements in its buildFile")
ATTRIBUTES = Limit(1_500_000, "attributes in its buildFile")
SAVE = Limit(80, "MB in a saved game, unpacked")
SAVES = Limit(600, "MB in all its saved games, unpacked")
SETUPS = Limit(200, "set-ups")
COMMANDS = Limit(100_000, "commands in a saved game")
DEFINITION = Limit(500_000, "characters in one piece")
TRAITS = Limit(1_000, "traits in one piece, with its prototypes")
ALL_TRAITS = Limit(5_000_000, "traits in all its pieces")
PROTOTYPE_DEPTH = Limit(50, "prototypes within each other")
PIECES = Limit(10_000, "pieces in its palettes, or in one set-up")
KINDS = Limit(20_000, "different pieces")
BOARDS = Limit(500, "boards")
CORNERS = Limit(20_000, "corners in all its zones")
HEXES = Limit(250_000, "hexes")
CHARTS = Limit(200, "charts")
PIXELS = Limit(1_000, "million pixels in the pictures that are used")
DRAWN = Limit(4_000, "million pixels in all the layers of its counters")
