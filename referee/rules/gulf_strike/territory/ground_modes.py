"""Frontline and Reserve, and when each may move [Ground Unit Modes]."""

from collections.abc import Callable, Iterable, Sequence

from referee.engine.forms.fields import Fields, Values
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play import timing
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules import chores
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import BATTALIONS, US, USSR
from referee.rules.gulf_strike.counters.selection import alive, hearers, in_play, names
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike.counters.units import where

RULE = "Ground Unit Modes"
HQ_REACH = 5


def of_each(objection: Callable[[World, Unit], str], rule: str) -> Prerequisite:
    """A prerequisite that each of an action's `units` must meet."""

    def first(world: World, side: str, values: Values) -> str:
        return next(filter(None, (objection(world, unit) for unit in alive(world, values.get("units", ())))), "")

    return Prerequisite(first, rule)


def _at_peace(world: World, unit: Unit) -> str:
    """A superpower has the freedom of the Strategic Map before it is activated [Scenarios]."""
    is_far = unit.nation in (US, USSR) and geography.is_strategic(unit.hex)
    awaits_airlift = unit.nation == US and not unit.hex  # The Soviet airlift begins with the war.
    is_free = nations.is_active(world, unit) or is_far or awaits_airlift
    return "" if is_free else f"{unit.nation} is not yet at war."


def _has_moved(world: World, unit: Unit) -> str:
    is_spent = clock.this_turn(world, unit.moved_in) and unit.moved_in != clock.moment(world)
    return f"{unit.name} has moved in this Game-Turn." if is_spent else ""


def out_of_turn(unit: Unit) -> str:
    return f"{unit.name} is in {(unit.mode or 'frontline').title()} mode, and this is not its segment."


def _not_just_ashore(world: World, side: str, values: Values) -> str:
    """A landing frees a unit from its mode to change formation, and not for transport."""
    for unit in alive(world, values.get("units", ())):
        is_fresh = unit.beached_in == clock.turn(world) and unit.entered_in == clock.moment(world)
        if not is_fresh or values.get("for_transport"):
            return out_of_turn(unit)
    return ""


AT_WAR = of_each(_at_peace, "Scenarios")
UNMOVED = of_each(_has_moved, "Ground Unit Movement")
FRONTLINE = of_each(lambda world, unit: out_of_turn(unit) if unit.mode == "reserve" else "", RULE)
RESERVE = of_each(lambda world, unit: "" if unit.mode == "reserve" else out_of_turn(unit), RULE)
JUST_ASHORE = Prerequisite(_not_just_ashore, "Amphibious Landing")


def barred(world: World, unit: Unit, *, for_transport: bool = False) -> str:
    """Why the timetable does not let it spend Movement Points now, if it does not."""
    found = timing.objection(world, unit.side, "move-ground", {"units": [unit.id], "for_transport": for_transport})
    return found.reason if found else ""


def _is_in_reach(world: World, hq: Unit, unit: Unit) -> bool:
    return geography.reaches(world, hq.hex, where(world, unit), HQ_REACH) is not False


def beyond_capacity(world: World, units: Sequence[Unit]) -> list[Unit]:
    """Those that the headquarters cannot hold in Reserve, however they share them. Cargo is the first to go."""
    hqs = [unit for unit in in_play(world, units[0].side) if unit.role == "hq"] if units else []
    room = {hq.id: 3 * (99 if hq.reserve_capacity is None else hq.reserve_capacity) for hq in hqs}
    near = {
        unit.id: [hq.id for hq in hqs if hq.nation == unit.nation and _is_in_reach(world, hq, unit)] for unit in units
    }
    near |= {hq.id: [hq.id] for hq in hqs}  # A headquarters counts against its own capacity.
    held: dict[Id, tuple[Id, ...]] = dict.fromkeys(room, ())

    def hold(unit: Id, tried: set[Id]) -> bool:
        """Find room for one battalion's worth of it, if need be by passing another unit's to a second headquarters."""
        for hq in near[unit]:
            if hq in tried:
                continue
            tried.add(hq)
            if len(held[hq]) < room[hq]:
                held[hq] += (unit,)
                return True
            for n, other in enumerate(held[hq]):
                if hold(other, tried):
                    held[hq] = (*held[hq][:n], unit, *held[hq][n + 1 :])
                    return True
        return False

    extra = []
    for unit in sorted(units, key=lambda unit: (bool(unit.aboard), -BATTALIONS[unit.size])):
        before = dict(held)
        if not all(hold(unit.id, set()) for _ in range(BATTALIONS[unit.size])):
            held.update(before)
            extra.append(unit)
    return extra


def _may_reserve(units: Iterable[Unit]) -> list[Unit]:
    """Troops aboard a transport have a mode too. An airbase's tells when it may be carried [Transport]."""
    return [
        unit for unit in units if unit.is_ground and not unit.is_truck and not (unit.lost or unit.away or unit.is_false)
    ]


def _reserve_form(view: View, chosen: Values) -> Fields:
    units = _may_reserve(view.mine(Unit))
    held = [unit.id for unit in units if unit.mode == "reserve"]
    hqs = in_play(view, view.viewer).having(lambda unit: unit.role == "hq")

    def why_not(unit: Unit) -> str:
        is_near = any(hq.nation == unit.nation and _is_in_reach(view, hq, unit) for hq in hqs)
        return "" if is_near else "No headquarters in reach"

    return [pick_many("units", "In Reserve", units, high=60, aside=why_not, optional=True, default=held)]


@action(
    "assign-reserves",
    "Assign reserves",
    group="Ground",
    rules=[RULE],
    form=_reserve_form,
    when=lambda view: ground_war(view) and any(unit.type == "ground" for unit in _may_reserve(view.mine(Unit))),
    now=always,
    undo="free",
    verb="Assign",
    help="Every other unit is Frontline.",
)
def assign_reserves(t: Table, units: Sequence[Id]) -> None:
    extra = beyond_capacity(t, t.each(Unit, units))
    reason = f"No headquarters of its nation within {HQ_REACH} hexes has Reserve Capacity left for {names(extra)}."
    t.require(not extra, reason, RULE, public=not any(unit.aboard for unit in extra))
    for unit in _may_reserve(t.all(Unit, t.side)):
        t.change(unit, mode="reserve" if unit.id in units else "frontline")
    # Cargo may be a secret, and has no counter on the map to mark.
    marked = [unit for unit in t.each(Unit, units) if not unit.aboard]
    job = f"Reserve markers go on {names(marked)} alone" if marked else "take every Reserve marker off"
    news = f"{t.side_name(t.side)} has in Reserve: {names(marked) or 'nothing'}."
    chores.give(t, hearers(t, _may_reserve(in_play(t, t.side))), f"{t.side_name(t.side)}: {job}.", RULE, news=news)


@step("lapse-reserves", rules=[RULE])
def lapse_reserves(t: Table) -> None:
    """A mode carries over only while a headquarters could confer it."""
    for side in t.sides:
        for unit in beyond_capacity(t, [u for u in _may_reserve(t.all(Unit, side)) if u.mode == "reserve"]):
            t.change(unit, mode="frontline")
            news = f"{unit.name} has no headquarters to hold it, and leaves the Reserve."
            chores.give(
                t,
                hearers(t, [unit]),
                f"{unit.name} has no headquarters to hold it: take its Reserve marker off.",
                RULE,
                news=news,
            )
