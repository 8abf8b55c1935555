"""The edge hex by which long range bombers leave and enter their holding box [11.5, 26.1]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, hex_field
from referee.engine.hexes import is_lettered
from referee.engine.play.table import Table
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import air_bases
from referee.rules.red_strike.counters.units import Unit, own
from referee.rules.red_strike.flights import fuel
from referee.rules.strike.counters.units import where

EASTERN_EDGE = ("B24", "C24", "D24")
"""The WP's [11.5]. NATO's hexes are printed only on the map."""


def is_based_in_one(world: World, unit: Unit) -> bool:
    base = world.find(Unit, unit.base)
    return bool(base and base.is_box)


def edge_field(*, more: bool = False) -> Field:
    help = f"The map-edge hex that leads to the holding box, for {fuel.BOX_MP} MP."
    return hex_field("entry", "Entry hex", optional=True, help=help, more=more)


def entry_field(view: View, ready: Selection[Unit]) -> list[Field]:
    boxes = own(view).having(lambda unit: unit.is_box)
    return [edge_field()] if any(unit in ready for box in boxes for unit in air_bases.based_at(view, box)) else []


def pass_through(t: Table, units: Sequence[Unit], hex: str) -> None:
    """Check and note the edge hex of aircraft that come from a box, or are bound for one."""
    if units and hex:
        t.require(is_lettered(hex), "A holding box joins the strategic map, at its edge.", "26.1")
        is_edge = t.side != "wp" or hex in EASTERN_EDGE
        t.require(is_edge, f"The East holding box joins the map in {listed(EASTERN_EDGE)}.", "11.5")
    elif units and t.blind:
        raise Refusal("A blind game needs the edge hex that leads to the holding box.", "26.1")
    for unit in units:
        t.change(unit, edge=hex)


def come_on(t: Table, units: Sequence[Unit], hex: str) -> None:
    pass_through(t, [unit for unit in units if is_based_in_one(t, unit)], hex)


def start(world: World, unit: Unit) -> str:
    """The first hex of an aircraft's flight."""
    return unit.edge if is_based_in_one(world, unit) else where(world, unit.changed({"marker": ""}))


def end(world: World, unit: Unit, base: Unit) -> str:
    """The last hex of its flight to this base."""
    return unit.edge if base.is_box else where(world, base)
