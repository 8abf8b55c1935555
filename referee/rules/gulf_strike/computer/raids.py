"""Air strikes and close air support, with an escort where the base has one."""

from collections.abc import Iterable, Iterator, Sequence

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import air_bases, formation, landing, missions, strike_plans, strikes
from referee.rules.gulf_strike.air.intercept_reach import launch_point, stand_off
from referee.rules.gulf_strike.computer import engagement, logistics, worth
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.hits import hits_left
from referee.rules.gulf_strike.counters.selection import enemies, strikers
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import bombardment, combats
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.strike import paths
from referee.rules.strike.air.strike_plans import Muster, Package, ids
from referee.rules.strike.computer.packages import packages
from referee.rules.strike.counters.units import where

AIRCRAFT_HIT = 1.5
"""What a Hit on one of ours costs, on the scale of `worth`."""
UNESCORTED = 0.5
SUPPORT = 1.5
"""For each striker in close air support, which also shifts the combat."""


def is_fit(unit: Unit) -> bool:
    """One that the next Hit would destroy stays down, to be repaired."""
    return not unit.hits or hits_left(unit) > 1


def _guns(view: View, hex: str) -> list[int]:
    """The ratings of those that are known to cover it."""
    armed = enemies(view).having(lambda unit: unit.has("aa") and not unit.is_air)
    return view.once((_guns, hex), lambda: [u.rating("aa") for u in armed if detection.can_hit(view, u, "aa", hex)])


def _flak(view: View, package: Package, target: Unit) -> float:
    """The Hits to expect where it attacks, and from the worst hex on the way."""
    going, start = view.each(Unit, ids(package.strike)), package.strike[0].start
    reach = stand_off(view, going, target) if target.is_naval else 0
    *way, end = start, *paths.flight(view, start, launch_point(view, start, where(view, target), reach))
    ecm = formation.best_ecm([*going, *view.each(Unit, ids(package.escort))])
    passing = max((_guns(view, hex) for hex in way), key=sum, default=[])
    return worth.on_the_track(view, _guns(view, end), ecm) + worth.on_the_track(view, passing, ecm) / 2


def _gain(view: View, package: Package, target: Unit) -> float:
    gain = worth.of_hits(view, target, worth.expected(view, (each.rating or 0 for each in package.strike), target))
    if combats.combat_of(view, target):
        gain += SUPPORT * len(package.strike)
    return gain - AIRCRAFT_HIT * _flak(view, package, target) - (0 if package.escort else UNESCORTED)


def _muster(view: View, target: Unit) -> Muster:
    """Of those that are fit, and whose airbase can spare the Supply Points."""
    whole = strike_plans.muster(view, target, where(view, target))
    crews = ((each, view.get(Unit, each.unit.id)) for each in whole.candidates)
    fit = [each for each, unit in crews if is_fit(unit) and engagement.may_attack(view, unit, target)]

    def can_pay(package: Package) -> bool:
        lead = view.get(Unit, package.strike[0].unit.id)
        payer = view.find(Unit, lead.base) or lead
        return whole.can_pay(package) and (not package.sp or logistics.can_spare(view, payer, package.sp))

    return Muster(fit, whole.most, can_pay, whole.from_one_base)


def _is_kept_for_support(view: View, package: Package) -> bool:
    """In a Movement Segment, for a declared combat that it can reach."""
    engaged = (unit for combat in view.all(Combat) for unit in (*combat.attacking(view), *combat.defending(view)))
    musters = (_muster(view, unit) for unit in engaged if not view.owns(unit))
    return any(each.rating and each.unit.id in ids(package.strike) for m in musters for each in m.candidates)


def raid(mind: Mind) -> Iterator[Order]:
    view = mind.view
    if not (mind.may(strike_plans.fly_strike) and air_bases.ready(view, "offensive")):
        return
    is_support = in_phase(view, "combat")
    plans = []
    for target in enemies(view).where(lambda unit: unit.is_naval or bombardment.is_target(view, unit)):
        if not where(view, target) or bool(combats.combat_of(view, target)) != is_support:
            continue
        for package in packages(_muster(view, target)) if is_support or worth.of_hits(view, target, 3) else ():
            gain = mind.whim.weighed(_gain(view, package, target), "raid", clock.moment(view), target.name)
            if gain > 0 and (is_support or not _is_kept_for_support(view, package)):
                plans.append((gain, target, package))
    for _, target, package in sorted(plans, key=lambda plan: -plan[0]):
        crews = {"strike": list(ids(package.strike)), "escort": list(ids(package.escort))}
        yield Order(strike_plans.fly_strike, {"target": target.id, **crews})


def _best_target(view: View, bombers: Sequence[Unit], targets: Iterable[Unit]) -> Unit | None:
    def gain(target: Unit) -> float:
        return worth.of_hits(view, target, worth.expected(view, (unit.rating("b") for unit in bombers), target))

    allowed = (u for u in targets if bombardment.is_target(view, u) and engagement.may_attack(view, bombers[0], u))
    return max((unit for unit in allowed if gain(unit) and not combats.combat_of(view, unit)), key=gain, default=None)


def bomb_from_afar(mind: Mind) -> Iterator[Order]:
    """Bombers from off the map are flown by hand: in by a mapedge hex, and over the target."""
    view = mind.view
    for flight in strikes.laden_flights(view):
        beneath = (unit for unit in enemies(view) if where(view, unit) == flight.hex)
        if target := _best_target(view, strikers(view, flight), beneath):
            yield Order(strikes.strike, {"marker": flight.id, "target": target.id}, tag=flight.stamp)
    if not (in_phase(view, "movement") and mind.may(missions.launch)):
        return
    for bomber in air_bases.ready(view, "offensive").having(lambda unit: unit.is_from_off_map and unit.has("b")):
        fields = {"mission": "strike", "units": [bomber.id]}
        entry = mind.form(missions.launch, **fields).get("hex")
        target = _best_target(view, [bomber], enemies(view)) if is_fit(bomber) else None
        if entry and target and (path := paths.flight(view, entry.default, where(view, target))):
            halts = {"stop": False} if view.blind else {}
            yield Order(missions.launch, {**fields, "hex": entry.default, "path": " ".join(path), **halts})


def come_home(mind: Mind) -> Iterator[Order]:
    for flight in missions.airborne(mind.view, mind.side):
        if mind.may(landing.land):
            yield Order(landing.land, {"marker": flight.id}, tag=flight.stamp)
