"""Looking for the enemy's ships, and keeping early warning aircraft up."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import air_bases, ewda, missions, strike_plans
from referee.rules.gulf_strike.computer import engagement, logistics, raids
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.selection import enemies, own
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.strike import paths
from referee.rules.strike.computer import search_patterns
from referee.rules.strike.computer.courses import apart, waters
from referee.rules.strike.computer.search_patterns import Clue
from referee.rules.strike.counters.bands import STRATEGIC_HEX
from referee.rules.strike.counters.units import where

LONGEST_PATROL = 16 * STRATEGIC_HEX


def unknown_fleets(view: View) -> list[str]:
    """At one board, the hexes of the enemy's undetected naval markers."""
    return [each.hex for each in view.theirs(Marker) if each.domain == "naval" and each.covered and each.hex]


def likely_waters(view: View) -> dict[str, float]:
    """Near lost tracks, and near what the enemy guards or would attack."""
    sea = waters(view)
    theirs = [unit for unit in enemies(view) if unit.type in ("port", "ewda") or worth_guarding(unit)]
    ours = [unit for unit in own(view) if worth_guarding(unit)]
    hexes = sorted({where(view, unit) for unit in (*theirs, *ours)} - {""})
    clues = [Clue(hex, 3 * STRATEGIC_HEX if hex[0].isalpha() else 5) for hex in hexes]
    return search_patterns.likely_waters(view, [*search_patterns.lost_tracks(view), *clues]) if sea else {}


def worth_guarding(unit: Unit) -> bool:
    return unit.is_naval and (unit.is_base or bool(unit.lift))


def _has_prey(view: View, scout: Unit) -> bool:
    ships = (ship for ship in enemies(view) if ship.is_naval and engagement.may_attack(view, scout, ship))
    musters = (strike_plans.muster(view, ship, where(view, ship)) for ship in ships if where(view, ship))
    return any(each.rating and each.unit.id == scout.id for muster in musters for each in muster.candidates)


def _tracks(mind: Mind, scout: Unit) -> Iterator[str]:
    view, home = mind.view, where(mind.view, scout)
    mp = STRATEGIC_HEX * (scout.ma or 0)
    if view.blind:
        sight = detection.reach(view, scout, "surface") or 0
        flight, key = Marker(side=mind.side, hex=home), (scout.name, clock.moment(view))
        mp = min(mp, LONGEST_PATROL)
        yield search_patterns.pattern(mind, flight, likely_waters(view), sight, mp, key, home=home).path
    for hex in sorted(unknown_fleets(view), key=lambda hex: mind.whim.share(scout.name, clock.moment(view), hex)):
        if 2 * apart(view, home, hex) <= mp:
            yield " ".join(paths.flight(view, home, hex))


def patrol(mind: Mind) -> Iterator[Order]:
    """Patrol aircraft that have nothing to attack go and look, before the bombers are spent on lesser targets."""
    view = mind.view
    if not (in_phase(view, "movement") and mind.may(missions.launch)):
        return
    for scout in air_bases.ready(view, "offensive").having(lambda unit: unit.type == "mpa"):
        base = view.find(Unit, scout.base) or scout
        is_free = where(view, scout) and raids.is_fit(scout) and not _has_prey(view, scout)
        if is_free and (base.is_naval or logistics.can_spare(view, base, 1)):
            for path in filter(None, _tracks(mind, scout)):
                halts = {"stop": False} if view.blind else {}
                yield Order(missions.launch, {"mission": "patrol", "units": [scout.id], "path": path, **halts})


def station_ewda(mind: Mind) -> Iterator[Order]:
    """One that is off the map goes up over the airbase that is nearest the enemy."""
    view = mind.view
    if not mind.may(ewda.place_ewda):
        return
    foes = [unit.hex for unit in enemies(view) if unit.is_ground]
    fields = (unit.hex for unit in own(view) if unit.type == "base" and unit.hex)
    stations = sorted(fields, key=lambda hex: min((apart(view, hex, foe) for foe in foes), default=0))
    for sentry in view.mine(Unit).having(lambda unit: unit.type == "ewda" and not unit.lost):
        for hex in () if where(view, sentry) else stations:
            yield Order(ewda.place_ewda, {"unit": sentry.id, "hex": hex})
