"""Frontline and Reserve modes, chosen in secret and shown together [7.1.1, 15.1.3, 15.2]."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from referee.engine.forms.fields import Fields, Values
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View, World
from referee.engine.things import Id, Thing
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike.counters import markers

MOST_UNITS = 20
Room = tuple[tuple[int, ...], int]
"""The units that an HQ could still take, by their places in a queue, and its capacity left in half REs."""


@dataclass(frozen=True, kw_only=True)
class ReservePlan(Thing):
    """A side's choice, which only it knows until the phase ends."""

    kind = "reserve-plan"

    units: tuple[Id, ...] = ()


def _sponsors(world: World, hqs: Sequence[Unit], unit: Unit) -> list[Unit] | None:
    """The HQs that may hold it in Reserve; None if none of its chain has been entered."""
    chain = command.own_chain(hqs, unit)
    # Modes are assigned before the weather is known [7.1, 7.2].
    near = [hq for hq in chain if command.reaches(world, hq, unit, before_weather=True) is not False]
    return near if command.chain(hqs, unit) else None


def _capacity(hq: Unit) -> int:
    return command.RANKS[hq.side].get(hq.size, (0, 6))[1]


def _still_open(rooms: Iterable[Room], sizes: Sequence[int], start: int) -> tuple[Room, ...]:
    """Only what matters to the units from `start` on, so that ways which come to the same thing are tried once."""
    left = ((tuple(n for n in places if n >= start and sizes[n] <= room), room) for places, room in rooms)
    return tuple(sorted((places, min(room, sum(sizes[n] for n in places))) for places, room in left if places))


def _fit_in_turn(units: Sequence[Unit], sponsors: Mapping[Id, Sequence[Unit]]) -> bool:
    """Whether each finds room with its lowest HQ that has any, which spares most plans the search."""
    held: Counter[Id] = Counter()
    for unit in units:
        size = int(2 * unit.regiments)
        taker = next((hq for hq in sponsors[unit.id] if held[hq.id] + size <= 2 * _capacity(hq)), None)
        if not taker:
            return False
        held[taker.id] += size
    return True


def _can_hold(units: Sequence[Unit], sponsors: Mapping[Id, Sequence[Unit]]) -> bool:
    """Whether there is any way to share them among their HQs."""
    # Formation by formation, so that few HQs are part full at a time.
    queue = sorted(units, key=lambda unit: [hq.id for hq in reversed(sponsors[unit.id])])
    sizes = [int(2 * unit.regiments) for unit in queue]
    hqs: dict[Id, Room] = {}
    for n, unit in enumerate(queue):
        for hq in sponsors[unit.id]:
            hqs[hq.id] = ((*hqs.get(hq.id, ((), 0))[0], n), 2 * _capacity(hq))
    ways = [(0, _still_open(hqs.values(), sizes, 0))]
    tried = set()
    while ways:
        n, rooms = way = ways.pop()
        if n == len(queue):
            return True
        if way in tried or sum(room for _, room in rooms) < sum(sizes[n:]):
            continue
        tried.add(way)
        for taker, (places, room) in enumerate(rooms):
            if n in places:
                after = (*rooms[:taker], (places, room - sizes[n]), *rooms[taker + 1 :])
                ways.append((n + 1, _still_open(after, sizes, n + 1)))
    return False


def uncovered(world: World, side: str, units: Sequence[Unit]) -> list[Unit]:
    """Those for which no HQ in range has Reserve capacity left."""
    hqs = command.hierarchy(world, side)
    sponsors = {unit.id: found for unit in units if (found := _sponsors(world, hqs, unit)) is not None}
    known = [unit for unit in units if unit.id in sponsors]
    known.sort(key=lambda unit: (-unit.regiments, len(sponsors[unit.id])))
    if _fit_in_turn(known, sponsors):
        return []
    held: list[Unit] = []
    left_out = []
    for unit in known:
        if _fit_in_turn([*held, unit], sponsors) or _can_hold([*held, unit], sponsors):
            held.append(unit)
        else:
            left_out.append(unit)
    return left_out


def _planned(world: World, side: str) -> list[Unit]:
    plan = world.one(ReservePlan, side)
    troops = command.troops(world, side)
    return [unit for unit in troops if (unit.id in plan.units if plan.id else unit.mode == "reserve")]


def _form(view: View, chosen: Values) -> Fields:
    default = [unit.id for unit in _planned(view, view.viewer)] or None
    troops = command.troops(view, view.viewer)
    return [pick_many("units", "In Reserve", troops, optional=True, default=default, help="The rest are Frontline.")]


@action(
    "assign-reserves",
    "Put units in Reserve",
    group="Ground",
    rules=["7.1.1", "15.1.3", "15.2"],
    form=_form,
    when=lambda view: tracks_ground(view) and bool(command.troops(view, view.viewer)),
    now=always,
    undo="free",
    verb="Assign",
    help="Secret until both sides are done with the phase.",
)
def assign_reserves(t: Table, units: Sequence[Id]) -> None:
    chosen = t.each(Unit, units)
    t.require(len(chosen) <= MOST_UNITS, f"At most {MOST_UNITS} units may be in Reserve.", "15.2.2")
    names = listed(unit.name for unit in uncovered(t, t.side, chosen))
    t.require(not names, f"No HQ in range has the Reserve capacity for {names}.", "15.1.3")
    t.change(t.one(ReservePlan, t.side), units=units)
    t.say(f"For Reserve: {listed(unit.name for unit in chosen) or 'no unit'}.", "15.2")
    if not (t.option("track_sequence") and in_phase(t, "assignment")):
        _reveal(t, t.side)


def _reveal(t: Table, side: str) -> None:
    reserve = _planned(t, side)
    ids = {unit.id for unit in reserve}
    for unit in command.troops(t, side):
        if unit.mode != (mode := "reserve" if unit.id in ids else "frontline"):
            t.change(unit, mode=mode)
    for viewer in t.everyone:
        if names := listed(unit.name for unit in reserve if viewer in markers.knowers(t, unit)):
            t.tell(viewer, f"{t.side_name(side)} has in Reserve: {names}.", "15.2.2", "board")
    for plan in t.all(ReservePlan, side):
        t.remove(plan)


@step("reveal-reserves", rules=["15.2"])
def reveal_reserves(t: Table) -> None:
    for side in t.sides if tracks_ground(t) else ():
        _reveal(t, side)


@step("review-reserves", rules=["15.2.2"])
def review_reserves(t: Table) -> None:
    """Modes carry over, but only for units that an HQ can still hold."""
    for side in t.sides if tracks_ground(t) else ():
        _drop_uncovered(t, side)


def review_without_hq(t: Table, side: str) -> None:
    """A card's attack and an exchange of HQs come before modes are assigned [6, 7.1], but share their phase here."""
    if t.option("track_sequence") and in_phase(t, "assignment"):
        _drop_uncovered(t, side)


def _drop_uncovered(t: Table, side: str) -> None:
    reserve = _planned(t, side)
    if dropped := uncovered(t, side, reserve):
        t.change(t.one(ReservePlan, side), units=[unit.id for unit in reserve if unit not in dropped])
        names = listed(unit.name for unit in dropped)
        t.tell(side, f"No HQ can keep {names} in Reserve, so Frontline this turn.", "15.2.2", "notice")
