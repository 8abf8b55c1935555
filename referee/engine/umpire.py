"""The umpire's seat."""

from dataclasses import dataclass

from referee.engine.table import Table
from referee.engine.things import Public


@dataclass(frozen=True, kw_only=True)
class Umpire(Public):
    kind = "umpire"

    seated: bool = False


def take_seat(t: Table) -> None:
    t.change(t.one(Umpire), seated=True)
    t.announce("The umpire's seat is in use. It sees everything.", style="notice")
