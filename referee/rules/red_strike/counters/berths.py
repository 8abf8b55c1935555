"""Which ships lie in a port, by their hexes or else by their owner's word [8.4]."""

from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.red_strike.counters.units import Unit, in_play


def docked_at(world: World, side: str, hex: str) -> list[Unit]:
    return [unit for unit in in_play(world, side) if unit.in_port and hex and unit.hex == hex]


def maybe_in(world: World, port: Unit) -> list[Unit]:
    """Ships in some port, which for want of a hex may be this one."""
    return [unit for unit in in_play(world, port.side) if unit.in_port and not (port.hex and unit.hex)]


def ships_in(t: Table, port: Unit) -> list[Unit]:
    named = []
    if unplaced := maybe_in(t, port):
        field = pick_many("units", "Ships", unplaced, optional=True)
        named = t.ask(port.side, f"Which ships are in {port.name}?", field, rule="8.4")["units"]
    return [*docked_at(t, port.side, port.hex), *t.each(Unit, named)]
