"""Laying and sweeping mines with ships [17.7]."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.map import terrain
from referee.engine.state.world import View
from referee.rules.red_strike.computer.sea import fleets, harbours
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.naval import activations, mines
from referee.rules.strike.computer import courses


def _work(view: View, ship: Unit, work: str) -> Iterator[Order]:
    if activations.can_act(view, ship):
        fields = {"unit": ship.id, "work": work}
        yield Order(mines.work_mines, fields if view.blind else {**fields, "zone": mines.zone_of(view, ship)}, "turn")


def lay_mines(mind: Mind) -> Iterator[Order]:
    """With MP that are left over: after a ship's move, or in its last chance to make one."""
    view = mind.view
    for ship in (ship for fleet in fleets.to_move(view) for ship in fleet.ships if ship.lays_mines):
        zone = mines.zone_of(view, ship)
        is_idle = ship.sailed or fleets.stage(view) == 3
        if zone and is_idle and mines.minefield(view, mind.side, zone).level < mines.MAX_LEVEL:
            yield from _work(view, ship, "lay")


def sweep_mines(mind: Mind) -> Iterator[Order]:
    """A minesweeper keeps the zone of the nearest port open. In a blind game it cannot know if there is need."""
    view = mind.view
    for fleet in fleets.to_move(view):
        sweepers = [ship for ship in fleet.ships if ship.sweeps_mines]
        port = harbours.nearest_port(view, fleet.hex) if sweepers else ""
        zone = terrain.zone(view, port)
        if not zone or not (view.blind or mines.minefield(view, mind.enemy, zone).level):
            continue
        if terrain.zone(view, fleet.hex) == zone:
            for ship in sweepers:
                yield from _work(view, ship, "sweep") if ship.sailed or fleet.has("minesweeper") else ()
        elif fleet.has("minesweeper") and not fleet.has(*fleets.WARDS):
            yield from fleets.sail(mind, fleet, courses.closing(mind, fleet.marker, port, fleet.mp, within=1))
