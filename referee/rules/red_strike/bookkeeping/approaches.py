"""What can attack a tapped enemy now from the air, from the sea or by missile, and what can search a hex."""

from collections.abc import Iterator
from dataclasses import replace

from referee.engine.forms.fields import Values
from referee.engine.map import terrain
from referee.engine.map.map_layers import Approach, Layer
from referee.engine.play.turns import Turn
from referee.engine.state.world import View
from referee.engine.things import Thing
from referee.engine.words import listed
from referee.rules.red_strike.air import bombing, strike_plans, strikes
from referee.rules.red_strike.counters.units import Unit, ships, strikers
from referee.rules.red_strike.flights import missions, searches
from referee.rules.red_strike.naval import missile_table, naval_combat, naval_guns
from referee.rules.red_strike.naval.activations import has_moved
from referee.rules.red_strike.theatre import missile_strikes
from referee.rules.strike import approaches, paths
from referee.rules.strike.air.strike_plans import ids
from referee.rules.strike.counters.units import where

Ways = Iterator[tuple[str, Values, str]]


def _by_air(view: View, target: Unit) -> Ways:
    if any(strikers(view, flight) for flight in missions.own_missions(view, view.viewer)):
        return  # One mission at a time [11.2].
    if (package := strike_plans.muster(view, target, where(view, target)).best()).strike:
        values = {"target": target.id, "strike": ids(package.strike), "escort": ids(package.escort)}
        yield f"From {package.strike[0].unit.place_text(view)}", values, str(package)


def _by_flight(view: View, target: Unit) -> Ways:
    """A patrol that has just found a ship is one tap from attacking it."""
    for flight in missions.own_missions(view, view.viewer) if target.is_naval else ():
        if (armed := bombing.armed(view, flight, target)) and not strikes.why_too_far(
            view, flight, where(view, target)
        ):
            values = {"mission": flight.id, "purpose": "attack", "target": target.id}
            yield listed(unit.name for unit in armed), values, ""


def _may_fire(view: View, ship: Unit) -> bool:
    """A ship attacks once in a game turn, as part of its move [17.3]."""
    return not (ship.in_port or ship.attacked_in == view.one(Turn).number or has_moved(view, ship))


def _by_ship(view: View, target: Unit) -> Ways:
    for ship in ships(view) if target.is_naval else ():
        weapons = naval_combat.weapons(view, ship, target, in_range=True) if where(view, ship) else {}
        if weapons and _may_fire(view, ship) and not naval_combat.found_too_late(view, ship, target):
            rating, label = next(iter(weapons.items()))
            yield ship.name, {"target": target.id, "unit": ship.id, "rating": rating}, label


def _by_guns(view: View, target: Unit) -> Ways:
    gunships = ships(view).having(lambda ship: ship.has("b")) if target.type in naval_guns.ASHORE else ()
    for ship in sorted(gunships, key=lambda ship: -ship.rating("b")):
        if naval_guns.reaches(view, ship, target) and _may_fire(view, ship):
            yield ship.name, {"unit": ship.id, "target": target.id}, f"B {ship.rating('b')}"


def _by_missile(view: View, target: Unit) -> Ways:
    """A ship's missile at a ship is a naval attack. A warhead that needs a release is never suggested."""
    for unit in missile_strikes.launchers(view):
        if unit.is_naval and (target.is_naval or not _may_fire(view, unit)):
            continue
        start = where(view, unit)
        is_over_it = unit.is_air and start == where(view, target)  # [16.4.3.10]
        for name in () if is_over_it or missile_strikes.is_empty(view, unit) else unit.missiles:
            missile = missile_table.missile_named(view, name, unit.side)
            is_fit = missile and "HE" in missile.numbers and missile.suits(target)
            if missile and is_fit and missile_table.reaches(view, missile, start, where(view, target)):
                yield unit.name, {"unit": unit.id, "missile": name, "target": target.id, "warhead": "HE"}, name


def _approaches(view: View, target: Thing) -> Iterator[Approach]:
    if not isinstance(target, Unit) or target.is_air or target.lost or target.is_immune or not where(view, target):
        return
    yield from approaches.by(view, "In the air", strikes.strike, _by_flight(view, target))
    yield from approaches.by(view, "Air strike", strike_plans.fly_strike, _by_air(view, target))
    yield from approaches.by(view, "Naval attack", naval_combat.naval_attack, _by_ship(view, target))
    yield from approaches.by(view, "Missile", missile_strikes.missile_strike, _by_missile(view, target))
    yield from approaches.by(view, "Bombardment", naval_guns.shore_bombardment, _by_guns(view, target))


def _by_patrol(view: View, hex: str) -> Ways:
    """Straight there. The nearest come first, and none that could not get home."""
    for unit in sorted(searches.able(view), key=lambda unit: view.distance(where(view, unit), hex) or 0):
        plotted = paths.plot(view, searches.planned(view, unit), hex, [unit])
        if not (plotted.problem or plotted.note):
            yield unit.name, {"unit": unit.id, "path": hex}, plotted.in_brief


def _searches(view: View, hex: str) -> Iterator[Approach]:
    if {"sea", "coast"} & (terrain.features(view, hex) or {"sea"}) and not missions.is_busy(view):
        for each in approaches.by(view, "Search from the air", searches.fly_search, _by_patrol(view, hex)):
            yield replace(each, is_complete=True)


FROM_AFAR = Layer("attacks-from-afar", approaches=_approaches, searches=_searches)
