"""Raids on what has been found, each after a reconnaissance, and close air support [16.4, 16.6, 16.7]."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import in_phase, is_active, moment
from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.rules.red_strike.air import batteries, bombing, recon, strike_plans, strikes
from referee.rules.red_strike.battlefield import adn, air_bases, allowances, hexmarks
from referee.rules.red_strike.battlefield.battles import open_battles
from referee.rules.red_strike.computer import air_supply, missile_raids
from referee.rules.red_strike.computer.air_readiness import is_frail
from referee.rules.red_strike.counters.units import Unit, enemies, own
from referee.rules.red_strike.flights import missions
from referee.rules.strike import track
from referee.rules.strike.air.strike_plans import USUAL_STRIKERS, Muster, Package, ids
from referee.rules.strike.computer.packages import packages
from referee.rules.strike.computer.targets import damage_worth, expected_hits
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import where

MOST_TARGETS = 16
"""Those that are weighed in full, however large the scenario."""
FRONT = 2
"""Troops within so many hexes of the enemy's are at the front."""
REAR = 0.6
"""What a hit on troops behind it is worth, as a share."""
OWN_HIT = 1.0
UNESCORTED = 0.8
"""The share of a raid's worth that is left if it has no escort."""
CAS_MARKER = 3.0
"""The worth of its shift in the combat."""


@dataclass(frozen=True)
class Raid:
    target: Unit
    package: Package
    worth: float
    """Less its risk and its cost."""

    def order(self, tag: object = "") -> Order:
        crews = {"strike": list(ids(self.package.strike)), "escort": list(ids(self.package.escort))}
        return Order(strike_plans.fly_strike, {"target": self.target.id, **crews}, tag=tag)


def _strikers(view: View) -> list[Unit]:
    """Maritime patrol aircraft are the navy's."""
    ready = air_bases.ready(view, view.viewer, "offensive")
    return [u for u in ready if missions.can_strike(u) and u.type != "mpa" and not is_frail(u) and where(view, u)]


def _is_at_the_front(view: View, troops: Unit) -> bool:
    ours = view.once(_is_at_the_front, lambda: {unit.hex for unit in own(view) if unit.type == "ground"})
    return any((away := view.distance(troops.hex, hex)) is not None and away <= FRONT for hex in ours)


def _urgency(view: View, target: Unit) -> float:
    """A base is worth less the less of it is left, and troops are worth most where they can fight."""
    if target.type == "ground":
        return 1 if _is_at_the_front(view, target) else REAR
    if target.type == "base":
        return 1 if target.air_capacity is None else min(1, target.air_capacity / 3)
    return 0 if target.type == "adn" and adn.state(view, target) == "out" else 1


def _targets(mind: Mind, strikers: Sequence[Unit]) -> list[Unit]:
    """The likeliest, and one in a hex of each type."""
    view = mind.view
    starts = {where(view, unit) for unit in strikers}

    def promise(target: Unit) -> float:
        ranges = (flight_cost(view, start, where(view, target)) for start in starts)
        away = min((each for each in ranges if each is not None), default=None)
        return 0 if away is None else damage_worth(target, 2) * _urgency(view, target) / (away + 20)

    found = enemies(view).having(lambda u: not (u.is_air or u.type == "ewda" or u.is_box or u.is_immune))
    promising = {unit.id: promise(unit) for unit in found}
    best: dict[tuple[str, str], Unit] = {}
    for unit in sorted(found, key=lambda unit: (-promising[unit.id], -(unit.strength or 0), unit.name)):
        if promising[unit.id]:
            best.setdefault((where(view, unit), unit.type), unit)
    return list(best.values())[:MOST_TARGETS]


def _hits(view: View, package: Package, target: Unit) -> float:
    hex = where(view, target)
    shown = strikes.modifier_fields(view, target, hex, "attack", has_a_choice=False)
    values = {field.name: field.default for field in shown}
    plan = strikes.plan_of(view, {**values, "target": target.id, "purpose": "attack", "drm": 0})
    return expected_hits(view, (bombing.shot(view, unit, plan) for unit in view.each(Unit, ids(package.strike))))


def _flak(view: View, package: Package, target: Unit) -> float:
    """The hits to be expected from the guns that it knows of in the target's hex, and from its sector."""
    hex = where(view, target)
    guns = [unit for unit in enemies(view) if where(view, unit) == hex and batteries.can_fire(view, unit)]
    guns += filter(None, [adn.guarding(view, target.side, hex)])
    ecm = max(each.unit.rating("ecm") for each in (*package.strike, *package.escort))
    return expected_hits(view, (track.Shot("", batteries.rating(view, gun), "air-naval", "", ecm) for gun in guns))


def _raids(
    mind: Mind, target: Unit, strikers: Sequence[Unit], bonus: float = 0, most: int = USUAL_STRIKERS
) -> Iterator[Raid]:
    """One from each base. `bonus` is for the first hit."""
    view = mind.view
    muster = strike_plans.muster(view, target, where(view, target))
    going = {unit.id for unit in strikers}
    fighters = {unit.id for unit in own(view).having(lambda unit: unit.is_fighter and not is_frail(unit))}
    able = [
        each for each in muster.candidates if each.unit.id in going or (each.unit.id in fighters and not each.rating)
    ]
    muster = Muster(able, muster.most, lambda package: air_supply.can_spare(view, package.sp), from_one_base=True)
    for package in packages(muster, strikers=most):
        hits = _hits(view, package, target)
        gain = damage_worth(target, hits) * _urgency(view, target) + bonus * min(1, hits)
        gain = mind.whim.weighed(gain * (1 if package.escort else UNESCORTED), "raid", target.name, moment(view))
        yield Raid(target, package, gain - OWN_HIT * _flak(view, package, target) - air_supply.cost(view, package.sp))


def _best(raids: Sequence[Raid]) -> list[Raid]:
    return sorted((raid for raid in raids if raid.worth > 0), key=lambda raid: -raid.worth)[:3]


def _kept_for_support(view: View, strikers: Sequence[Unit]) -> list[Unit]:
    """While the armies are in contact: the helicopters, or with none the weakest bomber of three or more."""
    if not any(_is_at_the_front(view, unit) for unit in enemies(view) if unit.type == "ground"):
        return []
    ashore = [unit for unit in strikers if unit.has("b") and not missions.from_carrier(view, unit)]
    weakest = sorted(ashore, key=lambda unit: (unit.rating("b"), unit.name))[:1] if len(ashore) > 2 else []
    return [unit for unit in ashore if unit.type == "helicopter"] or weakest


def _reconnoitre(view: View, target: Unit) -> Iterator[Order]:
    """It doubles B ratings, and helps a missile [15.1.4, 16.4.3.16]."""
    left = allowances.allowance(view, view.viewer, "recon")
    if left and left.left >= 1 and air_supply.can_spare(view, 1) and not hexmarks.reconnoitred(view, target):
        yield Order(recon.recon, {"target": target.id})


def raid(mind: Mind) -> Iterator[Order]:
    """The best that is worth its risk and its supply, by bombs or by missiles."""
    view = mind.view
    if not (in_phase(view, "movement") and is_active(view, mind.side)) or missions.is_busy(view):
        return
    ready = _strikers(view)
    kept = _kept_for_support(view, ready) if ready else []
    if not (strikers := [unit for unit in ready if unit not in kept]):
        return
    targets = _targets(mind, strikers)
    raids = _best([each for target in targets for each in _raids(mind, target, strikers)])
    for worth, target, launch in missile_raids.plans(view, strikers, targets):
        going = {*launch.fields["strike"]}
        rivals = [each.worth / len(each.package.strike) for each in raids if going & {*ids(each.package.strike)}]
        if worth > max(rivals, default=0):
            yield from _reconnoitre(view, target)
            yield launch
    for each in raids:
        if not each.target.is_naval:
            yield from _reconnoitre(view, each.target)
        yield each.order()


def _support(mind: Mind) -> list[Raid]:
    view = mind.view
    strikers = _strikers(view)
    fought = {unit.hex: unit for battle in open_battles(view) for unit in battle.units(view, mind.enemy) if unit.hex}
    return _best([each for unit in fought.values() for each in _raids(mind, unit, strikers, CAS_MARKER, most=2)])


def has_support(mind: Mind) -> bool:
    """Whether a defender should ask the roll to wait for its aircraft."""
    return bool(_support(mind))


def close_air_support(mind: Mind, question: Question) -> Iterator[Order]:
    """Before it gives the word, or lets the attacker roll [15.5.2.3]."""
    is_the_pause = any(field.name in ("word", "done") for field in question.fields)
    if is_the_pause and in_phase(mind.view, "combat") and not missions.is_busy(mind.view):
        battles = [battle.id for battle in open_battles(mind.view)]
        yield from (each.order(tag=battles) for each in _support(mind))
