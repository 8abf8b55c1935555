"""The actions that move ground units: to a hex, or along a path [11.1]."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf

from referee.engine.forms.fields import Fields, Values, choice, choices, current, flag, hex_field, number
from referee.engine.forms.unit_fields import pick_many
from referee.engine.hexes import shifted
from referee.engine.map import placement, terrain
from referee.engine.play import history, holds
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id, Thing
from referee.engine.words import count, listed, slug
from referee.rules.red_strike.battlefield import command, land, modes, railways, weather
from referee.rules.red_strike.battlefield.hits import hits_left
from referee.rules.red_strike.battlefield.zones import Zones
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.ground import by_rail, movement, obstacles
from referee.rules.red_strike.ground.going import ROAD, Going, most_hexes
from referee.rules.red_strike.politics import fallout
from referee.rules.red_strike.politics.escalation import Cloud
from referee.rules.strike import paths
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import concealment, overrides

QUOTED = 20
"""A move that is too dear by up to this many MP is refused with its cost."""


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
        if land.is_mapped(t) and not t.overruled and hex in Zones(t, t.enemy(t.side), hidden_too=True):
            break  # [2.6]
        # NATO may set the mine off before the column goes on [30.10].
        if hex in obstacles.mined(t, t.side):
            break
        if _may_be_lost(t, column, entered):
            break
    for unit in column:
        t.change(unit, hex=unit.hex)
    return entered


def _walk(t: Table, column: Sequence[Unit], hexes: Sequence[str], costs: Sequence[float], stop: bool = True) -> None:
    """With no `costs` they go by rail."""
    entered = _advance(t, column, hexes, stop)
    here = entered[-1] if entered else column[0].hex
    is_halted = len(entered) < len(hexes)
    spent = sum(costs[: len(entered)])
    names = listed(unit.name for unit in column)
    t.say(f"{names}: now at {here}{', and halted' if is_halted else ''}{'' if costs else ', by rail'}.", style="board")
    if not entered:
        return
    if land.is_mapped(t) and costs:
        by = f" by {' '.join(entered[:-1])}" if entered[1:] else ""
        t.say(f"From {column[0].hex}{by}: {spent:g} MP.", "11.1", "working")
    for viewer in (each for each in t.everyone if each != t.side):
        seen = (
            u for u in map(t.fresh, column) if viewer in markers.knowers(t, u) or (u.detected and viewer in t.sides)
        )
        if told := listed(unit.name for unit in seen):
            t.tell(viewer, f"{told}: now at {here}{'' if costs else ', by rail'}.", style="board")
    movement.relocate(t, column, here, through=entered)
    for unit in column if costs else ():
        movement.note_march(t, unit, spent)
    if is_halted and costs:
        movement.let_go_on(t, column)


# To a hex


def _needs_a_path(world: World) -> bool:
    """A jump would pass hidden enemies."""
    return world.blind and bool(world.option("hidden_ground"))


def _is_timely(view: View) -> bool:
    if missions.is_busy(view) or (_needs_a_path(view) and not land.is_mapped(view)):
        return False
    may_move = modes.timely(view, "move-ground")
    return bool(movement.own_troops(view).where(lambda unit: may_move(unit) and not _why_stuck(view, unit)))


def _why_stuck(view: View, unit: Unit) -> str:
    if unit.aboard:
        return "Aboard a transport"
    return "Moved already" if movement.why_moved(view, [unit]) else ""


def _check_destination(t: Table, moving: Sequence[Unit], by: str, hex: str) -> None:
    for unit in moving:
        most = None if by == "rail" else most_hexes(t, unit)
        placement.check(t, hex, [unit], start=unit.hex, reach=most, rule="11.1")
    if by == "rail":
        by_rail.check(t, moving, hex)


def _why_not(going: Going, names: str, hex: str) -> str:
    dearer = going.ways(goal=hex, most=(going.left or 0) + QUOTED)
    if hex in dearer.costs:
        return f"The cheapest way to {hex} costs {dearer.costs[hex]:g} MP, and {names} can spend {going.left:g}."
    return f"Terrain, enemy units or their zones of control keep {names} from {hex}."


def _way(t: Table, column: Sequence[Unit], hex: str, by: str) -> tuple[Sequence[str], Sequence[float]]:
    """The hexes and their costs. None where the map cannot tell, or the player overrules it."""
    start = column[0].hex
    known = t.known_to(t.side)
    public = all(unit.is_public(t) for unit in column)
    if start in ("", hex) or not terrain.knows(t, "roads" if by == "rail" else "rivers"):
        return (), ()
    if by == "rail":
        path = by_rail.way_to(known, t.side, start, hex)
        t.require(path, f"No open railroad leads from {start} to {hex}.", "11.1.1", public=public)
        return path, ()
    going = Going(known, column)
    path = going.way_to(t, hex)
    if not path and not going.is_partial:
        t.require(False, _why_not(going, listed(unit.name for unit in column), hex), "11.1", public=public)
    return path, going.costs(path)


def unmoved(view: View) -> Selection[Unit]:
    """The viewer's troops on the map that may move now."""
    may_move = modes.timely(view, move_ground.id)
    placed = movement.own_troops(view).having(lambda unit: unit.hex and not unit.aboard)
    return placed.where(lambda unit: may_move(unit) and not movement.why_moved(view, [unit]))


def comrades(view: View, lead: Sequence[Unit]) -> list[Unit]:
    """The units of a stack's formation, in other hexes, that could step with it."""
    name, start = slug(lead[0].formation), lead[0].hex
    held = holds.held(view, move_ground)
    others = movement.own_troops(view).where(lambda unit: name and slug(unit.formation) == name and unit.hex != start)
    able = unmoved(view)
    return [unit for unit in others if unit in able and unit.id not in held]


def _alongside(t: Table, lead: Sequence[Unit], hex: str) -> Iterator[tuple[list[Unit], Sequence[str], Sequence[float]]]:
    """Each stack that cannot take the same step stays, and may still move by itself."""
    view = history.of(t).known_to(t.side)
    others = t.each(Unit, [unit.id for unit in comrades(view, lead) if unit not in lead]) if lead[0].hex else []
    for start in sorted({unit.hex for unit in others}):
        column = [unit for unit in others if unit.hex == start]
        goal = shifted(start, lead[0].hex, hex, t.grid(start))
        going = Going(view, column)
        if goal and (path := going.way_to(t, goal)):
            yield column, path, going.costs(path)
        else:
            t.say(f"{listed(unit.name for unit in column)}: cannot take that step, and stay.", "11.1", "notice")


def _jump(t: Table, moving: Sequence[Unit], hex: str, by: str, through: Sequence[str]) -> None:
    """A move whose way the app does not know. The player has counted its cost."""
    hex = movement.avoid_hidden_enemy(t, moving, hex, "11.1", partial(_check_destination, t, moving, by))
    means = " by rail" if by == "rail" else ""
    for unit in moving:
        if by != "rail":
            movement.note_march(t, unit, ROAD * (t.distance(unit.hex, hex) or 0))
        t.tell(markers.knowers(t, unit), f"{unit.name} moves to {hex}{means}.", "11.1")
        if by != "rail" and (unit.supply == "out" or weather.bad(t)):
            t.say(f"{unit.name} has half its Movement Allowance.", "8.2" if unit.supply == "out" else "30.14", "notice")
    movement.relocate(t, moving, hex, through=[each for each in through if each != hex])


def _move_form(view: View, chosen: Values) -> Fields:
    turn = view.one(Turn).number
    may_move = modes.timely(view, "move-ground")
    units = movement.own_troops(view).by(lambda unit: (unit.moved_in == turn or not may_move(unit), unit.hex))

    def why_not(unit: Unit) -> str:
        return _why_stuck(view, unit) or ("" if may_move(unit) else "Not in this segment")

    by = choice("by", "By", {"road": "Its own means", "rail": "Rail"}, default="road", refresh=True)
    fields = [pick_many("units", "Units", units, aside=why_not), hex_field(label="To hex"), by]
    if current(by, chosen) == "rail":
        known = view.one(railways.Railway, view.viewer).capacity
        label = "Railroad capacity in your scenario, RE a turn"
        return [*fields, number("capacity", label, default=known, more=known is not None)]
    if land.is_mapped(view):
        fields.append(flag("together", "The rest of the formation takes the same step", more=True))
    if hazards := sorted({*(cloud.hex for cloud in view.all(Cloud)), *obstacles.mined(view, view.viewer)} - {""}):
        label = "Contaminated or mined hexes on the way"
        fields.append(choices("through", label, hazards, optional=True, more=land.is_mapped(view)))
    return fields


@action(
    "move-ground",
    "Move ground units",
    group="Ground",
    rules=["11.1", "11.1.1", "11.1.4", "15.2", "2.6"],
    form=_move_form,
    when=tracks_ground,
    now=_is_timely,
    undo="free-if-alone",
    verb="Move",
    help="Where the map has its rivers and roads, the app finds the way. Otherwise count the MP yourself: stop on "
    "entering an enemy zone of control, and pay 2 more to leave one.",
)
def move_ground(
    t: Table,
    units: Sequence[Id],
    hex: str,
    by: str,
    capacity: int | None = None,
    through: Sequence[str] = (),
    together: bool = False,
) -> None:
    moving = t.each(Unit, units)
    modes.own_up(t, "move-ground", moving)
    movement.require_unmoved(t, moving, afresh=by == "rail")
    _check_destination(t, moving, by, hex)
    columns = [[unit for unit in moving if unit.hex == start] for start in dict.fromkeys(u.hex for u in moving)]
    ways = [(column, *(((), ()) if through else _way(t, column, hex, by))) for column in columns]
    ways += _alongside(t, moving, hex) if together else ()
    jumping = [unit for column, path, _ in ways if not path for unit in column]
    is_blind_jump = jumping and by != "rail" and _needs_a_path(t)
    t.require(not is_blind_jump, "With hidden ground units, move along a path.", "11.1")
    overrides.keep_from_detecting(t, [unit for column, _, _ in ways for unit in column])
    if by == "rail":
        t.change(t.one(railways.Railway, t.side), capacity=capacity)
        railways.carry(t, t.side, command.regiments(moving))
        for unit in moving:
            t.change(unit, railed_in=t.one(Turn).number)
    if jumping:
        _jump(t, jumping, hex, by, through)
    for column, path, costs in ways:
        if path:
            _walk(t, column, path, costs)


# Along a path


def _priced(world: World, marker: Marker, counters: Sequence[Thing], plot: paths.Plot) -> paths.Plot:
    """With what the map makes of it, where the map can tell."""
    units = [each for each in counters if isinstance(each, Unit)]
    if not (units and land.is_mapped(world)):
        return plot
    going = Going(world.known_to(marker.side) if isinstance(world, Table) else world, units)
    costs = going.costs(plot.hexes)
    if going.is_partial or going.missing:
        return plot
    problem = ""
    if inf in costs:
        problem = f"Terrain or a zone of control stops the path before {plot.hexes[costs.index(inf)]}."
    elif going.left is not None and sum(costs) > going.left:
        problem = f"That costs {sum(costs):g} MP, and {going.left:g} are left."
    return replace(plot, cost=sum(costs), left=going.left, problem=problem, may_be_overruled=bool(problem))


ON_FOOT = paths.Mobility("ground", cost=lambda *_: 1, left=lambda *_: None, review=_priced)


def as_marker(units: Sequence[Unit]) -> Marker:
    return Marker(side=units[0].side, name=units[0].name, domain="ground", hex=units[0].hex)


def _march_form(view: View, chosen: Values) -> Fields:
    placed = movement.own_troops(view).having(lambda unit: unit.hex)
    which = pick_many("units", "Units in one hex", placed, refresh=True)
    units = view.each(Unit, current(which, chosen) or ())
    return [which, *paths.fields(view, as_marker(units), chosen, units)] if units else [which]


@action(
    "march",
    "Move ground units along a path",
    group="Ground",
    rules=["11.1"],
    form=_march_form,
    when=lambda view: (view.blind and concealment.is_in_use(view)) or (tracks_ground(view) and land.is_mapped(view)),
    now=lambda view: _needs_a_path(view) and not (missions.is_busy(view) or land.is_mapped(view)),
    verb="Move",
    help="The app finds what they run into. Unless the map has its rivers and roads, you count the MP.",
)
def march(t: Table, units: Sequence[Id], path: str, stop: bool = True) -> None:
    column = t.each(Unit, units)
    t.require(len({unit.hex for unit in column}) == 1, "Units that move together start in one hex.", "11.1")
    movement.require_unmoved(t, column)
    going = Going(t.known_to(t.side), column)
    is_priced = terrain.knows(t, "rivers", "roads")
    if is_priced:
        going.read_chart(t, paths.plot(t, as_marker(column), path, column, t.known_to(t.side)).hexes)
    hexes = paths.checked(t, as_marker(column), path, column).hexes
    movement.require_operational(t, *hexes)
    for unit in column:
        most = most_hexes(t, unit)
        reason = f"That is {count(len(hexes), 'hex', 'hexes')}, and {unit.name} goes at most {most}."
        t.require(most is None or len(hexes) <= most, reason, "11.1")
    overrides.keep_from_detecting(t, column)
    costs = going.costs(hexes) if is_priced else [ROAD] * len(hexes)
    _walk(t, column, hexes, [ROAD if cost == inf else cost for cost in costs], stop)
