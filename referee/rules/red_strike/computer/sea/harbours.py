"""Ports: bringing convoys to one, docking, reloading and putting to sea again [17.2, 17.3.1.2, 17.8]."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.map import terrain
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View
from referee.rules.red_strike.battlefield import control
from referee.rules.red_strike.computer.sea import fleets
from referee.rules.red_strike.computer.sea.fleets import Fleet
from referee.rules.red_strike.counters.units import Unit, in_play, ships
from referee.rules.red_strike.naval import ports, ship_modes
from referee.rules.strike import ledger
from referee.rules.strike.computer import courses
from referee.rules.strike.computer.courses import Course, apart
from referee.rules.strike.counters.units import where


def ports_of(view: View, side: str) -> list[str]:
    """Those that it is known to hold, working or not."""

    def work() -> list[str]:
        found = {unit.hex for unit in in_play(view, side) if unit.is_port and unit.hex}
        if control.is_known(view):
            front = control.Front(view, view.viewer)
            painted = (hex for hex, features in terrain.painted(view).features.items() if "port" in features)
            found.update(hex for hex in painted if front.holder(hex) == side)
        return sorted(found)

    return view.once((ports_of, side), work)


def nearest_port(view: View, hex: str) -> str:
    """A working one if there is any, for a mined one may be swept in time."""
    own = ports_of(view, view.viewer)
    return min(own, key=lambda port: (bool(ports.closure(view, view.viewer, port)), apart(view, hex, port)), default="")


def _way_in(mind: Mind, fleet: Fleet) -> Course:
    view = mind.view
    if not (port := nearest_port(view, fleet.hex)):
        return Course(fleet.hex)
    dangers = sorted({where(view, unit) for unit in fleets.contacts(view)})
    return courses.closing(mind, fleet.marker, port, fleet.mp, shun=dangers)


def run_convoys(mind: Mind) -> Iterator[Order]:
    """To the nearest port, with their escorts, and round the enemy that is known."""
    for fleet in fleets.to_move(mind.view):
        if fleet.has("convoy"):
            yield from fleets.sail(mind, fleet, _way_in(mind, fleet))


def _is_spent(ship: Unit) -> bool:
    return fleets.is_crippled(ship) or (0 < ship.shots <= ship.fired and not ship.has("ss"))


def retire(mind: Mind) -> Iterator[Order]:
    """Ships that are crippled, or have nothing left to fire, make for port."""
    for fleet in fleets.to_move(mind.view):
        if all(map(_is_spent, fleet.ships)):
            yield from fleets.sail(mind, fleet, _way_in(mind, fleet))


def _belongs_in_port(view: View, ship: Unit) -> bool:
    hex = where(view, ship)
    if hex not in ports_of(view, ship.side) or ports.closure(view, ship.side, hex) or ports.mined_berth(view, ship):
        return False
    if ship.role in ("amphibious", "ssbn"):
        return ship.in_port
    is_with_a_convoy = any(each.is_convoy and where(view, each) == hex for each in ships(view))
    would_reload = ship.fired > 0 and ledger.can_pay(view, ship.side, ship.fired)
    return (is_with_a_convoy and ship.type == "surface") or would_reload or fleets.is_crippled(ship)


def dock_and_reload(mind: Mind) -> Iterator[Order]:
    """A convoy's escorts dock with it, and so still screen it [17.9]. Every other ship that is fit puts to sea."""
    view = mind.view
    own = [ship for ship in ships(view) if ship.role != "transport"]
    if in_phase(view, "assignment"):
        wanted = [ship.id for ship in own if _belongs_in_port(view, ship)]
        if wanted != [ship.id for ship in own if ship.in_port]:
            yield Order(ship_modes.assign_naval_modes, {"units": wanted})
    elif in_phase(view, "supply"):
        for ship in own:
            if ship.in_port and ship.fired and ledger.can_pay(view, mind.side, ship.fired):
                yield Order(ship_modes.reload, {"units": [ship.id]})
