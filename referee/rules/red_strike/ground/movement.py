"""Ground units changing hex, by road or by rail [11.1]. The players count movement points on the map."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, choice, choices, current, hex_field, number
from referee.engine.forms.unit_fields import pick_many
from referee.engine.map import placement
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.red_strike import events
from referee.rules.red_strike.air import missions
from referee.rules.red_strike.battlefield import command, hexmarks, modes, railways, weather
from referee.rules.red_strike.battlefield.crt import figure
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import battle_hardened
from referee.rules.red_strike.ground.obstacles import is_obstructed
from referee.rules.red_strike.politics.escalation import Cloud, Ruin
from referee.rules.red_strike.politics.fallout import contaminate
from referee.rules.strike.counters import markers
from referee.rules.strike.detection import overrides, scouting

STACKING = 6
"""RE in a hex [10.1]."""
ROAD_HEXES_PER_MP = 2
CROSSINGS = (
    (("3624", "3625", "3325", "3224"), "The Danish ferry is lost for good: mark it destroyed.", "11.1.5"),
    (("2610", "2611"), "The Ijsselmeer highway is lost for good: mark it destroyed.", "11.1.6"),
    (("3222", "3122", "3121", "3020", "2920"), "The Nord-Ostsee-Kanal is lost for good: mark it destroyed.", "11.3.1"),
)
"""What ends when a WP unit first enters one of these hexes."""


def reach(world: World, unit: Unit) -> int | None:
    """The most hexes that it could go, all by road [11.1]. None if its Movement Allowance has not been entered."""
    if unit.ma is None:
        return None
    points = unit.ma
    if unit.supply == "out":
        points = halved(points)  # [8.2]
    if weather.bad(world):
        points = halved(points)  # [30.14]
    if unit.alighted:
        points = halved(points)  # [16.4.3.4, 17.10]
    return points * ROAD_HEXES_PER_MP


def relocate(t: Table, units: Sequence[Unit], hex: str, *, forced: bool = False, through: Sequence[str] = ()) -> None:
    """Put one side's ground units in a hex, or in one that the app is not told. A `forced` move is not its own."""
    units = [unit for unit in map(t.fresh, units) if not unit.lost]
    if not units:
        return
    ids = [unit.id for unit in units]
    battle_hardened.break_up_stacks(t, units, hex)
    for _ in {cloud.hex for cloud in t.all(Cloud)} & set(through) - {hex}:
        t.then(contaminate, units=ids)
    for unit in units:
        # A forced move uses up no turn's move, but -1 records that the unit has left its set-up hex [15.1.3].
        moved_in = (unit.moved_in or -1) if forced else t.one(Turn).number
        t.change(unit, hex=hex, moved_in=moved_in)
        hexmarks.lift_recon(t, unit)
    if hex:
        for id in ids:
            t.then_as(units[0].side, scouting.unit_arrives, unit=id)
        t.trigger(events.ground_entered, units=ids, hex=hex)


@step("remind-on-entry", rules=["10.1", "11.1.3", "11.1.5", "11.1.6"])
def remind_on_entry(t: Table, units: Sequence[Id], hex: str) -> None:
    side = t.get(Unit, units[0]).side
    if (stacked := command.regiments(command.troops_in(t, hex, side))) > STACKING:
        t.tell(side, f"{hex} holds {figure(stacked)} RE: overstacked, if it comes to a combat.", "10.1", "notice")
    if is_obstructed(t, side, hex):
        t.tell(side, f"{hex} is interdicted: 2 more MP to enter.", "11.1.3", "notice")
    for hexes, text, rule in CROSSINGS:
        if side == "wp" and hex in hexes and not t.settings.practice:
            t.tell(markers.knowers(t, t.get(Unit, units[0])), text, rule, "board")


def own_troops(view: View) -> Selection[Unit]:
    return command.troops(view, view.viewer)


def _needs_a_path(world: World) -> bool:
    """A jump would pass hidden enemies."""
    return world.blind and bool(world.option("hidden_ground"))


def _is_timely(view: View) -> bool:
    if missions.is_busy(view) or _needs_a_path(view):
        return False
    return any(map(modes.timely(view, "move-ground"), own_troops(view)))


def _move_form(view: View, chosen: Values) -> Fields:
    turn = view.one(Turn).number
    may_move = modes.timely(view, "move-ground")
    units = own_troops(view).by(lambda unit: (unit.moved_in == turn or not may_move(unit), unit.hex))
    by = choice("by", "By", {"road": "Its own means", "rail": "Rail"}, default="road", refresh=True)
    fields = [pick_many("units", "Units", units), hex_field(label="To hex"), by]
    if current(by, chosen) == "rail":
        known = view.one(railways.Railway, view.viewer).capacity
        label = "Railroad capacity in your scenario, RE a turn"
        return [*fields, number("capacity", label, default=known, more=known is not None)]
    clouds = sorted({cloud.hex for cloud in view.all(Cloud) if cloud.hex})
    if clouds:
        fields.append(choices("through", "Contaminated hexes on the way", clouds, optional=True))
    return fields


@action(
    "move-ground",
    "Move ground units",
    group="Ground",
    rules=["11.1", "11.1.1", "11.1.4", "15.2", "2.6"],
    form=_move_form,
    when=tracks_ground,
    now=_is_timely,
    verb="Move",
    help="With hexes, the app finds stacks, HQ support and retreats itself. Stop on entering an enemy zone of "
    "control; leaving one costs 2 more MP.",
)
def move_ground(
    t: Table, units: Sequence[Id], hex: str, by: str, capacity: int | None = None, through: Sequence[str] = ()
) -> None:
    moving = t.each(Unit, units)
    turn = t.one(Turn).number
    t.require(by == "rail" or not _needs_a_path(t), "With hidden ground units, move along a path.", "11.1")
    modes.own_up(t, "move-ground", moving)
    public = all(u.is_public(t) for u in moving)
    again = listed(u.name for u in moving if u.moved_in == turn)
    t.require(not again, f"{again} moved in this turn already.", "11.1", public=public)
    for unit in moving:
        placement.check(t, hex, [unit], start=unit.hex, reach=None if by == "rail" else reach(t, unit), rule="11.1")
    if by == "rail":
        closed = is_obstructed(t, t.side, hex) or hex in (*(c.hex for c in t.all(Cloud)), *(r.hex for r in t.all(Ruin)))
        t.require(not closed, f"No train may enter {hex}.", "11.1.1", public=public)
    overrides.keep_from_detecting(t, moving)
    if by == "rail":
        t.change(t.one(railways.Railway, t.side), capacity=capacity)
        railways.carry(t, t.side, command.regiments(moving))
    means = " by rail" if by == "rail" else ""
    for unit in moving:
        t.change(unit, railed_in=turn if by == "rail" else unit.railed_in)
        t.tell(markers.knowers(t, unit), f"{unit.name} moves to {hex}{means}.", "11.1")
        if by != "rail" and (unit.supply == "out" or weather.bad(t)):
            t.say(f"{unit.name} has half its Movement Allowance.", "8.2" if unit.supply == "out" else "30.14", "notice")
    relocate(t, moving, hex, through=through)
