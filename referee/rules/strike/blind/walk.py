"""Moving a marker along a path in a blind game, hex by hex, with both sides' detection and reactions."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, current
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.selection import Selection
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.rules.strike import events, paths
from referee.rules.strike.blind import readiness
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.units import Marker, Unit, under
from referee.rules.strike.detection import overrides, pickets, scouting, sensors


def travel(t: Table, marker: Marker, hexes: Sequence[str], *, stop: bool = False) -> None:
    """Queue a walk along `hexes`, in place of any that the marker was on. With `stop` it halts at a new contact."""
    moving = t.change(markers.move(t, marker, t.fresh(marker).hex), course=hexes)
    # The enemy has its try at a flight that has just taken off, before it leaves the hex.
    t.then(scouting.look_around, marker=marker.id)
    t.trigger(events.leaving_hex, marker=marker.id)
    t.then(advance, marker=marker.id, stamp=moving.stamp, stop=stop)


@step("advance-on-path")
def advance(t: Table, marker: Id, stamp: int, stop: bool) -> None:
    """Enter the next hex. A marker that has been moved since, by any means, is no longer on this walk."""
    moving = t.find(Marker, marker)
    if not moving or not moving.course or moving.stamp != stamp:
        return
    enemy = pickets.latest(t, t.enemy(moving.side)) if t.blind else None
    hex, *rest = moving.course
    cost = paths.mobility(t, moving).cost(t, moving, moving.hex, hex)
    moving = t.change(moving, hex=hex, course=rest, spent=moving.spent + cost, trail=markers.trail_to(t, moving, hex))
    scouting.note_move(t, under(t, moving))
    has_found = enemy is not None and scouting.exchange_looks(t, moving, enemy)
    if moving.is_false:
        false_contacts.provoke(t, moving)
    else:
        t.trigger(events.entered_hex, marker=marker)
    if rest and not (stop and has_found):
        t.then(advance, marker=marker, stamp=stamp, stop=stop)
    else:
        t.then(arrive, marker=marker)


@step("end-of-path")
def arrive(t: Table, marker: Id) -> None:
    if not (moved := t.find(Marker, marker)):
        return
    if moved.course:
        stop = f"{moved.told_as(t)} stops in {moved.hex} at a new contact."
        t.tell(moved.side, f"{stop} Move it again to go on to {moved.course[-1]}.", style="board")
    else:
        whose = "" if t.blind else f"{t.side_name(moved.side)}'s "
        t.tell(markers.onlookers(t, moved), f"{whose}{moved.told_as(t)} is at {moved.hex}.", style="board")
    if t.blind and moved.seen:
        enemy = t.enemy(moved.side)
        t.tell(enemy, f"Contact {moved.known_as(t, enemy)} is at {moved.hex}.", style="board")


def _part(t: Table, stack: Marker, going: Sequence[Unit]) -> Marker:
    """Ships that leave a stack take with them the way that it has come, and the attempts that were made on it."""
    past = {"spent": stack.spent, "trail": stack.trail, "detected_in": stack.detected_in}
    parted = markers.new_marker(t, going, stack.name.split()[0], stack.hex, **past)
    sensors.hand_on_attempts(t, stack, parted)
    return parted


def _movable(view: View) -> Selection[Marker]:
    return view.mine(Marker).where(lambda marker: not marker.is_stationed and paths.mobility(view, marker).offered)


def _is_timely(view: View) -> bool:
    if _movable(view).having(lambda marker: marker.domain == "air"):
        return True
    is_ours = during("movement", active=True)(view)
    return is_ours and paths.mobility(view, Marker(domain="naval")).due(view)


def _move_form(view: View, chosen: Values) -> Fields:
    own = _movable(view)
    which = pick(
        "marker", "Marker", own, default=lambda: markers.last_moved(each for each in own if each.stamp), refresh=True
    )
    if not (marker := view.find(Marker, current(which, chosen))):
        return [which]
    stack = under(view, marker)
    if marker.domain != "naval" or len(stack) < 2:
        return [which, *paths.fields(view, marker, chosen)]
    going = pick_many("units", "Ships that go", stack, default=[unit.id for unit in stack], refresh=True)
    return [which, going, *paths.fields(view, marker, chosen, view.each(Unit, current(going, chosen)))]


@action(
    "move-path",
    "Move along a path",
    group="Movement",
    form=_move_form,
    when=paths.are_walked,
    now=_is_timely,
    verb="Move",
    help="Check the preview: once it moves, only the umpire or the other side can let you take it back.",
)
def move_path(t: Table, marker: Id, path: str, stop: bool = True, units: Sequence[Id] = ()) -> None:
    moving = t.get(Marker, marker)
    going = t.each(Unit, units)
    plotted = paths.checked(t, moving, path, going)
    if going and len(going) < len(under(t, moving)):
        moving = _part(t, moving, going)
    if depart := paths.mobility(t, moving).depart:
        depart(t, moving, plotted.hexes)
    overrides.keep_from_detecting(t, under(t, moving))
    # Last, since to play without being ready gives no unit a longer look.
    readiness.require(t)
    t.say(f"{moving.told_as(t)} sets out from {moving.hex}. {plotted}", style="working")
    travel(t, moving, plotted.hexes, stop=stop)
