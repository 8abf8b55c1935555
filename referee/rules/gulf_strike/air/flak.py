"""Who has had its attack at a marker, and when it has another [Ground-Air Combat; Naval-Air Combat]."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.state.world import World
from referee.engine.things import NONE, Id, Thing
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.selection import alive
from referee.rules.gulf_strike.counters.units import Marker, Unit


@dataclass(frozen=True, kw_only=True)
class Flak(Thing):
    """Who of a side has attacked one marker with guns or aircraft in this Action Stage."""

    kind = "flak"

    marker: Id = NONE
    fired: dict[str, str] = field(default_factory=dict)
    """The ships that have fired since it came into their range, each with the hex."""
    shots: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By hex, who has had its attack there since it last came in."""
    chasers: tuple[Id, ...] = ()
    """The interceptors, CAP aside, that have gone up at it."""
    has_struck: bool = False


def record(world: World, flight: Marker) -> Flak:
    return next(iter(world.referring(Flak, flight, "marker")), Flak(side=world.enemy(flight.side), marker=flight.id))


def ships_fire(world: World) -> bool:
    return not (clock.is_kept(world) and in_phase(world, "combat"))  # [Naval-Air Combat]


def attackers_in(world: World, marker: Marker, hex: str) -> list[Unit]:
    """Who has attacked it in a hex since it last came in."""
    return list(world.remaining(Unit, record(world, marker).shots.get(hex, ())))


def note_attack(t: Table, marker: Marker, unit: Unit, hex: str) -> None:
    """A ship's one shot is for every hex of the path that is in its range [Naval-Air Combat]."""
    flak = record(t, marker)
    hexes = {hex} - {""}
    if unit.is_naval:
        hexes |= {each for each in marker.trail if detection.can_hit(t, unit, "aa", each) is not False}
    shots = {each: (*flak.shots.get(each, ()), unit.id) for each in sorted(hexes)}
    t.change(flak, shots=flak.shots | shots, fired=flak.fired | ({unit.id: hex} if unit.is_naval else {}))


def note_chase(t: Table, flight: Marker, fighters: Sequence[Unit]) -> None:
    flak = record(t, flight)
    t.change(flak, chasers=(*flak.chasers, *(unit.id for unit in fighters)))


def chasers(world: World, flight: Marker) -> list[Unit]:
    return alive(world, record(world, flight).chasers)


def note_strike(t: Table, flight: Marker) -> None:
    t.change(record(t, flight), has_struck=True)


def has_struck(world: World, flight: Marker) -> bool:
    return record(world, flight).has_struck


def reload(t: Table, marker: Marker, hexes: Sequence[str]) -> None:
    """It goes on through these hexes. Each is open to ground units and CAP again, and to a ship whose range it left."""
    flak = record(t, marker)
    if not flak.id:
        return
    shots = dict(flak.shots)
    ships = [unit for unit in alive(t, flak.fired) if unit.is_naval]
    for n, hex in enumerate((marker.hex, *hexes)):
        ships = [ship for ship in ships if detection.can_hit(t, ship, "aa", hex) is not False]
        if n:
            shots[hex] = tuple(ship.id for ship in ships)
    t.change(flak, shots={h: ids for h, ids in shots.items() if ids}, fired={s.id: flak.fired[s.id] for s in ships})


def may_rearm(world: World, flight: Marker) -> list[Unit]:
    """The ships that have fired, if only the board can tell whether it has left their range and come back."""
    ships = (unit for unit in alive(world, record(world, flight).fired) if unit.is_naval and ships_fire(world))
    hexes = (flight.hex, *flight.trail)
    return [ship for ship in ships if any(detection.can_hit(world, ship, "aa", hex) is None for hex in hexes)]


def rearm(t: Table, flight: Marker, ships: Sequence[Unit]) -> None:
    if ids := {ship.id for ship in ships}:
        flak = record(t, flight)
        shots = {hex: tuple(id for id in firers if id not in ids) for hex, firers in flak.shots.items()}
        t.change(flak, shots=shots, fired={id: hex for id, hex in flak.fired.items() if id not in ids})
