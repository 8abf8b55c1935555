"""Recon, CAS, Interdiction and Unrest markers [8.3, 11.1.3, 16.4.3]. A marker's side placed it."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.forms.unit_fields import pick
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Card, Id, Public, Thing
from referee.engine.words import count
from referee.rules import chores
from referee.rules.red_strike import events
from referee.rules.strike.counters.units import Marker, Unit, under, where

STRATEGIC_HITS = 5
"""What it takes to interdict a hex of the strategic map [21.2]."""
RECON, CAS, INTERDICTION, UNREST = "Recon", "CAS", "Interdiction", "Civil Unrest"


@dataclass(frozen=True, kw_only=True)
class HexMark(Public):
    """Its name is what is printed on it. It lies on a unit, in a hex, or both."""

    kind = "hex-mark"

    hex: str = ""
    unit: Id = NONE
    hits: int = 0

    def disclose(self, viewer: str, world: World) -> Thing | None:
        # In a blind game a Recon marker would tell a ship that it has been found.
        return None if world.blind and self.name == RECON and viewer != self.side else self

    def card(self, view: View) -> Card:
        unit = view.find(Unit, self.unit)
        place = " ".join(filter(None, (f"on {unit.name}" if unit else "", f"in {self.hex}" if self.hex else "")))
        progress = ""
        if self.name == INTERDICTION and is_lettered(self.hex):
            progress = f"{self.hits} of {STRATEGIC_HITS} hits" if self.hits <= STRATEGIC_HITS else f"{self.hits} hits"
        return Card(f"{self.name} marker {place}".strip(), progress, "Markers on the board")


def marks(world: World, name: str, side: str | None = None) -> list[HexMark]:
    return [mark for mark in world.all(HexMark, side) if mark.name == name]


def reconnoitred(world: World, unit: Unit) -> bool:
    """The marker counts only while the unit is where it was seen."""
    on_it = world.referring(HexMark, unit, "unit")
    return any(mark.name == RECON and mark.hex in ("", where(world, unit)) for mark in on_it)


def mark_recon(t: Table, side: str, unit: Unit) -> None:
    """A successful reconnaissance, by air or by special forces. The event `reconnoitred` shows what it finds."""
    lift_recon(t, unit)
    t.add(HexMark(side=side, name=RECON, hex=where(t, unit), unit=unit.id))
    chores.give(
        t, side if t.blind else t.everyone, f"Put a Recon marker on {unit.name}.", news=f"{unit.name} is reconnoitred."
    )
    t.trigger(events.reconnoitred, unit=unit.id)


def lift_recon(t: Table, unit: Unit) -> None:
    """For a unit that moves."""
    for mark in t.referring(HexMark, unit, "unit"):
        if mark.name == RECON:
            t.remove(mark)


@step("recon-lost-by-troops", rules=["16.4.3.16"])
def lose_sight_of_unit(t: Table, unit: Id) -> None:
    moved = t.get(Unit, unit)
    if not reconnoitred(t, moved):
        lift_recon(t, moved)


@step("recon-lost-by-ships", rules=["16.4.3.16"])
def lose_sight_of_ships(t: Table, marker: Id) -> None:
    if (fleet := t.find(Marker, marker)) and fleet.domain == "naval":
        for ship in under(t, fleet):
            lose_sight_of_unit.run(t, ship.id)


def cas_against(world: World, side: str, units: Sequence[Unit]) -> list[HexMark]:
    """`side`'s CAS markers on any of these enemy units or in their hexes."""
    ids = {unit.id for unit in units}
    hexes = {unit.hex for unit in units} - {""}
    return [mark for mark in marks(world, CAS, side) if mark.unit in ids or mark.hex in hexes]


def mark_cas(t: Table, side: str, hex: str, unit: Unit | None) -> None:
    t.add(HexMark(side=side, name=CAS, hex=hex, unit=unit.id if unit else NONE))
    chores.give(
        t,
        t.everyone,
        f"Put a CAS marker {f'in {hex}' if hex else 'on the target'}.",
        news=f"Close air support arrives {f'in {hex}' if hex else 'over the target'}.",
    )


@step("lift-cas-markers", rules=["15.5.7"])
def lift_cas_markers(t: Table) -> None:
    for mark in marks(t, CAS):
        t.remove(mark)


def interdiction_in(world: World, hex: str) -> HexMark | None:
    return next((mark for mark in marks(world, INTERDICTION) if mark.hex == hex), None)


def interdicted(world: World, hex: str) -> bool:
    mark = interdiction_in(world, hex)
    return bool(mark and (mark.hits >= STRATEGIC_HITS or not is_lettered(hex)))


def interdict(t: Table, side: str, hex: str, hits: int) -> None:
    """Score an interdiction strike, by aircraft or missile. A hex newly closed triggers the event `interdicted`."""
    if not hits:
        return
    was = interdicted(t, hex)
    mark = interdiction_in(t, hex) or HexMark(side=side, name=INTERDICTION, hex=hex)
    mark = t.change(mark, hits=mark.hits + hits if is_lettered(hex) else 1)
    if was and is_lettered(hex):
        t.announce(f"{hex} stays interdicted, now with {count(mark.hits, 'hit')}.", "21.2", "result")
    elif was:
        t.announce(f"{hex} was interdicted already.", "11.1.3", "result")
    elif interdicted(t, hex):
        t.announce(f"{hex} is interdicted.", "11.1.3", "result")
        chores.give(t, t.everyone, f"Put an Interdiction marker in {hex}.", news=f"{hex} is interdicted.")
        t.trigger(events.interdicted, hex=hex)
    else:
        t.announce(f"{hex} has {count(mark.hits, 'hit')} of the {STRATEGIC_HITS} that interdict it.", "21.2", "result")


@action(
    "lift-hex-mark",
    "Lift a Recon, CAS, Interdiction or Unrest marker",
    group="Corrections",
    form=lambda view, chosen: [pick("marker", "Marker", view.all(HexMark))],
    undo="free",
    umpire=True,
    verb="Lift",
    help="For instance the Recon marker of a unit that has moved.",
)
def lift_hex_mark(t: Table, marker: Id) -> None:
    mark = t.get(HexMark, marker)
    t.remove(mark)
    told = mark.side if t.blind and mark.name == RECON else t.everyone
    place = f" in {mark.hex}" if mark.hex else ""
    t.tell(told, f"{t.side_name(t.side)} lifts the {mark.name} marker{place}.", style="notice")
