"""Attacks by ships and submarines: weighing one, closing to make it, and firing back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.map import terrain
from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.rules.red_strike.battlefield import screening
from referee.rules.red_strike.battlefield.moving_ships import moving_enemies
from referee.rules.red_strike.computer.sea import fleets
from referee.rules.red_strike.computer.sea.fleets import WARDS, Fleet
from referee.rules.red_strike.counters.units import Unit, enemies
from referee.rules.red_strike.naval import activations, missile_table, naval_combat
from referee.rules.red_strike.naval.activations import FUNCTION_MP
from referee.rules.red_strike.theatre import missile_strikes
from referee.rules.strike.computer import courses
from referee.rules.strike.computer.courses import FAR, Course, apart
from referee.rules.strike.computer.targets import damage_worth, expected_hits
from referee.rules.strike.counters.units import where

CAUTION = 0.8
"""What it makes of its own likely losses, beside the enemy's."""
LEAST_WORTH = 0.2
STEALTH = 2.0
"""What a submarine gives up by firing. So it lets an escort pass, and waits for a prize."""


class Attack(NamedTuple):
    worth: float
    ship: Unit
    target: Unit
    weapon: str
    reach: int


def _hits(view: View, ship: Unit, target: Unit, weapon: str) -> float:
    missile = None if weapon in naval_combat.RATINGS else missile_table.missile_named(view, weapon, ship.side)
    if not missile:
        return expected_hits(view, [screening.shot_at(view, "", weapon, ship.rating(weapon), target, "")])
    number = missile.numbers["HE"] - missile_table.UNSCOUTED[missile.die]
    if missile.die == "d100":
        return max(0, number) / 100 * missile.hits
    return expected_hits(view, [screening.shot_at(view, "", "as", number, target, "")])


def _reply(view: View, target: Unit, ship: Unit, away: int) -> float:
    """The worst that the target can do at that range."""
    arms = (name for name in naval_combat.carried(view, target, ship) if naval_combat.reach(view, target, name) >= away)
    return max((damage_worth(ship, _hits(view, target, ship, name)) for name in arms), default=0.0)


def _stealth(view: View, ship: Unit) -> float:
    """Nothing once it has been hit, or in its last chance of the game."""
    is_last = fleets.is_last_turn(view) and fleets.stage(view) == 3
    return STEALTH if ship.is_submerged and not (ship.hits or is_last) else 0


def _may_attack(view: View, ship: Unit, target: Unit) -> bool:
    if fleets.has_attacked(view, ship) or not activations.can_act(view, ship):
        return False
    is_limited = ship.sailed and fleets.in_own_segment(view) and not fleets.leads(view)
    return not is_limited or target.id in ship.sighted  # [9.1.1.2]


def _weighed(mind: Mind, fleet: Fleet, pairs: Iterable[tuple[Unit, Unit]], hexes: int) -> list[Attack]:
    view = mind.view
    found = []
    for ship, target in pairs:
        away = apart(view, fleet.hex, where(view, target))
        for weapon in naval_combat.carried(view, ship, target):
            reach = naval_combat.reach(view, ship, weapon)
            if away <= reach + hexes:
                gain = damage_worth(target, _hits(view, ship, target, weapon))
                worth = gain - CAUTION * _reply(view, target, ship, min(away, reach)) - _stealth(view, ship)
                found.append(Attack(mind.whim.weighed(worth, ship.name, target.name), ship, target, weapon, reach))
    return sorted((each for each in found if each.worth >= LEAST_WORTH), key=lambda each: -each.worth)


def worthwhile(mind: Mind, fleet: Fleet, targets: Iterable[Unit], hexes: int = 0) -> list[Attack]:
    """The attacks that are worth the reply, if it sails at most so many hexes first. The best come first."""
    pairs = ((ship, target) for target in targets for ship in fleet.ships if _may_attack(mind.view, ship, target))
    return _weighed(mind, fleet, pairs, hexes)


def prospects(mind: Mind, fleet: Fleet, targets: Iterable[Unit]) -> list[Attack]:
    """The same for a later turn, at any range and whatever it has done in this one."""
    return _weighed(mind, fleet, ((ship, target) for target in targets for ship in fleet.ships), FAR)


def _fire(view: View, attacks: Iterable[Attack]) -> Iterator[Order]:
    for _, ship, target, weapon, _ in sorted(attacks, key=lambda each: -each.worth):
        if naval_combat.reaches(view, ship, target, weapon):
            fields = {"target": target.id, "unit": ship.id, "rating": weapon}
            yield Order(naval_combat.naval_attack, fields, tag=(where(view, ship), where(view, target)))


def _can_spare_its_fire(view: View, fleet: Fleet) -> bool:
    """An escort that fires must move in that segment or not at all, and may not leave its ward to go alone [11.3]."""
    if not fleet.has(*WARDS) or fleet.has_sailed:
        return True
    return fleets.in_own_segment(view) and activations.remaining(view, view.viewer) >= len(fleet.ships)


def fire_in_range(mind: Mind) -> Iterator[Order]:
    """In the enemy's segment that is an interception, of a ship that is moving [17.4]."""
    view = mind.view
    if fleets.in_own_segment(view):
        targets = fleets.contacts(view)
    else:
        targets = list(moving_enemies(view)) if fleets.in_enemy_segment(view) else []
    armed = (fleet for fleet in fleets.able_fleets(view) if _can_spare_its_fire(view, fleet)) if targets else ()
    yield from _fire(view, (each for fleet in armed for each in worthwhile(mind, fleet, targets)))


def approach(mind: Mind, fleet: Fleet, attack: Attack) -> Course:
    """To where the weapon reaches, with the MP left to fire it. Nowhere, if there is no such hex."""
    view = mind.view
    aim = where(view, attack.target)
    for course in courses.in_reach(mind, fleet.marker, fleet.mp - FUNCTION_MP):
        there = attack.ship.changed({"marker": "", "hex": course.end})
        if apart(view, course.end, aim) <= attack.reach and naval_combat.reaches(
            view, there, attack.target, attack.weapon
        ):
            return course
    return Course(fleet.hex)


def close_to_attack(mind: Mind) -> Iterator[Order]:
    targets = fleets.contacts(mind.view)
    free = (fleet for fleet in fleets.to_move(mind.view) if fleet.is_free)
    plans = [(each, fleet) for fleet in free for each in worthwhile(mind, fleet, targets, fleet.mp - FUNCTION_MP)]
    for attack, fleet in sorted(plans, key=lambda plan: -plan[0].worth):
        yield from fleets.sail(mind, fleet, approach(mind, fleet, attack))


def fire_cruise_missiles(mind: Mind) -> Iterator[Order]:
    """At air bases, by a ship that has found no other use for its attack. It keeps its last shot."""
    view = mind.view
    idle = [ship for fleet in fleets.to_move(view) for ship in fleet.ships if not fleets.has_attacked(view, ship)]
    for ship in (ship for ship in idle if fleets.stage(view) == 3 and ship.shots - ship.fired > 1):
        for name in ship.missiles:
            missile = missile_table.missile_named(view, name, mind.side)
            if not missile or missile.targets != "ground" or "HE" not in missile.numbers:
                continue
            for base in enemies(view).having(lambda unit: unit.type == "base" and not unit.is_box):
                is_city = "city" in (terrain.features(view, base.hex) or ())
                if not is_city and missile_table.reaches(view, missile, where(view, ship), base.hex):
                    fields = {"unit": ship.id, "missile": name, "target": base.id, "warhead": "HE"}
                    yield Order(missile_strikes.missile_strike, fields)


def fire_back(mind: Mind, question: Question) -> Iterator[Order]:
    """A reply costs nothing but a shot, so a weapon that takes none comes first, unless it is a gun."""
    if question.rule == "17.3" and (field := question.fields[0]).name == "rating":
        arms = [name for name, _ in field.choices if name != "hold"]
        yield Order(question, {"rating": min(arms, key=lambda name: (name != "ss", name == "b"))})
