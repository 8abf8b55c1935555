"""SAMs and AAA against what flies past, where its hex is known. A run is met in `replies` [35.5, 35.6]."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View
from referee.rules.baltic.computer.emissions import is_known_real
from referee.rules.baltic.computer.watch import contacts
from referee.rules.baltic.counters import acquisitions, volleys
from referee.rules.baltic.counters.acquisitions import Acquisition
from referee.rules.baltic.counters.airborne import Airborne
from referee.rules.baltic.counters.ships import Ship, TaskForce, afloat, mounts
from referee.rules.baltic.counters.systems import System
from referee.rules.baltic.counters.volleys import BARRAGE
from referee.rules.baltic.defense import aaa, sams
from referee.rules.baltic.detection import lookouts

RESERVE = 4
"""The missiles that a SAM keeps for a run on its ships."""


def _sams(view: View) -> Iterator[tuple[TaskForce, Ship, System]]:
    """Those with missiles left, and their radar on."""
    for force in afloat(view, view.viewer):
        for ship, sam in mounts(view, force, "sam") if force.radar_on else ():
            if ship.left(sam) != 0:
                yield force, ship, sam


def _within(view: View, force: TaskForce, sam: System, reach: int | None) -> Iterator[tuple[Airborne, int]]:
    for flight, range in contacts(view, force):
        is_hidden = lookouts.below_horizon(flight.altitude, flight.over_land, range)
        if range <= (reach or 0) and sam.data.engages(flight.altitude) and not is_hidden:
            yield flight, range


def _trackable(view: View, force: TaskForce, sam: System) -> list[tuple[Airborne, int]]:
    return list(_within(view, force, sam, sam.data.acquisition or sam.reach))


def _aim(force: TaskForce, flight: Airborne, range: int) -> dict[str, object]:
    return {"force": force.id, "target": flight.id, "range": range}


def acquire(mind: Mind) -> Iterator[Order]:
    """Each SAM keeps to its target, or takes the nearest that has been detected. One try a turn."""
    view = mind.view
    for force, ship, sam in _sams(view) if mind.may(sams.acquire) else ():
        held = sams.markers_of(view, ship, sam)
        in_reach = _trackable(view, force, sam)
        kept = [each for each in in_reach if sams.has_acquired(view, ship, sam, each[0].id)]
        targets = kept or [each for each in in_reach if each[0].detected]
        if targets and not (kept and held[0].state == "full"):
            mount = aaa.place_of(ship, sam)
            yield Order(sams.acquire, {**_aim(force, *targets[0]), "mount": mount, "state": sams.ROLLED_FOR_IT})


def lift_markers(mind: Mind) -> Iterator[Order]:
    """Of a SAM that is damaged or empty, or whose target is out of its reach."""
    view = mind.view
    if not in_phase(view, "acquisition", "admin"):
        return
    useful = {(ship.id, sam.key, each.id) for f, ship, sam in _sams(view) for each, _ in _trackable(view, f, sam)}
    if idle := [each.id for each in view.mine(Acquisition) if (each.ship, each.system, each.target) not in useful]:
        yield Order(acquisitions.release, {"markers": idle})


def fire_sams(mind: Mind) -> Iterator[Order]:
    """Once a turn each, at what it has acquired."""
    view = mind.view
    for force, ship, sam in _sams(view) if mind.may(sams.fire) else ():
        left = ship.left(sam)
        if sam.key in ship.fired or (left is not None and left <= RESERVE):
            continue
        for flight, range in _within(view, force, sam, sam.reach):
            if sams.has_acquired(view, ship, sam, flight.id):
                yield Order(sams.fire, {**_aim(force, flight, range), "mount": aaa.place_of(ship, sam), "shots": 1})


def can_hit(view: View, gun: str, flight: Airborne) -> bool:
    needed = view.cell("naval-aaa", gun, flight.altitude, view.viewer)
    return not needed or needed.value != aaa.CANNOT_HIT


def _guns(view: View, force: TaskForce, flight: Airborne, range: int) -> Iterator[str]:
    for ship, gun in mounts(view, force, "radar-aaa") if force.radar_on else ():
        if range <= 1 and gun.key not in ship.fired and can_hit(view, gun.gun, flight):
            yield aaa.place_of(ship, gun)
    is_overhead = range == 0 and not volleys.has_fired(view, force, BARRAGE, flight)
    if is_overhead and any(can_hit(view, gun, flight) for gun in aaa.barrages(view, force)):
        yield BARRAGE


def fire_guns(mind: Mind) -> Iterator[Order]:
    """Not while the task force still passes for a dummy."""
    view = mind.view
    for force in filter(is_known_real, afloat(view, mind.side)) if mind.may(aaa.fire_aaa) else ():
        for flight, range in contacts(view, force):
            for weapon in _guns(view, force, flight, range):
                yield Order(aaa.fire_aaa, {**_aim(force, flight, range), "weapon": weapon})
