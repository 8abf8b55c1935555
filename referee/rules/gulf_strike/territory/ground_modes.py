"""Frontline and Reserve, and when each may move [Ground Unit Modes]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, during, in_phase, is_active
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.selection import hearers, in_play, names, own
from referee.rules.gulf_strike.counters.units import Unit

RULE = "Ground Unit Modes"
HQ_REACH = 5


def only_into_combat(world: World, unit: Unit) -> bool:
    """Whether in this stage it may move only to join a declared combat."""
    return clock.is_kept(world) and unit.side != clock.attacker(world)


def barred(world: World, unit: Unit) -> str:
    """Why it may not spend Movement Points now, if it may not."""
    if not nations.is_active(world, unit):
        return f"{unit.nation} is not yet at war."
    if not clock.is_kept(world):
        return ""
    if not (in_phase(world, "movement") and is_active(world, unit.side)):
        return "Ground units move in their own side's Movement Segments."
    if clock.this_turn(world, unit.moved_in) and unit.moved_in != clock.moment(world):
        return f"{unit.name} has moved in this Game-Turn."
    has_initiative = unit.side == world.one(Turn).initiative
    if unit.mode == "reserve" and has_initiative:
        stages = [2, 3]
    elif unit.mode == "reserve":
        stages = [1, 2, 3]
    elif has_initiative:
        stages = [1]
    else:
        stages = [3]
    return "" if clock.stage(world) in stages else f"{unit.name} is in {unit.mode.title()} mode, and cannot move now."


def beyond_capacity(world: World, units: Sequence[Unit]) -> list[Unit]:
    """Those that no headquarters is left to hold in Reserve. Units near the fewest are placed first."""
    hqs = [unit for unit in in_play(world, units[0].side) if unit.role == "hq"] if units else []
    room = {hq.id: 3 * (99 if hq.reserve_capacity is None else hq.reserve_capacity) for hq in hqs}
    near = {
        unit.id: [
            hq.id for hq in hqs if hq.nation == unit.nation and (world.distance(hq.hex, unit.hex) or 0) <= HQ_REACH
        ]
        for unit in units
    }
    extra = []
    for unit in sorted(units, key=lambda unit: (len(near[unit.id]), -unit.bulk)):
        holder = max(near[unit.id], key=room.__getitem__, default=None)
        if holder and room[holder] >= unit.bulk:
            room[holder] -= unit.bulk
        else:
            extra.append(unit)
    return extra


def _may_reserve(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.type == "ground" and not unit.is_truck]


def _reserve_form(view: View, chosen: Values) -> Fields:
    units = _may_reserve(own(view))
    held = [unit.id for unit in units if unit.mode == "reserve"]
    return [pick_many("units", "In Reserve", units, high=60, optional=True, default=held)]


@action(
    "assign-reserves",
    "Assign reserves",
    group="Ground",
    rules=[RULE],
    form=_reserve_form,
    when=lambda view: ground_war(view) and bool(_may_reserve(own(view))),
    now=during("assignment"),
    undo="free",
    verb="Assign",
    help="Every other unit is Frontline.",
)
def assign_reserves(t: Table, units: Sequence[Id]) -> None:
    t.require(in_phase(t, "assignment"), "Modes are assigned in the Unit Assignment Stage.", RULE, public=True)
    extra = beyond_capacity(t, t.each(Unit, units))
    reason = f"No headquarters of its nation within {HQ_REACH} hexes has Reserve Capacity left for {names(extra)}."
    t.require(not extra, reason, RULE, public=True)
    for unit in _may_reserve(in_play(t, t.side)):
        t.change(unit, mode="reserve" if unit.id in units else "frontline")
    job = f"Reserve markers go on {names(t.each(Unit, units))} alone" if units else "take every Reserve marker off"
    t.tell(hearers(t, _may_reserve(in_play(t, t.side))), f"{t.side_name(t.side)}: {job}.", RULE, "board")


@step("lapse-reserves", rules=[RULE])
def lapse_reserves(t: Table) -> None:
    """A mode carries over only while a headquarters could confer it."""
    for side in t.sides:
        for unit in beyond_capacity(t, [unit for unit in in_play(t, side) if unit.mode == "reserve"]):
            t.change(unit, mode="frontline")
            t.tell(
                hearers(t, [unit]),
                f"{unit.name} has no headquarters to hold it: take its Reserve marker off.",
                RULE,
                "board",
            )
