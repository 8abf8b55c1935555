"""What a unit's page says it can do, each by the checks of the action itself."""

from typing import Any

from referee.engine.play.table import Table
from referee.engine.play.timing import Objection
from referee.engine.running.abilities import Use
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.rules.red_strike.air import anti_air, batteries, interception, strikes
from referee.rules.red_strike.battlefield import air_bases, command
from referee.rules.red_strike.counters.units import Unit, stack, strikers
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.ground import ground_combat, marching, movement
from referee.rules.red_strike.naval import activations, naval_combat, sailing
from referee.rules.red_strike.theatre import missile_strikes
from referee.rules.strike.blind import walk
from referee.rules.strike.corrections import unit_corrections
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import sightings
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


def _may_sail(t: Table, *ships: Unit) -> None:
    for ship in ships:
        sailing.require_not_stopped(t, [ship])
        activations.require_able(t, ship, 1)


def _sailing(action: Action[...]) -> list[Use[Any]]:
    def is_used(view: View) -> bool:
        return view.blind == (action is walk.move_path)

    unlisted = Objection(OFF_THE_MAP, "11.3")
    alone = Use(
        "move",
        action,
        Unit,
        lambda view, ship: is_used(view) and is_ship(view, ship),
        out_of_its_stack,
        unlisted,
        check=_may_sail,
        attempt=lambda t, ship, _: activations.activate(t, [ship]),
    )
    together = Use(
        "move as a stack",
        action,
        Marker,
        lambda view, marker: is_used(view) and marker.domain == "naval",
        lambda view, marker: {"marker": marker.id, "units": [ship.id for ship in stack(view, marker)]},
        unlisted,
        check=lambda t, marker: _may_sail(t, *stack(t, marker)),
        attempt=lambda t, marker, _: activations.activate(t, stack(t, marker)),
    )
    return [alone, together]


def _mission(task: str) -> Use[Unit]:
    def launch(t: Table, unit: Unit, _: None) -> None:
        missions.require_concluded(t)
        missions.fly(t, {unit.id: task}, "offensive", "strike")

    is_fit = missions.can_strike if task == "strike" else missions.can_escort
    return Use(
        "fly a mission",
        missions.launch,
        Unit,
        lambda view, unit: is_parked(view, unit) and is_fit(unit),
        as_many(task),
        Objection(OFF_THE_MAP, "16.4"),
        check=lambda t, unit: air_bases.take_off(t, [unit], "offensive"),
        attempt=launch,
    )


def _may_intercept(t: Table, unit: Unit) -> None:
    if not unit.marker and (reason := air_bases.grounded(t, unit, "interception")):
        t.require(False, *reason)


def _may_assault(t: Table, unit: Unit) -> None:
    t.require(unit.is_assault, f"{unit.name} is not an assault unit.", "15.5")
    ground_combat.require_fit(t, unit)


def _assault(t: Table, unit: Unit, foe: Unit) -> None:
    stacked = [each.id for each in command.seen_in(t, foe.hex, foe.side)] if foe.hex else []
    ground_combat.declare.run(t, foe.id, [unit.id], stacked, None, False, False, 0, 0)


def _may_attack(t: Table, ship: Unit) -> None:
    naval_combat.require_no_attack_yet(t, ship)
    activations.require_able(t, ship, activations.FUNCTION_MP)


USES: tuple[Use[Any], ...] = (
    Use(
        "move",
        marching.move_ground,
        Unit,
        is_ground,
        as_many("units"),
        Objection(OFF_THE_MAP, "11.1"),
        check=lambda t, unit: movement.require_unmoved(t, [unit]),
    ),
    *_sailing(sailing.sail),
    *_sailing(walk.move_path),
    _mission("strike"),
    _mission("escort"),
    *flying_on(walk.move_path, "11.2"),
    *flying_on(unit_corrections.move_marker, "11.2"),
    Use(
        "intercept",
        interception.intercept,
        Unit,
        lambda view, unit: unit.is_air and unit.has("aa") and not unit.lost,
        as_many("units"),
        Objection("There is no detected enemy mission that it could go after.", "16.4.3.5"),
        check=_may_intercept,
        attempt=lambda t, unit, raid: interception.intercept.run(t, raid.id, [unit.id], False, 0),
        aim="target",
    ),
    Use(
        "strike",
        strikes.strike,
        Unit,
        lambda view, unit: is_aloft(view, unit) and unit in strikers(view, view.get(Marker, unit.marker)),
        lambda view, unit: {"mission": unit.marker},
        Objection("Its mission has nothing to strike.", "16.6"),
    ),
    Use(
        "attack",
        ground_combat.declare,
        Unit,
        is_ground,
        as_many("attackers"),
        Objection("No enemy ground unit that you know of is next to it.", "15.5.1.2"),
        check=_may_assault,
        attempt=_assault,
        aim="target",
        is_near=lambda view, unit, foe: not ground_combat.why_apart(view, unit, foe.hex),
        board_decides=lambda view: not view.blind,
    ),
    Use(
        "attack",
        naval_combat.naval_attack,
        Unit,
        is_ship,
        as_one("unit"),
        Objection("No detected enemy ship is in range of a weapon that it has left.", "17.3"),
        check=_may_attack,
        attempt=naval_combat.open_fire,
        aim="target",
        is_near=lambda view, ship, foe: naval_combat.weapons(view, ship, foe, in_range=True),
    ),
    Use(
        "fire a missile",
        missile_strikes.missile_strike,
        Unit,
        lambda view, unit: unit.is_lrmu and not unit.lost,
        as_one("unit"),
        Objection(OFF_THE_MAP, "15.1.4"),
        check=missile_strikes.require_loaded,
    ),
    Use(
        "fire at aircraft",
        anti_air.anti_air,
        Unit,
        batteries.can_fire,
        as_many("units"),
        Objection("No detected enemy mission is in its range.", "15.7.3"),
        attempt=lambda t, gun, raid: anti_air.check_fire(t, raid, [gun], 0),
        aim="target",
        is_near=lambda view, gun, raid: not sightings.is_vouched_for(raid) or anti_air.may_reach(view, gun, raid.hex),
    ),
)
