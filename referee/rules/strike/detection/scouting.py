"""Detection in a blind game: the app makes every attempt that the rules allow, for both sides, with its own dice."""

from collections.abc import Iterable, Iterator, Sequence

from referee.engine.actions.debrief import NEAR_MISS
from referee.engine.actions.umpire import Umpire
from referee.engine.dice import D10, Die
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import UMPIRE, Id
from referee.engine.words import natural
from referee.rules.strike import events
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import Marker, Unit, under, where
from referee.rules.strike.detection import opening, pickets, sensors
from referee.rules.strike.detection.pickets import Picket, Post
from referee.rules.strike.detection.sensors import Look
from referee.rules.strike.orders import standing_orders


def _in_reach(world: World, posts: Iterable[Post], marker: Marker) -> Iterator[tuple[Post, Span]]:
    measure = sensors.of(world).span
    targets = sensors.TARGETS[marker.domain]
    for post in posts:
        reach = max((post.reach[target] for target in targets if target in post.reach), default=None)
        if reach is not None and (span := measure(world, post.hex, marker.hex)) and sensors.within(world, span, reach):
            yield post, span


def keeps_its_try(world: World, unit: Unit, span: Span, here: str, ahead: str) -> bool:
    """Whether a detector keeps its one try in this band, because the next hex is closer and in the band too."""
    if not (ahead and sensors.of(world).banded(world)) or standing_orders.searches_early(world, unit):
        return False
    next_span = sensors.of(world).span(world, here, ahead)
    return bool(next_span and bands.band(next_span) == bands.band(span) and next_span.range < span.range)


def _number(t: Table, unit: Unit, target: str, span: Span) -> tuple[int, str]:
    """A missing cell is put to the umpire. With none there is no attempt, since a question would betray the move."""
    needed, note = sensors.known_number(t, unit, target, span)
    address = sensors.of(t).number(t, unit, target, span) if needed is None else 0
    if needed is None and not isinstance(address, int) and t.one(Umpire).seated:
        return int(t.chart(*address, private=UMPIRE)), ""
    return needed or 0, note


def _attempt(unit: Unit, span: Span, look: Look, note: str, working: str) -> str:
    return f"{unit.name} at {span} needs {look.needed} or less{note}, {working}."


def feign_detection(t: Table, marker: Marker) -> bool:
    """The nearest enemy that could detect a false contact does so, on a die that succeeds. Whether there is one."""
    title = sensors.of(t)
    group = under(t, marker)
    target = sensors.target_kind(group[0])
    posts = pickets.afresh(t, t.enemy(marker.side)).posts_near(t, marker)
    for post, span in sorted(_in_reach(t, posts, marker), key=lambda each: (each[1], natural(each[0].unit.name))):
        unit = post.unit
        needed, note = sensors.known_number(t, unit, target, span) if sensors.covers(t, unit, target, span) else (0, "")
        look = title.look(t, unit, group, span, needed) if needed else None
        if look and (faces := [face for face in range(1, D10.sides + 1) if look.read(face)[0]]):
            die = faces[t.roll(Die(len(faces)), "feigned detection", secret=True) - 1]
            t.tell(unit.side, _attempt(unit, span, look, note, look.read(die)[1]), title.rule(t), "working")
            markers.reveal(t, group, title.rule(t))
            return True
    return False


def _try_for(t: Table, marker: Marker, candidates: Sequence[tuple[Post, Span]]) -> bool:
    """Each detector that may tries in turn. Its side hears of a success only. Whether anything was found."""
    title = sensors.of(t)
    tries = sensors.attempts(t, marker)
    made = {}
    groups = sensors.undetected(t, marker)
    hidden = len(groups)
    for post, span in sorted(candidates, key=lambda each: (each[1], natural(each[0].unit.name))):
        unit = post.unit
        for target, group in list(groups.items()):
            is_in_reach = target in post.reach and sensors.within(t, span, post.reach[target])
            if not (is_in_reach and sensors.may_try(t, tries, unit, target, marker, span)):
                continue
            needed, note = _number(t, unit, target, span)
            if not needed or not (look := title.look(t, unit, group, span, needed)):
                continue
            made[unit.id, target] = span
            with t.among((unit.side,)):
                die = t.roll(D10, "detection", unit.side, secret=True, subject=f"{unit.id}/{group[0].id}")
            is_found, working = look.read(die)
            attempt = _attempt(unit, span, look, note, working)
            if is_found:
                t.tell(unit.side, attempt, title.rule(t), "working")
                markers.reveal(t, groups.pop(target), title.rule(t))
            else:
                t.tell(UMPIRE, f"{NEAR_MISS}{group[0].name} in {marker.hex} is not seen. {attempt}", "", "working")
    sensors.note_tries(t, marker, made)
    return len(groups) < hidden


def try_alone(t: Table, unit: Unit, marker: Marker, span: Span) -> None:
    """An attempt that the rules give to this unit only."""
    _try_for(t, marker, [(Post(unit, where(t, unit), sensors.reaches(t, unit)), span)])


def be_sought(t: Table, marker: Marker, enemy: Picket, ahead: str = "") -> None:
    """The enemy tries for a marker. `ahead` is the next hex of its path."""
    if marker.covered:
        sensors.of(t).automatic(t, marker)
    if not (marker := t.fresh(marker)).covered:
        return
    found = _in_reach(t, enemy.posts_near(t, marker), marker)
    _try_for(
        t, marker, [(post, span) for post, span in found if not keeps_its_try(t, post.unit, span, post.hex, ahead)]
    )


def seek(t: Table, units: Sequence[Unit], hex: str, enemy: Picket, ahead: str = "") -> bool:
    """Units in a hex try for every enemy marker in their reach. Whether they found anything."""
    posts = [Post(unit, hex, sensors.reaches(t, unit)) for unit in units if sensors.may_detect(t, unit)]
    farthest = max((reach for post in posts for reach in post.reach.values()), default=None)
    found_any = False
    for marker in map(t.fresh, enemy.markers_near(hex, farthest) if farthest is not None else ()):
        found = _in_reach(t, posts, marker) if marker.covered else ()
        if ready := [(post, span) for post, span in found if not keeps_its_try(t, post.unit, span, marker.hex, ahead)]:
            found_any |= _try_for(t, marker, ready)
    return found_any


def exchange_looks(t: Table, marker: Marker, enemy: Picket) -> bool:
    """Both sides' attempts with a marker in its hex. Whether its own units found anything."""
    if not marker.hex or opening.is_setting_up(t):
        return False
    ahead = marker.course[0] if marker.course else ""
    be_sought(t, marker, enemy, ahead)
    return seek(t, [*under(t, marker), *sensors.of(t).riders(t, marker)], marker.hex, enemy, ahead)


def take_up_watch(t: Table, units: Iterable[Unit]) -> None:
    for unit in units:
        if unit.placed_in:
            t.change(unit, placed_in="")


def note_move(t: Table, units: Iterable[Unit]) -> None:
    """A move ends set-up, and the wait of a unit that was placed."""
    opening.note_move(t)
    take_up_watch(t, units)


@step("look-around")
def look_around(t: Table, marker: Id) -> None:
    """Detection for a marker that has appeared or been put somewhere. At a table the players ask for it."""
    if t.blind and (placed := t.find(Marker, marker)):
        exchange_looks(t, placed, pickets.afresh(t, t.enemy(placed.side)))


@step("unit-arrives")
def unit_arrives(t: Table, unit: Id) -> None:
    """Detection for a unit of any kind that has moved into a hex."""
    note_move(t, [t.get(Unit, unit)])
    arrived = t.get(Unit, unit)
    if arrived.marker:
        t.then(look_around, marker=arrived.marker)
    elif t.blind and not opening.is_setting_up(t) and (hex := where(t, arrived)):
        seek(t, [arrived], hex, pickets.afresh(t, t.enemy(arrived.side)))
    if arrived.type == "ground":
        t.trigger(events.ground_unit_moved, unit=unit)


def sweep(t: Table) -> None:
    """Every attempt that is open with all units standing still."""
    for side in t.sides if t.blind else ():
        enemy = pickets.afresh(t, t.enemy(side))
        for marker in sorted(t.all(Marker, side), key=lambda marker: (marker.hex, natural(marker.name))):
            if marker.hex:
                be_sought(t, marker, enemy)
