"""What happens when ground units enter a hex, however they come."""

from collections.abc import Sequence

from referee.engine.play.table import Table
from referee.rules import chores
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.selection import in_play
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory import bridges, control
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where


def occupy(t: Table, units: Sequence[Unit], hex: str) -> None:
    side = units[0].side
    for unit in units:
        t.change(unit, hex=hex)
    nations.intrude(t, [t.fresh(unit) for unit in units], hex)
    for ship in list(in_play(t, t.enemy(side)).having(lambda unit: unit.in_port)):
        if where(t, ship) == hex != "" and any(unit.is_ground for unit in units):  # [Naval Unit Modes]
            t.tell(markers.knowers(t, ship), f"{ship.name} is forced out of port.", "Naval Unit Modes", "board")
            put_to_sea(t, ship)
    if geography.is_strategic(hex) or not hex or not any(unit.is_ground for unit in units):
        return
    if geography.site(t, hex).interdicted:
        chores.give(
            t,
            t.everyone,
            f"Remove the Interdiction marker from {hex}.",
            "Interdiction",
            news=f"{hex} is no longer interdicted.",
        )
    geography.mark(t, hex, interdicted=False)
    supply_points.overrun(t, hex, side)
    control.take(t, units, hex)
    bridges.find_hidden(t, side)
    for unit in t.all(Unit, t.enemy(side)):
        if unit.broke_down_in == hex:
            t.change(unit, broke_down_in="lost")
    for unit in in_play(t, t.enemy(side)):
        if unit.is_air and not unit.marker and where(t, unit) == hex and not _is_afloat(t, unit):
            caught = f"{unit.name} is caught on the ground, and is eliminated."
            t.tell(markers.knowers(t, unit), caught, "Airbases", "result")
            markers.eliminate(t, unit)
    control.check_iran(t, side)


def _is_afloat(t: Table, aircraft: Unit) -> bool:
    base = t.find(Unit, aircraft.base)
    return bool(base and base.is_naval)


def put_to_sea(t: Table, ship: Unit) -> None:
    """A ship that was seen in port stays detected, as any ship does [Detection]."""
    hex = where(t, ship)
    ship = t.change(ship, mode="at-sea", detected=ship.is_detected, unseen_in_port=False)
    if not ship.marker:
        markers.new_marker(t, [ship], "Naval", hex)
