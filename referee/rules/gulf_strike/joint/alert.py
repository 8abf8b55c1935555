"""Interceptors and CAP that go up on standing orders, in a blind game [Interception; Combat Air Patrol]."""

from collections.abc import Sequence

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, is_active
from referee.engine.things import Id
from referee.engine.words import natural
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import (
    air_bases,
    flak,
    missions,
    strikes,
)
from referee.rules.gulf_strike.air.intercept_reach import (
    armed_against,
    cap_has_been,
    flies_cap,
    is_beneath,
    is_surprised,
    on_cap,
    out_of_reach,
    stand_off,
    weapons,
)
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.selection import in_play, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.joint.interception import CAP, RULE, send_up
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory import zones
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import scouting
from referee.rules.strike.orders import standing_orders

HUNT = standing_orders.Reaction(
    "intercept-ships",
    "Aircraft intercept ships",
    lambda unit: unit.is_air and any(map(unit.has, strikes.WEAPONS)),
    "no",
    1,
)
SORTIES = standing_orders.Sorties(lambda world, unit: air_bases.sortie_rate(world, unit) - unit.sorties_flown)


def _can_launch(t: Table, units: Sequence[Unit], quarry: Marker | Unit) -> bool:
    points = len(units) * (1 if isinstance(quarry, Marker) else 2)  # [Air Supply]
    payer = t.find(Unit, units[0].base) or units[0]
    if payer.is_naval:
        return True
    if payer.type == "depot":  # [Mobile Supply Points]
        return points <= supply_points.DEPOT
    return supply_points.can_draw(t, lines.traced(t, payer), points) and not zones.zone_in(t, payer.side, payer.hex)


def _cap_must_wait(t: Table, unit: Unit, marker: Marker) -> bool:
    has_been = cap_has_been(t, marker, marker.hex) or unit in flak.attackers_in(t, marker, marker.hex)
    return has_been and on_cap(t, unit, marker.hex)


def _on_alert(t: Table, marker: Marker, quarry: Marker | Unit) -> list[Unit]:
    victim = stack(t, marker)[0] if isinstance(quarry, Marker) else quarry
    parked = [
        unit
        for unit in in_play(t, t.enemy(marker.side))
        if unit.is_air and not unit.marker and unit.mode == "interception"
    ]
    able = [
        u for u in armed_against(parked, quarry) if not air_bases.grounded(t, u) and not nations.objection(t, u, victim)
    ]
    near = [
        unit for unit in able if where(t, unit) and not out_of_reach(t, unit, marker.hex, stand_off(t, [unit], quarry))
    ]
    near = [unit for unit in near if not _cap_must_wait(t, unit, marker) and _can_launch(t, [unit], quarry)]
    if not detection.has_moved(t, marker):  # [Air Interception]
        near = [unit for unit in near if on_cap(t, unit, marker.hex)]
    return sorted(
        near, key=lambda unit: (flight_cost(t, where(t, unit), marker.hex) or 0, -unit.rating("aa"), natural(unit.name))
    )


def _prey(t: Table, marker: Marker) -> Marker | Unit:
    """Of ships, the biggest that is detected."""
    seen = [unit for unit in stack(t, marker) if unit.is_detected]
    return marker if marker.domain == "air" else max(seen, key=lambda unit: unit.limit or 0)


@step("scramble-on-orders", rules=[RULE, CAP])
def scramble_on_orders(t: Table, marker: Id, units: Sequence[Id]) -> None:
    if not (moving := t.find(Marker, marker)) or not moving.seen:
        return
    quarry = _prey(t, moving)
    able = [unit for unit in _on_alert(t, moving, quarry) if unit.id in units]
    able = [unit for unit in able if (unit.base, where(t, unit)) == (able[0].base, where(t, able[0]))]
    able = able[: missions.MAX_UNITS]
    rating = weapons(able, quarry)[0] if able and isinstance(quarry, Unit) else ""
    able = [unit for unit in able if not rating or unit.has(rating)]
    # Several from a carrier are flown, and one that cannot be goes alone as CAP.
    flown = [u for u in able if not out_of_reach(t, u, moving.hex, stand_off(t, able, quarry, rating), is_alone=False)]
    able = flown if flown and detection.has_moved(t, moving) else able[:1]
    while able and not _can_launch(t, able, quarry):
        able.pop()
    if able:
        nations.open_fire(t, able[0], stack(t, moving)[0] if isinstance(quarry, Marker) else quarry)
        is_cap = flies_cap(t, able, moving.hex)
        send_up(t, quarry, able, rating, moving.hex, is_cap=is_cap)
        if isinstance(quarry, Marker) and is_cap and geography.is_strategic(moving.hex):
            t.then(send_next_cap, marker=marker)


@step("send-next-cap", rules=[CAP])
def send_next_cap(t: Table, marker: Id) -> None:
    """On the Strategic Map one CAP unit may follow another. On orders they do until every enemy unit has aborted."""
    flight = t.find(Marker, marker)
    if flight and not all(unit.aborted for unit in stack(t, flight)):
        t.then(react, marker=marker)


@step("react-from-alert", rules=[RULE, CAP])
def react(t: Table, marker: Id, only_beneath: bool = False) -> None:
    """`only_beneath` is for those that a strike kept on the ground, when the rest have had their chance."""
    moving = t.find(Marker, marker)
    if not t.blind or not moving or not moving.seen:
        return
    # A ship that moves in the enemy's segment is intercepting, and no new interception begins meanwhile.
    if moving.domain == "naval" and not (in_phase(t, "movement") and is_active(t, moving.side)):
        return
    able = [u for u in _on_alert(t, moving, _prey(t, moving)) if not is_surprised(t, u, moving, moving.hex)]
    if only_beneath:
        able = [unit for unit in able if is_beneath(t, unit, moving, moving.hex)]

    def scramble(reaction: standing_orders.Reaction, units: Sequence[Unit], limit: int) -> bool:
        free = [unit for unit in units if not nations.holds_fire(t, unit, reaction)]
        return standing_orders.react(t, reaction, free, moving, scramble_on_orders, limit=limit)

    if moving.domain == "naval":
        scramble(HUNT, able, missions.MAX_UNITS)
    elif not scramble(standing_orders.CAP, [unit for unit in able if on_cap(t, unit, moving.hex)], 1):
        scramble(
            standing_orders.INTERCEPT, [unit for unit in able if not on_cap(t, unit, moving.hex)], missions.MAX_UNITS
        )


@step("scramble-after-strike", rules=[RULE, CAP])
def scramble_after_strike(t: Table, marker: Id, hex: str, was_seen: bool) -> None:
    """For those that could not go up before it: because it was undetected, or over their own base."""
    react.run(t, marker, only_beneath=was_seen)


@step("guard-shared-hex", rules=[CAP])
def guard_shared_hex(t: Table, marker: Id) -> None:
    """A mission or a ship that acts in the hex where it began has entered none, but CAP comes first all the same."""
    still = t.find(Marker, marker)
    if not still or still.spent:
        return
    if still.domain == "air":
        t.then(scouting.look_around, marker=marker)
    if still.domain == "air" or any(where(t, unit) == still.hex for unit in in_play(t, t.enemy(still.side))):
        t.then(react, marker=marker)
