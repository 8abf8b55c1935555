"""Detection at one shared board, where the players say who tries and when."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, current, flag, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, step
from referee.engine.play.table import Roll, Table
from referee.engine.play.turns import in_phase
from referee.engine.state.view_cache import any_passes, for_the_side
from referee.engine.state.world import View, World
from referee.engine.things import NONE, UMPIRE, Id
from referee.engine.words import listed
from referee.rules.strike import events
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import Marker, Unit, under, where
from referee.rules.strike.detection import pickets, sensors, sightings
from referee.rules.strike.detection.sensors import RETRY_MP, TARGETS

_TRIED = 12
"""How many markers are tried for a default, since each takes a pass over the side's detectors."""


def _targets(world: World, unit: Unit, marker: Marker, span: Span | None) -> list[str]:
    covered = (target for target in TARGETS[marker.domain] if sensors.covers(world, unit, target, span))
    return [target for target in covered if not sensors.of(world).is_blocked(world, unit, target, marker.hex)]


def untried(world: World, unit: Unit, marker: Marker, span: Span | None) -> list[str]:
    """The kinds of target in its reach for which a detector may still try."""
    targets = _targets(world, unit, marker, span)
    return [
        each
        for each in targets
        if span and sensors.may_try(world, sensors.attempts(world, marker), unit, each, marker, span)
    ]


def _open(world: World, unit: Unit, marker: Marker, span: Span) -> list[str]:
    """What its roll counts against: everything in reach, if the players have let it try again."""
    return untried(world, unit, marker, span) or _targets(world, unit, marker, span)


def _needs(world: World, unit: Unit, marker: Marker, span: Span) -> str:
    parts = []
    for target in _open(world, unit, marker, span):
        needed, note = sensors.known_number(world, unit, target, span)
        against = "" if target == "air" else f" v {target}"
        parts.append(f"its chart's number{against}" if needed is None else f"{needed} or less{against}{note}")
    return listed(parts)


def in_reach(world: World, side: str, marker: Marker) -> dict[Id, Span]:
    """The range of each of `side`'s units that the app knows may try for this marker now."""
    measure = sensors.of(world).span
    found = {}
    for unit in world.select(Unit, side).having(lambda unit: unit.is_watching) if marker.hex else ():
        span = measure(world, where(world, unit), marker.hex)
        if span and untried(world, unit, marker, span):
            found[unit.id] = span
    return found


def _likeliest(view: View, hidden: Sequence[Marker]) -> Marker | None:
    """The one that moved last or, while none has moved, the first that somebody may try for."""
    last = markers.last_moved(hidden)
    if last and last.stamp:
        return last
    return next((marker for marker in hidden[:_TRIED] if in_reach(view, view.viewer, marker)), last)


def _detect_form(view: View, chosen: Values) -> Fields:
    hidden = view.theirs(Marker).having(lambda marker: marker.covered)
    which = pick("marker", "Marker", hidden, default=lambda: _likeliest(view, hidden), refresh=True)
    marker = view.find(Marker, current(which, chosen))
    if not marker:
        return [which]
    hex = sightings.field(view, marker)
    marker = marker.changed({"hex": current(hex, chosen) or ""})
    near = in_reach(view, view.viewer, marker)
    notes = {id: f"{span}, needs {_needs(view, view.get(Unit, id), marker, span)}" for id, span in near.items()}
    others = view.mine(Unit).where(lambda unit: unit.id not in near and _targets(view, unit, marker, Span(0)))
    is_banded = sensors.of(view).banded(view)
    help = "Each has one try in a range band: untick those that will wait for a closer range." if is_banded else ""
    fields = [which, hex]
    if near:
        fields.append(pick_many("detectors", "In range", notes, optional=True, default=tuple(near), help=help))
    fields.append(pick_many("others", "Other detectors", others, optional=True, more=bool(near)))
    help = "Only for a detector whose hex the app has wrong or does not know."
    fields.append(number("range", "Their range", optional=True, more=bool(near), help=help))
    if sensors.attempts(view, marker).made and not is_banded:
        fields.append(flag("moved", f"It has spent {RETRY_MP} MP since their last try", more=bool(near)))
    return fields


def _at_a_table(view: View) -> bool:
    return not view.blind and sensors.are_declared(view)


def _is_astray(view: View, marker: Marker) -> bool:
    """The app cannot tell where it is, or has been."""
    return not sightings.is_vouched_for(marker) or bool(marker.trail and not sightings.is_walked(view, marker))


def _may_try_in(view: View, unit: Unit, marker: Marker, hex: str) -> bool:
    """Also if the app cannot measure the range."""
    post = where(view, unit)
    if not (unit.is_on_map and post and sensors.may_detect(view, unit) and hex in (marker.hex, *marker.trail)):
        return False
    if span := sensors.of(view).span(view, post, hex):
        return bool(untried(view, unit, marker.changed({"hex": hex}), span))
    return not sensors.reaches(view, unit).keys().isdisjoint(TARGETS[marker.domain])


def _tries(view: View, hidden: Sequence[Marker]) -> Iterator[tuple[Id, str, Id]]:
    """Each marker alone, and then with each hex of its way and each detector near that hex."""
    yield from ((marker.id, "", NONE) for marker in hidden)
    picket = pickets.latest(view, view.viewer)
    for marker in reversed(hidden):  # The form suggests the first, so a try for the last stays open longest.
        for hex in dict.fromkeys((marker.hex, *marker.trail)):
            yield from (
                (marker.id, hex, post.unit.id) for post in picket.posts_near(view, marker.changed({"hex": hex}))
            )


def _is_worth_a_try(view: View) -> bool:
    """Teammates' detectors count: to prove that one commander has no try would take a search after every action."""
    return for_the_side(view, _has_a_try)


def _has_a_try(view: View) -> bool:
    if view.blind or not view.is_side or not in_phase(view, "movement", "combat"):
        return False
    hidden = view.theirs(Marker).having(lambda marker: marker.covered)
    if not hidden:
        return False

    def is_open(attempt: tuple[Id, str, Id]) -> bool:
        marker, hex, unit = hidden.find(attempt[0]), attempt[1], view.mine(Unit).find(attempt[2])
        return bool(marker and (_is_astray(view, marker) or (unit and _may_try_in(view, unit, marker, hex))))

    if any_passes(view, _tries(view, hidden), is_open):
        return True
    watching = view.mine(Unit).having(lambda unit: unit.is_watching)
    return any(not _is_placed(view, unit) and sensors.reaches(view, unit) for unit in watching)


def _is_placed(view: View, unit: Unit) -> bool:
    marker = view.find(Marker, unit.marker)
    return sightings.is_vouched_for(marker) if marker else bool(where(view, unit))


@action(
    "detect",
    "Detect",
    group="Detection",
    form=_detect_form,
    when=_at_a_table,
    now=_is_worth_a_try,
    verb="Roll",
)
def detect(
    t: Table,
    marker: Id,
    hex: str,
    others: Sequence[Id],
    range: int | None,
    detectors: Sequence[Id] = (),
    moved: bool = False,
) -> None:
    target = t.get(Marker, marker)
    rule = sensors.of(t).rule(t)
    doubts = [sightings.doubt(t, target, hex, rule)]
    if not (detectors or others):
        raise Refusal("Pick a detector. The app knows of none that is in range and may try.", rule)
    named = target.changed({"hex": hex})
    spans = {id: span for id, span in in_reach(t, t.side, named).items() if id in detectors}
    for unit in t.each(Unit, others):
        spans[unit.id] = _given_span(t, unit, named, range)
        doubts.append(_doubt_of_range(t, unit, target, hex, spans[unit.id]))
        doubts.append(_doubt_of_retry(t, unit, named, spans[unit.id], moved))
    t.then(try_for, marker=marker, hex=hex, spans=spans, doubts=list(dict.fromkeys(doubts)))


@step("try-for-marker")
def try_for(t: Table, marker: Id, hex: str, spans: Mapping[Id, Sequence[Any]], doubts: Sequence[str]) -> None:
    """A success shows the owner's counters, so a try that the app would not allow waits for the owner's word."""
    target = t.find(Marker, marker)
    if not target or not target.covered or not sightings.is_granted(t, target, "try for", *doubts):
        return
    with sightings.taken_to_be_in(t, target, hex) as sighted:
        if search(t, t.side, sighted, {id: Span(*span) for id, span in spans.items()}):
            t.trigger(events.detected, marker=marker)
        elif sighted.hex != target.hex and target.domain == "air" and not sightings.is_walked(t, target):
            t.then_as(target.side, enter_hex, marker=marker)


def _given_span(t: Table, unit: Unit, marker: Marker, range: int | None) -> Span:
    """The range of a detector that the app did not offer."""
    title = sensors.of(t)
    here = where(t, unit)
    is_strategic = is_lettered(marker.hex) and not here[:1].isdigit()
    span = title.span(t, here, marker.hex) if range is None else Span(range, is_strategic)
    if span is None:
        raise Refusal(f"Give the range: the app does not know how far {unit.name} is from {marker.name}.")
    if not _targets(t, unit, marker, span):
        raise Refusal(f"{unit.name} cannot detect at {span}.", title.rule(t))
    return span


def _doubt_of_range(t: Table, unit: Unit, marker: Marker, hex: str, span: Span) -> str:
    """A typed range that is shorter than the app's is said aloud. A ship would stay detected, so its owner is asked."""
    known = sensors.of(t).span(t, where(t, unit), hex)
    if not sightings.is_vouched_for(marker) or known is None or known.range <= span.range:
        return ""
    t.announce(f"{t.side_name(t.side)} gives {span}, which is nearer than the app has its detector.", style="notice")
    return f"They give {span}, and the app has their detector further off." if marker.domain == "naval" else ""


def _doubt_of_retry(t: Table, unit: Unit, marker: Marker, span: Span, moved: bool) -> str:
    if untried(t, unit, marker, span):
        return ""
    title = sensors.of(t)
    why = "in this range band" if title.banded(t) else f"and {marker.name} has not spent {RETRY_MP} MP since"
    t.require(moved, f"{unit.name} has tried already, {why}.", title.rule(t))
    tried_in = {last[0] for key, last in sensors.attempts(t, marker).made.items() if key.startswith(f"{unit.id}/")}
    if moved and not (marker.hex and marker.hex in tried_in):
        return ""
    return f"Their detector has tried already, {why}."


@step("enter-reported-hex")
def enter_hex(t: Table, marker: Id) -> None:
    """The hex that the detecting side gave may itself give a flight away, as a working air defense sector does."""
    t.trigger(events.entered_hex, marker=marker)


def _numbers(t: Table, unit: Unit, marker: Marker, span: Span) -> dict[str, int]:
    """Read for every kind of target that could be there, so that asking for a missing one says nothing."""
    numbers = {}
    for target in _open(t, unit, marker, span):
        needed = sensors.known_number(t, unit, target, span)[0]
        address = sensors.of(t).number(t, unit, target, span)
        if needed is None and not isinstance(address, int):
            numbers[target] = t.chart(*address, private=unit.side)
        else:
            numbers[target] = needed or 0
    return numbers


def _die(t: Table, unit: Unit, marker: Marker, span: Span) -> Roll:
    """A missing number is asked for first, so that the prompt can give it."""
    _numbers(t, unit, marker, span)
    return Roll(
        D10, "detection", unit.id, f"{unit.name} for {marker.name} at {span}, needs {_needs(t, unit, marker, span)}"
    )


def search(t: Table, side: str, marker: Marker, spans: Mapping[Id, Span], *, secret: bool = False) -> bool:
    """Each detector tries in turn, until nothing under the marker is left to find. Whether anything was found.

    A failed die could tell a helicopter from a jet, or a submarine from a ship, so only a success shows its die.
    A `secret` search is one that the app makes for undetected units: the enemy hears of it only if it succeeds.
    """
    if not spans or not sensors.undetected(t, marker):
        return False
    made: dict[tuple[Id, str], Span] = {}
    title = sensors.of(t)
    found_any = False
    told = (side,) if secret else t.everyone
    place = f" in {marker.hex}" if marker.hex else ""
    t.tell(told, f"{t.side_name(side)} tries to detect {marker.owned_name(t)}{place}.", title.rule(t))
    if not secret and t.rolls_real_dice(side):
        t.gather(side, *(_die(t, t.get(Unit, id), marker, span) for id, span in spans.items()))
    for id, span in spans.items():
        unit = t.get(Unit, id)
        if not sensors.undetected(t, marker):
            break
        groups = sensors.sought_with(t, unit, marker, span)
        numbers = _numbers(t, unit, marker, span)
        die = t.roll(D10, "detection", side, subject=id, secret=secret, prompt=_die(t, unit, marker, span).prompt)
        attempt = f"{unit.name} at {span} needs {_needs(t, unit, marker, span)}"
        found = []
        working = f"rolled {die}"
        for target, group in groups.items():
            look = title.look(t, unit, group, span, numbers[target]) if numbers.get(target) else None
            if look and (outcome := look.read(die))[0]:
                found += group
                working = outcome[1]
                if look.needed != numbers[target]:
                    working += f", against {look.needed}"
        t.tell(side, f"{attempt}{f', {working}.' if found else ': nothing.'}", title.rule(t), "working")
        if not found:
            t.tell(UMPIRE, f"That try {working}.", style="working")
        markers.reveal(t, found, title.rule(t))
        found_any |= bool(found)
        made |= {(id, target): span for target in numbers}
    sensors.note_tries(t, marker, made)
    if not found_any:
        t.tell(told, f"{marker.name} stays undetected.", title.rule(t), "result")
    return found_any


def _reveal_form(view: View, chosen: Values) -> Fields:
    hidden = [marker for marker in view.mine(Marker) if marker.covered]
    return [pick("marker", "Marker", hidden, default=lambda: markers.last_moved(hidden))]


@action(
    "reveal",
    "Show a stack that is automatically detected",
    group="Detection",
    form=_reveal_form,
    when=_at_a_table,
    umpire=True,
    verb="Show it",
    help="For a case that the app cannot see, such as ships in a coastal city hex on a map that is not painted.",
)
def reveal(t: Table, marker: Id) -> None:
    markers.reveal(t, under(t, t.get(Marker, marker)), sensors.of(t).rule(t))
    t.trigger(events.detected, marker=marker)
