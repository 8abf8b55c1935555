"""Who can detect what, under this game's rules and options [13.2, 24, 30.9, 30.11, 30.14, 30.18]."""

from collections.abc import Sequence

from referee.engine import hexes
from referee.engine.forms.fields import flag
from referee.engine.map import terrain
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.steps import Option
from referee.engine.things import Id
from referee.engine.words import natural
from referee.rules.red_strike.battlefield import weather
from referee.rules.red_strike.counters import units
from referee.rules.red_strike.counters.air_counters import beside
from referee.rules.red_strike.counters.air_options import is_stealthy
from referee.rules.red_strike.counters.naval_counters import fleets_beside
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.detection import detection_table, range_charts
from referee.rules.strike import paths
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import Cover, Marker, Unit, under, where
from referee.rules.strike.detection import scouting
from referee.rules.strike.detection.sensors import Address, Look, Sensors, may_detect, target_kind

STRATEGIC_RADAR = (5, 3)
"""An ADN site's numbers in its own and the adjacent Strategic hexes [24.1.1]."""
ONE_BAND = 15
ROUNDS_TO_ONE = 14
"""The longest ranges that are one Strategic hex: by the bands [24], and by rounding [1.8]."""

HIDDEN_HQS = Option(
    flag("hidden_hqs", "Hidden HQs and missile units [30.18]", help="Until reconnoitred, or an enemy is adjacent."),
    "Optional rules",
    guards=True,
    fog=True,
)
HQ_COVER = Cover("hidden_hqs", lambda world, unit: unit.role in ("hq", "missile"))


def rule(world: World) -> str:
    return "24" if range_charts.in_use(world) else "13.2"


def _is_strategic_radar(unit: Unit) -> bool:
    return unit.type == "adn" and hexes.is_lettered(unit.hex)


def _reach(world: World, unit: Unit, target: str) -> int | None:
    reach: int | None
    if _is_strategic_radar(unit):
        one_hex = ONE_BAND if range_charts.in_use(world) else ROUNDS_TO_ONE
        reach = one_hex if target == "air" else None
    elif range_charts.in_use(world):
        reach = range_charts.reach(world, unit, target)
    else:
        needed, reach = detection_table.capability(world, unit.side, detection_table.row(unit, target), target)
        reach = reach if needed else None
    return _in_weather(world, reach)


def _in_weather(world: World, reach: int | None) -> int | None:
    return halved(reach) if reach and weather.bad(world) else reach  # [30.14]


def surely_reaches(world: World, unit: Unit, target: str, span: Span) -> bool:
    """Whether a span that it is taken to cover is in its range, whatever its row turns out to be."""
    if _is_strategic_radar(unit) or not range_charts.is_guessed(world, unit, target):
        return True
    least = _in_weather(world, range_charts.least_reach(world, unit, target))
    return least is not None and bands.within(span, least)


def _number(world: World, unit: Unit, target: str, span: Span) -> int | Address:
    if _is_strategic_radar(unit):
        own_hex, adjacent = STRATEGIC_RADAR
        return adjacent if span.range > 0 else own_hex
    if range_charts.in_use(world):
        return range_charts.CHART, range_charts.row(world, unit, target), range_charts.column(span)
    return "detection", f"{unit.side} {detection_table.row(unit, target)}", target


def _is_blocked(world: World, unit: Unit, target: str, there: str) -> bool:
    """Land or coast lies in the way of a search that needs open water. What is not painted blocks nothing."""
    if target == "air" or not (unit.is_naval or target == "submarine"):
        return False
    between = paths.route(world, where(world, unit), there)[:-1]
    return any("land" in (terrain.features(world, hex) or ()) for hex in between)


def _look(world: World, unit: Unit, targets: Sequence[Unit], span: Span, needed: int) -> Look | None:
    kind = target_kind(targets[0])
    if kind != "air":
        return None if _is_blocked(world, unit, kind, where(world, targets[0])) else Look(needed)
    unseen = (each for each in targets[0].found_with(world) if not each.is_detected)
    is_low = all(each.type == "helicopter" for each in (*targets, *unseen))
    if range_charts.in_use(world):
        is_low = is_low and world.get(Marker, targets[0].marker).mission == "cas"
    aircraft = world.each(units.Unit, (each.id for each in targets))
    stealth = is_stealthy(world, aircraft)
    if stealth and span.range:
        return None  # [30.11]
    if detection_table.is_out(world, unit):
        return None
    low = detection_table.HELICOPTER_DRM[unit.side] if is_low else 0
    return detection_table.handicapped(needed, low, single=all(each.single for each in aircraft), stealth=stealth)


def is_coastal_city(world: World, hex: str) -> bool:
    return {"coast", "city"} <= (terrain.features(world, hex) or frozenset())


def _automatic(t: Table, marker: Marker) -> None:
    if marker.domain == "naval" and is_coastal_city(t, marker.hex):
        markers.reveal(t, under(t, marker), "13.2")


def _beside(world: World, marker: Marker) -> list[Marker]:
    """A detector has one try at a hex, however many markers are there [13.2]."""
    return [*beside(world, marker), *fleets_beside(world, marker)]


def _hawkeyes(world: World, marker: Marker) -> list[units.Unit]:
    """An E-2 moves with its carrier [16.4.3.1], so it must not search from a hex where that may not yet."""
    carriers = (ship for ship in units.stack(world, marker) if ship.is_base and may_detect(world, ship))
    return [hawkeye for ship in carriers for hawkeye in world.referring(units.Unit, ship, "mother")]


SENSORS = Sensors(
    rule,
    range_charts.in_use,
    _reach,
    _number,
    _look,
    _automatic,
    is_blocked=_is_blocked,
    beside=_beside,
    riders=_hawkeyes,
)


@step("pass-coastal-city", rules=["13.2"])
def pass_coastal_city(t: Table, marker: Id) -> None:
    if not t.blind and (ships := t.find(Marker, marker)):
        _automatic(t, ships)


@step("keep-watch", rules=["13.2", "24"])
def keep_watch(t: Table) -> None:
    """A unit need not move to be detected: each segment opens with the attempts that are still due."""
    scouting.sweep(t)
    if not t.blind:
        fleets = t.select(Marker).having(lambda marker: marker.domain == "naval" and marker.covered)
        for fleet in sorted(fleets, key=lambda marker: (marker.side, natural(marker.name))):
            _automatic(t, fleet)
