"""Maritime patrol aircraft: they search, attack the submarines that they find, and come home."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import Turn, moment
from referee.engine.state.world import View
from referee.rules.red_strike.air import bombing, strikes
from referee.rules.red_strike.battlefield import air_bases
from referee.rules.red_strike.computer.sea import fleets, searching
from referee.rules.red_strike.counters.units import Unit, enemies, stack, strikers
from referee.rules.red_strike.detection import detection_table
from referee.rules.red_strike.flights import fuel, landing, missions
from referee.rules.strike import ledger, paths
from referee.rules.strike.blind import walk
from referee.rules.strike.computer import search_patterns
from referee.rules.strike.computer.courses import apart
from referee.rules.strike.computer.detecting import try_to_detect
from referee.rules.strike.computer.targets import damage_worth
from referee.rules.strike.corrections import unit_corrections
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import sensors

SUPPLY_KEPT = 12
"""It flies no search that would leave less for raids."""
LONGEST_TRACK = 70
LANES = 3
"""One for each Action Stage, since it has but one try a turn at a ship that lies still [13.2]."""
FARTHEST_SIGHT = 5
FIGHTER_COVER = 4
"""It does not look so near an enemy air base."""


def _is_patrol(unit: Unit) -> bool:
    searches = any(detection_table.row(unit, target) == "mpa" for target in sensors.TARGETS["naval"])
    return searches and missions.can_strike(unit) and unit.role != "bomber" and unit.ma is not None


def _can_reach(view: View, unit: Unit, hex: str) -> bool:
    home = where(view, unit)
    return (paths.flight_mp(view, home, hex, home) or 0) <= (fuel.allowance(view, unit, home) or 0)


def _submarines(view: View, unit: Unit) -> list[Unit]:
    """Those that it could attack, the best first."""
    found = (each for each in fleets.contacts(view) if each.is_submerged and unit.has("ss"))
    return sorted(found, key=lambda each: -damage_worth(each, 1))


def _untried(view: View, unit: Unit) -> list[Marker]:
    """At one board, the markers for which it still has a try."""
    kinds = sensors.reaches(view, unit).keys() & sensors.TARGETS["naval"]
    return [
        marker
        for marker in searching.unknown_markers(view)
        if any(sensors.may_try(view, sensors.attempts(view, marker), unit, kind, marker, Span(1)) for kind in kinds)
    ]


def _has_work(view: View, unit: Unit) -> bool:
    if any(_can_reach(view, unit, where(view, each)) for each in _submarines(view, unit)):
        return True
    if not ledger.can_pay(view, unit.side, missions.price(view, unit, missions.COST["strike"] + SUPPLY_KEPT)):
        return False
    return view.blind or any(_can_reach(view, unit, marker.hex) for marker in _untried(view, unit))


def _track(mind: Mind, flight: Marker, unit: Unit) -> str:
    """Tight if there are submarines to fear, and else as wide as it sees ships."""
    view = mind.view
    bases = (base.hex for base in enemies(view) if base.type == "base" and base.hex)
    covered = {hex for base in bases for hex in search_patterns.around(view, base, FIGHTER_COVER)}
    chances = {hex: chance for hex, chance in searching.likely_waters(mind).items() if hex not in covered}
    turn = view.one(Turn).number
    lane = fleets.stage(view) + mind.whim.pick(range(LANES), "lane", turn, unit.name)
    chances = search_patterns.in_lane(chances, lane % LANES, LANES)
    reaches = [reach for kind, reach in sensors.reaches(view, unit).items() if kind != "air"]
    sight = min(FARTHEST_SIGHT, (min if fleets.wards(view) else max)(reaches, default=0))
    mp = min(LONGEST_TRACK, fuel.left(view, flight) or 0)
    return search_patterns.pattern(mind, flight, chances, sight, mp, moment(view), unit.name, home=flight.hex).path


def _look(mind: Mind, flight: Marker, unit: Unit) -> Iterator[Order]:
    view = mind.view
    if view.blind:
        if path := " ".join(flight.course) if flight.spent else _track(mind, flight, unit):
            yield Order(walk.move_path, {"marker": flight.id, "path": path})
    elif not flight.trail:
        markers = _untried(view, unit)
        for marker in sorted(
            markers, key=lambda m: mind.whim.weighed(apart(view, flight.hex, m.hex), moment(view), m.name)
        ):
            # One hex short, and so clear of its guns.
            for hex in paths.flight(view, flight.hex, marker.hex)[-2:-1]:
                yield Order(unit_corrections.move_marker, {"marker": flight.id, "hex": hex})


def _fly(mind: Mind, flight: Marker) -> Iterator[Order]:
    view = mind.view
    yield from try_to_detect(mind)
    for unit in strikers(view, flight):
        for target in _submarines(view, unit):
            if bombing.armed(view, flight, target) and _has_the_fuel(view, flight, unit, where(view, target)):
                yield Order(strikes.strike, {"mission": flight.id, "purpose": "attack", "target": target.id})
        yield from _look(mind, flight, unit)
    yield Order(landing.land, {"marker": flight.id})


def _has_the_fuel(view: View, flight: Marker, unit: Unit, hex: str) -> bool:
    """At one board the app does not count a flight's legs, so it does [11.2]."""
    home = where(view, view.get(Unit, unit.base))
    flown = () if view.blind else (home,)
    return (paths.flight_mp(view, *flown, flight.hex, hex, home) or 0) <= (fuel.left(view, flight) or 0)


def _is_on_patrol(view: View, flight: Marker) -> bool:
    """Another type of aircraft that has a target is on a raid."""
    crews = (unit for unit in stack(view, flight) if unit.type == "mpa" or not flight.target)
    return flight.mission == "strike" and any(map(_is_patrol, crews))


def patrol(mind: Mind) -> Iterator[Order]:
    view = mind.view
    if not fleets.in_own_segment(view):
        return
    flights = list(missions.in_flight(view, mind.side))
    for flight in flights:
        if _is_on_patrol(view, flight):
            yield from _fly(mind, flight)
    for unit in () if flights else air_bases.ready(view, mind.side, "offensive"):
        if _is_patrol(unit) and where(view, unit) and _has_work(view, unit):
            yield Order(missions.launch, {"strike": [unit.id]})
