"""Moving ground units along a path in a blind game where some are hidden."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, current
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.battlefield.hits import hits_left
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.ground import movement, obstacles
from referee.rules.red_strike.politics import fallout
from referee.rules.strike import paths
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import concealment, overrides

ON_FOOT = paths.Mobility("ground", cost=lambda *_: 1, left=lambda *_: None)
"""Terrain costs and zones of control stay with the players."""


def _as_marker(units: Sequence[Unit]) -> Marker:
    return Marker(side=units[0].side, name=units[0].name, domain="ground", hex=units[0].hex)


def _march_form(view: View, chosen: Values) -> Fields:
    which = pick_many("units", "Units in one hex", [u for u in movement.own_troops(view) if u.hex], refresh=True)
    units = view.each(Unit, current(which, chosen) or ())
    return [which, *paths.fields(view, _as_marker(units), chosen, units)] if units else [which]


def _may_be_lost(t: Table, column: Sequence[Unit], entered: Sequence[str]) -> bool:
    """Whether the contamination that it has entered could destroy the whole column [11.1.4]."""
    hits = fallout.HITS * sum(movement.is_contaminated(t, hex) for hex in entered)
    return hits > 0 and hits >= sum(map(hits_left, column))


def _advance(t: Table, column: Sequence[Unit], hexes: Sequence[str], stop: bool) -> list[str]:
    """The hexes that a column enters before it is halted, finding what is beside each."""
    entered: list[str] = []
    if concealment.set_out(t, column) and stop:
        return entered
    for hex in hexes:
        # Whatever stands in the next hex was found from this one, unless the column may not detect yet.
        if command.seen_in(t, hex, t.enemy(t.side)):
            break
        entered.append(hex)
        for unit in column:
            t.change(unit, hex=hex)
        if t.side in concealment.make_contact(t) and stop:
            break
        # NATO may set the mine off before the column goes on [30.10].
        if t.side == "wp" and obstacles.is_mined(t, hex):
            break
        if _may_be_lost(t, column, entered):
            break
    for unit in column:
        t.change(unit, hex=unit.hex)
    return entered


@action(
    "march",
    "Move ground units along a path",
    group="Ground",
    rules=["11.1"],
    form=_march_form,
    when=lambda view: view.blind and concealment.is_in_use(view),
    now=lambda view: view.option("hidden_ground") and not missions.is_busy(view),
    verb="Move",
    help="The app finds what they run into. You count the MP for terrain and zones of control.",
)
def march(t: Table, units: Sequence[Id], path: str, stop: bool = True) -> None:
    column = t.each(Unit, units)
    t.require(len({unit.hex for unit in column}) == 1, "Units that move together start in one hex.", "11.1")
    movement.require_unmoved(t, column)
    hexes = paths.checked(t, _as_marker(column), path, column).hexes
    movement.require_operational(t, *hexes)
    for unit in column:
        most = movement.reach(t, unit)
        t.require(
            most is None or len(hexes) <= most,
            f"That is {len(hexes)} hexes, and {unit.name} goes at most {most}.",
            "11.1",
        )
    overrides.keep_from_detecting(t, column)
    entered = _advance(t, column, hexes, stop)
    here = entered[-1] if entered else column[0].hex
    is_halted = len(entered) < len(hexes)
    halt = ", and halted" if is_halted else ""
    t.say(f"{listed(unit.name for unit in column)}: now at {here}{halt}.", style="board")
    if not entered:
        return
    if seen := [unit.name for unit in map(t.fresh, column) if not unit.is_hidden(t)]:
        t.tell(t.enemy(t.side), f"{listed(seen)}: now at {here}.", style="board")
    movement.relocate(t, column, here, through=entered)
    for unit in column:
        movement.note_march(t, unit, len(entered))
    if is_halted:
        movement.let_go_on(t, column)
