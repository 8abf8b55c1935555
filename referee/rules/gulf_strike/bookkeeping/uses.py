"""What a unit's page says it can do, each by the checks of the action itself."""

from typing import Any

from referee.engine.play.table import Table
from referee.engine.play.timing import Objection
from referee.engine.running.abilities import Use
from referee.engine.state.world import View
from referee.rules.gulf_strike.air import air_bases, anti_air, missions, strikes
from referee.rules.gulf_strike.air import intercept_reach as reach
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.selection import stack, strikers
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import combats, ground_movement
from referee.rules.gulf_strike.joint import interception
from referee.rules.gulf_strike.naval import naval_combat, naval_movement
from referee.rules.strike.blind import walk
from referee.rules.strike.counters.units import where
from referee.rules.strike.uses import (
    OFF_THE_MAP,
    as_many,
    as_one,
    flying_on,
    is_aloft,
    is_ground,
    is_parked,
    is_ship,
    out_of_its_stack,
)


def _mission(mission: str) -> Use[Unit]:
    return Use(
        "fly a mission",
        missions.launch,
        Unit,
        lambda view, unit: is_parked(view, unit) and missions.suits(view, unit, mission),
        lambda view, unit: {"mission": mission, "units": [unit.id]},
        Objection(OFF_THE_MAP, missions.RULE),
        check=missions.require_airworthy,
        attempt=lambda t, unit, _: missions.fly(t, {unit.id: mission}, "offensive", mission),
    )


def _may_intercept(t: Table, unit: Unit) -> None:
    reason = air_bases.in_mode("interception").objection(t, unit.side, {"units": [unit.id]})
    t.require(not reason, reason, air_bases.RULE)
    missions.require_airworthy(t, unit)


def _intercept(t: Table, unit: Unit, quarry: Marker | Unit) -> None:
    ratings = reach.weapons([unit], quarry) if isinstance(quarry, Unit) else []
    rating = next(iter(ratings), "")
    hex = reach.meeting_hex(t, quarry, [unit], rating)
    if not reach.flies_cap(t, [unit], hex, declared=True):
        standoff = reach.stand_off(t, [unit], quarry, rating)
        interception.require_reach(t, unit, hex, standoff, refuel=t.option("refuelling"))


def _interception(*, as_cap: bool) -> Use[Unit]:
    """Where the app cannot measure a carrier's curtain, its player says that the target is within it."""
    return Use(
        "intercept",
        interception.intercept,
        Unit,
        lambda view, unit: is_parked(view, unit) and any(map(unit.has, ("aa", "as", "b", "ss"))),
        lambda view, unit: {"units": [unit.id], "cap": "yes"} if as_cap else {"units": [unit.id]},
        Objection("There is no detected enemy that it is armed against.", interception.RULE),
        check=_may_intercept,
        attempt=_intercept,
        aim="target",
        is_near=lambda view, unit, quarry: reach.armed_against([unit], quarry),
    )


def _is_in_reach(view: View, unit: Unit, target: Unit) -> bool:
    flight = strikers(view, view.get(Marker, unit.marker))
    return any(strikes.reaches(view, flight, name, where(view, target)) for name in reach.weapons(flight, target))


def _may_declare(t: Table, unit: Unit) -> None:
    t.require(combats.is_fighter(unit), f"{unit.name} is neither an assault unit nor artillery.", combats.RULE)
    combats.require_supplied(t, unit)


def _naval_attack(t: Table, ship: Unit, target: Unit) -> None:
    naval_movement.exert(t, ship)
    nations.require_at_war(t, ship, target)


USES: tuple[Use[Any], ...] = (
    Use(
        "move",
        ground_movement.move_ground,
        Unit,
        is_ground,
        as_many("units"),
        Objection("It is aboard a transport, or not on the map.", "Ground Unit Movement"),
    ),
    Use(
        "move",
        walk.move_path,
        Unit,
        is_ship,
        out_of_its_stack,
        Objection(OFF_THE_MAP, naval_movement.RULE),
        check=lambda t, ship: naval_movement.require_free(t, [ship]),
    ),
    Use(
        "move as a stack",
        walk.move_path,
        Marker,
        lambda view, marker: marker.domain == "naval",
        lambda view, marker: {"marker": marker.id, "units": [ship.id for ship in stack(view, marker)]},
        Objection(OFF_THE_MAP, naval_movement.RULE),
        check=lambda t, marker: naval_movement.require_free(t, stack(t, marker)),
    ),
    *map(_mission, missions.MISSIONS),
    *flying_on(walk.move_path, "Air Unit Movement"),
    _interception(as_cap=False),
    _interception(as_cap=True),
    Use(
        "strike",
        strikes.strike,
        Unit,
        lambda view, unit: is_aloft(view, unit) and unit in strikers(view, view.get(Marker, unit.marker)),
        lambda view, unit: {"marker": unit.marker},
        Objection("No detected enemy that it can attack is in range: move the mission first.", strikes.RULE),
        attempt=lambda t, unit, target: nations.require_at_war(t, unit, target),
        aim="target",
        is_near=_is_in_reach,
    ),
    Use(
        "declare a combat",
        combats.declare_combat,
        Unit,
        is_ground,
        as_many("units"),
        Objection("No enemy ground unit that you know of is next to it.", combats.RULE),
        check=_may_declare,
        aim="target",
        is_near=lambda view, unit, foe: combats.is_beside(view, unit, foe.hex),
    ),
    Use(
        "attack",
        naval_combat.naval_attack,
        Unit,
        is_ship,
        as_one("unit"),
        Objection("No detected enemy is in range of a weapon that it has left.", naval_combat.RULE),
        attempt=_naval_attack,
        aim="target",
        is_near=naval_combat.openings,
    ),
    Use(
        "fire at aircraft",
        anti_air.anti_air,
        Unit,
        lambda view, unit: not (unit.is_air or unit.lost) and anti_air.rating(view, unit),
        as_many("units"),
        Objection("No detected enemy mission that it may still fire at is in its range.", anti_air.RULE),
        aim="marker",
    ),
)
