"""Corrections that a unit's owner, or the umpire, may make in any phase."""

from collections.abc import Sequence

from referee.engine import hexes
from referee.engine.actions.debrief import Corrective
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, current, hex_field, number
from referee.engine.forms.unit_fields import pick
from referee.engine.map import placement
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.selection import Selection
from referee.engine.state.world import View
from referee.engine.things import NONE, UMPIRE, Id
from referee.engine.words import count
from referee.rules.strike import events, paths
from referee.rules.strike.counters import hit_capacity, markers
from referee.rules.strike.counters.units import Marker, Unit, under, where
from referee.rules.strike.detection import newcomers, opening

BY_HAND = Corrective(("adjust-supply", "reschedule", "umpire-reveal", "umpire-hide", "plant-contact"))


def own_units(view: View) -> Selection[Unit]:
    return view.mine(Unit).having(lambda unit: not (unit.lost or unit.is_false))


def corrected(t: Table, unit: Unit, what: str) -> None:
    """Log a correction for everyone who can see the unit."""
    who = "The umpire" if t.side == UMPIRE else t.side_name(t.side)
    told = (unit.side,) if unit.damage_hidden(t) else markers.knowers(t, unit)
    t.tell(told, f"{who} corrects {unit.name}: {what}.", style="notice")


def _tell_tracker(t: Table, unit: Unit, text: str) -> None:
    """An enemy that holds it as a contact has a board to set right, but is not told why."""
    enemy = t.enemy(unit.side)
    if t.blind and unit.detected and not unit.lost and enemy not in markers.knowers(t, unit):
        t.tell(enemy, text, style="board")


def _take_out(t: Table, unit: Unit) -> None:
    _tell_tracker(t, unit, f"{unit.name} is no longer in {where(t, unit) or 'play'}: lift that contact.")
    markers.eliminate(t, unit)


def follow_up(t: Table, was: Unit, now: Unit) -> None:
    """What a corrected value brings with it."""
    if now.name != was.name:
        now = t.change(now, former_names=was.names)
        t.trigger(events.renamed, unit=now.id, old=was.name)
    t.trigger(events.corrected, unit=now.id, hits_before=was.hits, was_aborted=was.aborted)
    if hit_capacity.is_used_up(now):
        hit_capacity.tell_of_loss(t, now)
        _take_out(t, now)


@step("tidy-after-undo")
def tidy_after_undo(t: Table, things: Sequence[Id]) -> None:
    """An undo leaves a later secret detection alone, but an aircraft that is back on the ground is not seen."""
    for thing in map(t.lookup, things if t.blind else ()):
        if isinstance(thing, Unit) and thing.is_air and thing.detected and not (thing.marker or thing.lost):
            markers.conceal(t, [thing])
        elif isinstance(thing, Marker):
            markers.tidy(t, thing)


def _hits_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Unit", own_units(view), refresh=True)
    unit = view.find(Unit, current(which, chosen))
    return [which, number("hits", "Hits", help=f"It has {count(unit.hits, 'hit')} now." if unit else "")]


@action("set-hits", "Set hits", group="Corrections", form=_hits_form, undo="free", umpire=True, verb="Save")
def set_hits(t: Table, unit: Id, hits: int) -> None:
    was = t.get(Unit, unit)
    # An aircraft that jettisoned its load turned back for that reason.
    flies_on = was.aborted and not hits and was.task != "jettisoned"
    now = t.change(was, hits=hits, aborted=was.aborted and not flies_on)
    corrected(t, now, f"{count(hits, 'hit')}, from {was.hits}{'; it no longer aborts' if flies_on else ''}")
    follow_up(t, was, now)


def _is_out_of_area(t: Table, unit: Unit, hex: str) -> bool:
    """An area that is given in words is left to the players."""
    area = unit.set_up_area.split()
    return bool(area) and all(map(hexes.is_hex, area)) and hex not in area and opening.is_setting_up(t)


def _place_form(view: View, chosen: Values) -> Fields:
    return [pick("unit", "Unit", own_units(view)), hex_field()]


@action(
    "place",
    "Put a unit in a hex",
    group="Corrections",
    form=_place_form,
    undo="free-at-table",
    umpire=True,
    verb="Save",
)
def place(t: Table, unit: Id, hex: str) -> None:
    placed = t.get(Unit, unit)
    placement.check(t, hex, [placed])
    t.require(not _is_out_of_area(t, placed, hex), f"{placed.name} sets up in one of {placed.set_up_area}.", "")
    corrected(t, placed, f"now at {hex}")
    marker = t.find(Marker, placed.marker)
    if not marker:
        homes = (u for u in t.all(Unit, placed.side) if placed.is_air and u.type == "base" and u.hex == hex)
        t.change(placed, hex=hex, base=next((home.id for home in homes), NONE))
        if placed.hex != hex:
            _tell_tracker(t, placed, f"Contact {placed.name} is at {hex}.")
    elif where(t, placed) != hex:
        _take_marker_along(t, placed, marker, hex)
    newcomers.put_down(t, t.fresh(placed))


def _take_marker_along(t: Table, unit: Unit, marker: Marker, hex: str) -> None:
    """A unit that is alone takes its marker with it; one from a stack gets its own."""
    if len(under(t, marker)) == 1:
        moved = markers.move(t, marker, hex)
    else:
        moved = markers.new_marker(t, [unit], marker.name.split()[0], hex, mission=marker.mission, base=marker.base)
    _say_where(t, moved)


def _say_where(t: Table, marker: Marker) -> None:
    t.tell(markers.onlookers(t, marker), f"{marker.owned_name(t)} is at {marker.hex}.", style="board")
    if t.blind and marker.seen:
        t.tell(
            t.enemy(marker.side),
            f"Contact {marker.known_as(t, t.enemy(marker.side))} is at {marker.hex}.",
            style="board",
        )


def place_marker(t: Table, marker: Marker, hex: str) -> None:
    placement.check(t, hex, under(t, marker))
    _say_where(t, markers.move(t, marker, hex))
    for unit in under(t, marker):
        newcomers.put_down(t, unit)


def _move_form(view: View, chosen: Values) -> Fields:
    # Where a title checks and pays for a move, a side makes it by that title's own action.
    own = view.mine(Marker).having(lambda marker: not marker.is_stationed)
    if view.is_side and paths.mobility(view, Marker(domain="naval")).depart:
        own = own.having(lambda marker: marker.domain != "naval")
    own = own.where(lambda marker: not (view.is_side and paths.mobility(view, marker).depart))
    return [pick("marker", "Marker", own, default=lambda: markers.last_moved(own)), hex_field(label="Now in hex")]


@action(
    "move-marker",
    "Move a marker",
    group="Movement",
    form=_move_form,
    when=lambda view: not view.blind,
    now=lambda view: during("movement")(view) and not paths.are_walked(view),
    umpire=True,
    verb="Move",
    help="Optional: with hexes, the app works out ranges itself.",
)
def move_marker(t: Table, marker: Id, hex: str) -> None:
    moving = t.get(Marker, marker)
    # The umpire's move is a correction, as far as reach goes.
    reach = None if t.side == UMPIRE else paths.reach(t, moving)
    placement.check(t, hex, under(t, moving), start=moving.hex, reach=reach)
    if t.side != UMPIRE:
        if check_leg := paths.mobility(t, moving).check_leg:
            check_leg(t, moving, hex)
        t.trigger(events.moving_on, marker=marker, ahead=hex)
    t.then(set_marker_down, marker=marker, hex=hex)


@step("set-marker-down")
def set_marker_down(t: Table, marker: Id, hex: str) -> None:
    """It may have been shot down as it left."""
    if moving := t.find(Marker, marker):
        t.announce(f"{markers.move(t, moving, hex).owned_name(t)} is at {hex}.")
        t.trigger(events.entered_hex, marker=marker)


def _restore_form(view: View, chosen: Values) -> Fields:
    lost = [unit for unit in view.mine(Unit) if unit.lost]
    return [pick("unit", "Unit", lost), number("hits", "Hits", default=0), hex_field(optional=True)]


@action(
    "restore-unit",
    "Bring back an eliminated unit",
    group="Corrections",
    form=_restore_form,
    undo="free-at-table",
    umpire=True,
    verb="Bring back",
)
def restore_unit(t: Table, unit: Id, hits: int, hex: str) -> None:
    back = t.get(Unit, unit)
    placement.check(t, hex or back.hex, [back])
    corrected(t, back, f"back in play with {count(hits, 'hit')}")
    back = t.change(back, lost=False, hits=hits, hex=hex or back.hex, detected=back.detected and back.is_naval)
    if hit_capacity.is_used_up(back):
        raise Refusal(f"{count(hits, 'hit')} would eliminate it again. Give it fewer than {back.limit}.")
    if back.is_naval and not back.in_port:
        markers.new_marker(t, [back], "Naval", back.hex)
    newcomers.put_down(t, t.fresh(back))


@action(
    "remove-unit",
    "Take a unit out of play",
    group="Corrections",
    undo="free",
    umpire=True,
    verb="Take out",
    form=lambda view, chosen: [pick("unit", "Unit", own_units(view))],
    help="It can be brought back.",
)
def remove_unit(t: Table, unit: Id) -> None:
    corrected(t, t.get(Unit, unit), "out of play")
    _take_out(t, t.get(Unit, unit))
