"""Reinforcements, repairs, and the depots that carry a Supply Line forward."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.world import View
from referee.rules.gulf_strike.bookkeeping import forces
from referee.rules.gulf_strike.computer import marching, parties
from referee.rules.gulf_strike.computer.parties import apart
from referee.rules.gulf_strike.counters.selection import cargo_of, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import repair
from referee.rules.gulf_strike.joint import transport
from referee.rules.gulf_strike.network import depots, lines
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.strike import ledger

STRETCHED = supply_points.LINE * 2 // 3
"""In hexes from the last depot or the source."""
BEHIND = 4
KEPT = 9
"""Supply Points that it leaves in a pool, lest its troops be out of supply in the End Stage."""


class Haul(NamedTuple):
    source: str
    to: str


def can_spare(view: View, unit: Unit, points: int) -> bool:
    return supply_points.can_draw(view, lines.traced(view, unit), points + KEPT)


def reinforce(mind: Mind) -> Iterator[Order]:
    """Those whose order of battle says where."""
    if mind.may(forces.reinforce):
        due = mind.offered(forces.Reinforcement, mind.form(forces.reinforce)["units"])
        placed = [each.id for each in due if each.row.get("hex") or each.row.get("base")]
        for units in (placed, *([id] for id in placed)) if placed else ():
            yield Order(forces.reinforce, {"units": units})


def mend(mind: Mind) -> Iterator[Order]:
    if mind.may(repair.repair):
        for unit in mind.offered(Unit, mind.form(repair.repair)["units"]):
            if not repair.barred(mind.view, unit):
                yield Order(repair.repair, {"units": [unit.id]})


def _depots(view: View, nation: str) -> list[Unit]:
    return [unit for unit in own(view) if unit.type == "depot" and unit.nation == nation]


def _haul(view: View, truck: Unit) -> Haul | None:
    """Where the next depot is wanted: a little behind troops whose line is stretched."""
    for party in parties.troops(view, view.viewer):
        line = lines.supply_line(view, party[0]) if party[0].nation == truck.nation else None
        if line and len(line.hexes) > STRETCHED:
            relays = (depot.hex for depot in _depots(view, truck.nation))
            if all(apart(view, party[0].hex, hex) > STRETCHED for hex in relays):
                return Haul(line.hexes[-1], line.hexes[BEHIND])
    return None


def build_depots(mind: Mind) -> Iterator[Order]:
    view = mind.view
    for truck in own(view).having(lambda unit: unit.is_truck) if mind.may(depots.build_depot) else ():
        haul = None if cargo_of(view, truck) else _haul(view, truck)
        if haul and all(depot.hex != haul.source for depot in _depots(view, truck.nation)):
            pool = ledger.pool_of(view, mind.side, supply_points.pool_for(view, lines.traced(view, truck)))
            yield Order(depots.build_depot, {"pool": pool.id, "hex": haul.source})


def haul_depots(mind: Mind) -> Iterator[Order]:
    """A truck fetches a depot from the source, and puts it down where it is wanted."""
    view = mind.view
    for party in parties.of_side(view, mind.side) if marching.may_manoeuvre(mind) else ():
        truck = party[0]
        if not (truck.is_truck and (haul := _haul(view, truck))):
            continue
        load = cargo_of(view, truck)
        if load and apart(view, truck.hex, haul.to) <= BEHIND:
            yield Order(transport.unload, {"unit": truck.id})
        elif not load and truck.hex == haul.source:
            waiting = (depot for depot in _depots(view, truck.nation) if depot.hex == truck.hex)
            yield from (Order(transport.load, {"unit": truck.id, "units": [depot.id]}) for depot in waiting)
        elif parties.may_move(view, party):
            yield from marching.towards(mind, party, haul.to if load else haul.source, (truck.formation,))
