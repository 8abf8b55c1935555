"""Detection by range band, and the ranges of weapons: the Ranged Characteristics Summary [Detection]."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from referee.engine.dice import D10
from referee.engine.forms.fields import Fields, Values, flag, number
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import is_active
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import natural, slug
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.selection import in_play, is_under_way, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters import units as strike
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import detect, pickets, scouting, sensors, sightings
from referee.rules.strike.detection.sensors import FARTHEST, Address, Look, Sensors

RULE = "Detection"
CHART, WEAPONS = "detection", "weapon-ranges"
_ALIASES = {"AWACS": ("AWAC", "AWACS", "E-3")}
_UNKNOWN_REACH = {"ground": 5, "HQ": 5, "air defense": 5}
"""While a row's range is not known, how far away a try is still offered."""
Apart = Sequence[int]
"""The `Span` between an attacker and its target as a player gave it. Empty where their hexes give it."""


def _bloc(unit: Unit) -> str:
    return {US: "US", USSR: "Soviet"}.get(unit.nation, "Other")


def _class(unit: Unit) -> str:
    if unit.is_air:
        return "patrol" if unit.type == "mpa" or unit.has("ss") else "air"
    if unit.is_ground:
        return {"hq": "HQ", "air-defense": "air defense"}.get(unit.role, "ground")
    return "EWDA" if unit.type == "ewda" else unit.type


def _rows(world: World, chart: str) -> dict[str, str]:
    """The chart's rows and those that the owner has added, by their plain spelling."""
    added = (key[1] for key in world.box if key[0] == chart)
    return world.once((_rows, chart), lambda: {slug(row): row for row in (*world.game.charts[chart].rows, *added)})


def is_entered(world: World) -> bool:
    """Whether the game has more detection numbers than the few in the rulebook's examples."""
    return world.settings.practice or any(key[0] == CHART for key in world.box)


def _row(world: World, chart: str, unit: Unit, suffix: str = "") -> str | None:
    """A row for the unit's own model comes before that of its nation and class."""
    rows = _rows(world, chart)
    model = next((name for name, spellings in _ALIASES.items() if unit.model and unit.is_a(*spellings)), unit.model)
    any_nations = model.partition(" · ")[0]  # As in "F-4 · Iran".
    wanted = (slug(f"{name}{suffix}") for name in (model, any_nations, f"{_bloc(unit)} {_class(unit)}") if name)
    return next((rows[each] for each in wanted if each in rows), None)


def reach(world: World, unit: strike.Unit, target: str) -> int | None:
    assert isinstance(unit, Unit)
    if not (row := _row(world, CHART, unit, f" v {target}")):
        return None
    cell = world.cell(CHART, row, "range", unit.side)
    farthest = int(cell.value) if cell else _UNKNOWN_REACH.get(_class(unit), FARTHEST)
    return farthest if farthest >= 0 else None


def lacks_range(world: World, unit: Unit, target: str) -> bool:
    """Whether its `reach` is only the most that it could be."""
    row = _row(world, CHART, unit, f" v {target}")
    return bool(row and not world.cell(CHART, row, "range", unit.side))


def _number(world: World, unit: strike.Unit, target: str, span: Span) -> Address:
    """On the Strategic Map the value is the last of its band."""
    assert isinstance(unit, Unit)
    row = _row(world, CHART, unit, f" v {target}") or ""
    if not span.strategic:
        return CHART, row, str(span.range)
    last = str(min(bands.STRATEGIC_HEX * span.range + bands.MAP_CHANGE, reach(world, unit, target) or 0))
    if not world.blind and not any(world.cell(CHART, row, column, unit.side) for column in (last, "range")):
        # The line may stop within the band, so the missing cell that is asked for first is its range.
        return CHART, row, "range"
    return CHART, row, last


def riders(world: World, marker: strike.Marker) -> list[Unit]:
    """The E-2 units that move with its carriers [EWDA Mission]."""
    carriers = (ship for ship in stack(world, marker) if ship.is_base)
    return [unit for ship in carriers for unit in world.referring(Unit, ship, "base") if unit.type == "ewda"]


def _has_turned_back(world: World, unit: strike.Unit) -> bool:
    """It aborted in an earlier hex, and is not with its flight [Abort]."""
    flight = world.find(Marker, unit.marker) if unit.aborted else None
    return bool(flight and unit.id in flight.turned_back)


def _look(world: World, unit: strike.Unit, targets: Sequence[strike.Unit], span: Span, needed: int) -> Look | None:
    """A flight in a blind game searches as it enters a hex, before those that have just aborted are left behind."""
    flight = world.find(Marker, unit.marker) if unit.aborted and world.blind else None
    is_leaving = flight and is_under_way(world, flight) and targets[0].mode != "interception"
    return None if is_leaving or _has_turned_back(world, unit) else Look(needed)


SENSORS = Sensors(
    lambda world: RULE,
    lambda world: True,
    reach,
    _number,
    _look,
    is_blocked=lambda world, unit, target, hex: _has_turned_back(world, unit),
    riders=riders,
)


def weapon_range(world: World, unit: Unit, rating: str) -> int | None:
    """In Operational Hexes; None while the chart lacks it."""
    if unit.is_air and rating in ("aa", "b"):
        return 0
    return world.once((weapon_range, unit.likeness(), rating), lambda: _listed_range(world, unit, rating))


def _listed_range(world: World, unit: Unit, rating: str) -> int | None:
    row = _row(world, WEAPONS, unit)
    cell = world.cell(WEAPONS, row, rating.upper().replace("AS", "ASM"), unit.side) if row else None
    return int(cell.value) if cell else None


def farthest_flak(world: World) -> int:
    """The greatest Anti-Air range that an unknown ship could have, by the cells that both sides can read."""
    cells = {row: world.cell(WEAPONS, row, "AA") for row in _rows(world, WEAPONS).values()}
    if not all(cell for row, cell in cells.items() if row.endswith("surface")):
        return FARTHEST
    return max(int(cell.value) for cell in cells.values() if cell)


def _lacks_range(world: World, a: str, b: str) -> bool:
    return not world.blind and bands.span(world, a, b) is None


def range_fields(world: World, a: str, b: str) -> Fields:
    """For an attack between these hexes, if the app cannot measure it."""
    if not _lacks_range(world, a, b):
        return []
    return [
        number("range", "It attacks from a range of", 0, FARTHEST, default=0, help="0 is the target's own hex."),
        flag("strategic", "Both are on the Strategic Map, and that is in its hexes"),
    ]


def given_range(world: World, a: str, b: str, range: int, strategic: bool) -> Apart:
    """From what was entered in `range_fields`."""
    return [range, int(strategic)] if _lacks_range(world, a, b) else []


def _span(apart: Apart) -> Span | None:
    return Span(apart[0], bool(apart[1])) if apart else None


def can_hit(world: World, unit: Unit, rating: str, hex: str, apart: Apart = ()) -> bool | None:
    """Whether a hex is within the range of this rating; None if the app cannot tell."""
    here = where(world, unit)
    farthest = weapon_range(world, unit, rating)
    given = _span(apart)
    if given.range == 0 if given else here and here == hex:
        return True
    if farthest is None:
        return None
    return bands.within(given, farthest) if given else geography.reaches(world, here, hex, farthest)


def covers(world: World, unit: Unit, target: str, hex: str) -> bool | None:
    """Whether a hex is within the unit's Detection Range; None if the app cannot tell."""
    farthest = None if _has_turned_back(world, unit) else reach(world, unit, target)
    return False if farthest is None else geography.reaches(world, where(world, unit), hex, farthest)


def exposed_in(world: World, marker: Marker) -> list[str]:
    """The hexes in which the enemy may still attack a detected marker: its own first, then back along its trail."""
    if not marker.trail:
        return [sightings.last_seen(world, marker)]
    first = marker.trail.index(marker.detected_in) if marker.detected_in in marker.trail else 0
    return sorted(dict.fromkeys(reversed(marker.trail[first:])), key=lambda hex: hex != marker.hex)


def entered(world: World, marker: Marker) -> list[str]:
    """As `exposed_in`, less the hex that it set out from: a ship is intercepted as it enters one [Interception]."""
    return [hex for n, hex in enumerate(exposed_in(world, marker)) if not n or hex in marker.trail[1:]]


@contextmanager
def met_in(t: Table, marker: Marker, hex: str) -> Iterator[Marker]:
    """A ship in the hex of its path where it is intercepted, for the steps that are queued within this."""
    if hex == marker.hex or not marker.trail:
        yield marker
        return
    yield t.change(marker, hex=hex)
    t.then(sightings.put_back, marker=marker.id, hex=marker.hex, stamp=marker.stamp)


def has_moved(world: World, marker: Marker) -> bool:
    """In this Action Stage. Where the app is not given its hexes, the players judge."""
    if isinstance(world, View) and not world.owns(marker):
        return True  # It may have: a seat is not told when an enemy marker last moved.
    is_known = marker.hex and not marker.sighted_in and clock.is_kept(world)
    return marker.moved_in == clock.moment(world) or not is_known


def _is_on_the_move(world: World, unit: Unit) -> bool:
    """An E-2 moves with its carrier."""
    carrier = world.find(Unit, unit.base) if unit.type == "ewda" else None
    marker = world.find(Marker, (carrier or unit).marker)
    return bool(marker and (marker.domain == "air" or has_moved(world, marker)))


def _is_still(world: World, side: str, values: Values) -> str:
    marker = world.find(Marker, values.get("marker"))
    if not marker or has_moved(world, marker) or not sightings.is_vouched_for(marker):
        return ""
    if values.get("hex") not in ("", None, marker.hex):
        return ""
    for unit in world.each(Unit, (*values.get("detectors", ()), *values.get("others", ()))):
        if where(world, unit) not in ("", marker.hex) and not _is_on_the_move(world, unit):
            return f"Neither {marker.name} nor its detector has moved in this Action Stage, and they share no hex."
    return ""


AFTER_A_MOVE = Prerequisite(_is_still, RULE)


@procedure(
    "detect",
    "Detection",
    [RULE],
    number("needed", "Number at this range", 0, 10, help="See the Ranged Characteristics Summary."),
)
def detection_roll(t: Table, needed: int) -> dict[str, bool]:
    roll = t.roll(D10, "detection", prompt=f"needs {needed} or less")
    t.say(f"Needs {needed} or less, rolled {roll}.", RULE, "working")
    return {"detected": roll <= needed}


@step("try-to-detect", rules=[RULE])
def try_to_detect(t: Table, marker: Id, units: list[Id], alone: bool = False, apart: Apart = ()) -> None:
    """The attempts that these units get when a stack closes with them or fires on them.

    In a blind game the rest of their side tries too, unless they are `alone` in having an attempt.
    """
    target = t.find(Marker, marker)
    if not target or not target.covered:
        return
    side = t.enemy(target.side)
    # With no hexes and no range, as in a dogfight, they share a hex.
    spans = {
        unit.id: span
        for unit in t.each(Unit, units)
        for span in [_span(apart) or bands.span(t, where(t, unit), target.hex) or Span(0)]
        if detect.untried(t, unit, target, span)
    }
    if t.blind and alone:
        for unit in t.each(Unit, spans):
            scouting.try_alone(t, unit, t.fresh(target), spans[unit.id])
    elif t.blind:
        t.then(scouting.look_around, marker=marker)
    else:
        detect.search(t, side, target, spans)


@step("note-movement")
def note_movement(t: Table, marker: Id) -> None:
    if not (moved := t.find(Marker, marker)):
        return
    out_of_turn = clock.is_kept(t) and not is_active(t, moved.side)
    if (moved.moved_in, moved.out_of_turn) != (clock.moment(t), out_of_turn):
        t.change(moved, moved_in=clock.moment(t), out_of_turn=out_of_turn)


@step("search-shared-hexes", rules=[RULE])
def search_shared_hexes(t: Table) -> None:
    """The attempts of a blind game that need no move. At one board the players ask for them."""
    fleets = t.select(Marker).having(lambda marker: marker.domain == "naval" and marker.covered and marker.hex)
    for fleet in sorted(fleets, key=lambda marker: (marker.side, natural(marker.name))) if t.blind else ():
        posts = pickets.latest(t, t.enemy(fleet.side)).posts_near(t, fleet)
        there = sorted((post.unit for post in posts if post.hex == fleet.hex), key=lambda unit: natural(unit.name))
        try_to_detect.run(t, fleet.id, [unit.id for unit in there], alone=True)


def meet_at_start(t: Table) -> None:
    """Enemy ships that start in one hex have detected one another [General Scenario Rules]."""
    ships = [unit for unit in in_play(t) if unit.is_naval and where(t, unit)]
    held = {(unit.side, where(t, unit)) for unit in in_play(t) if not unit.is_air and unit.type != "ewda"}
    for marker in sorted(t.all(Marker), key=lambda marker: (marker.side, natural(marker.name))):
        if (t.enemy(marker.side), marker.hex) in held:
            markers.reveal(t, [unit for unit in ships if unit.marker == marker.id], "General Scenario Rules")


@step("opening-search", rules=["General Scenario Rules"])
def opening_search(t: Table) -> None:
    """Before play each EWDA unit has one attempt at each enemy naval unit."""
    if clock.turn(t) > 1:
        return
    meet_at_start(t)
    for side in t.sides:
        sentries = [unit for unit in in_play(t, side) if unit.type == "ewda" and where(t, unit)]
        for sentry in sentries if t.blind else ():
            scouting.seek(t, [sentry], where(t, sentry), pickets.afresh(t, t.enemy(side)))
        for marker in (
            sorted(t.all(Marker, t.enemy(side)), key=lambda marker: natural(marker.name))
            if sentries and not t.blind
            else ()
        ):
            if marker.hex:
                t.then_as(side, try_to_detect, marker=marker.id, units=[unit.id for unit in sentries])


@step("lose-track", rules=["Optional Detection"])
def lose_track(t: Table, marker: Id = NONE, unit: Id = NONE) -> None:
    """Every track is judged, whichever `marker` has moved or `unit` has been lost.

    A ship or a detector with no hex counts as in range. So does a ship on a path that the enemy may yet meet.
    """
    lapses = {"submarine": t.option("lose_submarines"), "surface": t.option("lose_ships")}
    held = t.select(Marker).having(lambda each: each.domain == "naval" and each.seen and len(each.trail) < 2)
    for fleet in sorted(held, key=lambda each: (each.side, natural(each.name))) if any(lapses.values()) else ():
        watchers = [u for u in in_play(t, t.enemy(fleet.side)) if sensors.may_detect(t, u)]
        lost = [
            ship
            for ship in stack(t, fleet)
            if ship.detected
            and lapses.get(sensors.target_kind(ship))
            and all(covers(t, u, sensors.target_kind(ship), fleet.hex) is False for u in watchers)
        ]
        if lost:
            text = f"Out of every Detection Range, and undetected again: {', '.join(ship.name for ship in lost)}."
            t.tell(t.enemy(fleet.side) if t.blind else t.everyone, text, "Optional Detection", "board")
            markers.conceal(t, lost)
            for tries in t.referring(sensors.Attempts, fleet, "marker"):
                t.remove(tries)
