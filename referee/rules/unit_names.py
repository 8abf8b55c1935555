"""A name that a side already has is questioned, since lists, logs and files tell units apart by name."""

from referee.engine.errors import quoted
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Thing
from referee.engine.words import slug

UNIT_KINDS = ("unit", "reinforcement", "ship", "flight")


def named_units(known: World, side: str) -> list[Thing]:
    """A side's units that are in play or yet to come."""
    kinds = (known.game.kinds[kind] for kind in UNIT_KINDS if kind in known.game.kinds)
    # A flight's `lost` is a number of aircraft.
    return [unit for kind in kinds for unit in known.all(kind, side) if getattr(unit, "lost", False) is not True]


def require_new(t: Table, side: str, name: str, was: str = "") -> None:
    """Goes by what the acting seat knows, so that no hidden unit's name can be found by trying it."""
    if slug(name) != slug(was):
        is_taken = any(slug(unit.name) == slug(name) for unit in named_units(t.known_to(t.side), side))
        t.require(not is_taken, f"{t.side_name(side)} already has a unit named {quoted(name)}.", "")
