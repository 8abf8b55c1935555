"""A hex changes hands when troops that can trace supply enter it [1.4.1.1].

Where that rests on hidden units the truth is kept secret, and the mover goes by what it knows until the Supply Phase.
"""

from collections.abc import Collection, Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, hex_field, text
from referee.engine.hexes import is_lettered
from referee.engine.map import painting, terrain
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.steps import CORRECTIONS
from referee.engine.things import TABLE, UMPIRE, Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.red_strike.battlefield import command, control, hexmarks
from referee.rules.red_strike.battlefield.control import Control, Front
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.politics import objectives
from referee.rules.red_strike.theatre.supply_lines import Lines, is_traced, needs_no_line

RULE = "1.4.1.1"
MOST_CORRECTED = 1000


def _is_land(world: World, hex: str) -> bool:
    return not is_lettered(hex) and "land" in (terrain.features(world, hex) or ())


def _may_take(t: Table, troops: Sequence[Unit], hex: str, viewer: str, *, by_sea: bool = True) -> bool:
    """Until the sources are known, troops are taken to have a line unless they are marked as cut off."""
    side = troops[0].side
    if not is_traced(t):
        return any(unit.supply == "in" for unit in troops)
    lines = Lines(t if viewer == UMPIRE else t.known_to(viewer), side, viewer)
    return any(needs_no_line(t, unit) or lines.reach(unit, hex, by_sea=by_sea) for unit in troops)


def _is_settled(t: Table, hex: str, side: str) -> bool:
    return all(Front(t, viewer).holder(hex) == side for viewer in (*t.everyone, UMPIRE))


def _take_openly(t: Table, hex: str, side: str) -> None:
    has_changed = Front(t, TABLE).holder(hex) != side
    control.hand_over_openly(t, hex, side)
    if has_changed:
        objectives.change_hands(t, side, hex)


@step("take-ground", rules=[RULE])
def take_ground(t: Table, units: Sequence[Id], hex: str) -> None:
    troops = [unit for unit in t.remaining(Unit, units) if not unit.lost]
    if not (troops and control.is_known(t) and _is_land(t, hex)) or _is_settled(t, hex, side := troops[0].side):
        return
    if all(unit.is_public(t) for unit in troops):
        # In a blind game an unseen ship may cut a line by sea, so that waits for the Supply Phase.
        if Front(t, TABLE).holder(hex) == side or _may_take(t, troops, hex, TABLE, by_sea=not t.blind):
            _take_openly(t, hex, side)
        return
    for knower in (UMPIRE, side):
        if Front(t, knower).holder(hex) != side and _may_take(t, troops, hex, knower):
            control.hand_over(t, hex, side, knower)


def settle(t: Table, side: str, lineless: Collection[Id]) -> None:
    """Troops that have a line hold their hex, and whoever sees them knows it. Those without learn whose theirs is."""
    truth = Front(t, UMPIRE)
    changed = t.select(Control).by_hex().keys()
    stacks = command.troops(t, side).by_hex()
    unsettled = [hex for hex in stacks if hex in changed or truth.at_start(hex) != side]
    for hex, stack in [(hex, stacks[hex]) for hex in sorted(unsettled) if _is_land(t, hex)]:
        holding = [unit for unit in stack if unit.id not in lineless]
        if not holding:
            control.hand_over(t, hex, Front(t, UMPIRE).holder(hex), side)
        elif any(unit.is_public(t) for unit in holding):
            _take_openly(t, hex, side)
        else:
            is_seen = not all(unit.is_hidden(t) for unit in holding)
            for knower in (UMPIRE, side, *([t.enemy(side)] if is_seen else [])):
                control.hand_over(t, hex, side, knower)


def _control_form(view: View, chosen: Values) -> Fields:
    sides = {side: view.side_name(side) for side in view.sides}
    return [
        hex_field(),
        choice("holder", "Is held by", sides, default=view.viewer if view.is_side else None),
        text("others", "So are", optional=True, more=True, help="More hexes, or blocks such as 1010-1214."),
    ]


@action(
    "set-control",
    "Correct who controls a hex",
    group=CORRECTIONS,
    rules=[RULE],
    form=_control_form,
    when=control.is_known,
    undo="free",
    umpire=True,
    verb="Correct",
    help="Everyone is told. Victory points are not changed.",
)
def set_control(t: Table, hex: str, holder: str, others: str) -> None:
    blocks = (painting.block(*painting.corners(span)) for span in (hex, *others.replace(",", " ").split()))
    named = {each for block in blocks for each in block if _is_land(t, each)}
    if not named:
        raise Refusal("Only painted land of the Operational Map is controlled.", RULE)
    if len(named) > MOST_CORRECTED:
        raise Refusal(f"Correct up to {MOST_CORRECTED:,} hexes at a time.")
    for each in sorted(named):
        control.hand_over_openly(t, each, holder)
    places = f"{count(len(named), 'hex', 'hexes')}, {painting.spans(named)}"
    t.announce(f"{t.side_name(t.side)} corrects control: {t.side_name(holder)} holds {places}.", RULE, "notice")


@action(
    "mark-unrest",
    "Mark civil unrest",
    group=CORRECTIONS,
    rules=["8.3"],
    form=lambda view, chosen: [hex_field(label="City or port")],
    when=is_traced,
    undo="free",
    umpire=True,
    verb="Mark",
    help="For a card's event. No line of supply passes it until the marker is lifted.",
)
def mark_unrest(t: Table, hex: str) -> None:
    if any(mark.hex == hex for mark in hexmarks.marks(t, hexmarks.UNREST)):
        raise Refusal(f"{hex} has that marker already.")
    t.add(hexmarks.HexMark(side=t.side if t.side in t.sides else "", name=hexmarks.UNREST, hex=hex))
    chores.give(t, t.everyone, f"Put a Civil Unrest marker in {hex}.", "8.3", news=f"There is civil unrest in {hex}.")
