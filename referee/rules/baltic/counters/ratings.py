"""Ratings that a ship's line may lack. Its owner is asked when a rule first needs one [2.10]."""

from referee.engine.forms.fields import Field, choice, number
from referee.engine.play.table import Table
from referee.rules.baltic.counters.ships import SIZES, Ship

LIMIT = number("limit", "DP limit", 1, 99)


def size_of(t: Table, ship: Ship) -> str:
    if ship.size:
        return ship.size
    size = choice("size", "Size", SIZES)
    return str(t.ask(t.reader_for(ship.side), f"How large is {ship.name}?", size, rule="35.1")["size"])


def ensure_rated(t: Table, ship: Ship, title: str, *needs: Field) -> Ship:
    """The ship, once its owner has given those of these ratings that its line lacks."""
    if missing := [field for field in needs if not getattr(ship, field.name)]:
        help = "From your Naval Data Chart."
        return t.change(ship, **t.ask(ship.side, title, *missing, rule="2.10", help=help))
    return ship


def ensure_status(t: Table, ship: Ship) -> None:
    """Only its limit tells damaged from crippled or sinking [35.82]."""
    if ship.dp:
        ensure_rated(t, ship, f"{ship.name} has {ship.dp} DP", LIMIT)
