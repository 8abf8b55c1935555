"""What Hits do to each kind of unit [Hits]."""

from collections.abc import Mapping, Sequence

from referee.engine.forms.fields import number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import NONE, Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.gulf_strike.counters import airfields, stranding
from referee.rules.gulf_strike.counters.initiative import count_hits
from referee.rules.gulf_strike.counters.selection import alive, based_at, cargo_of, ground_in, in_play
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike import events as strike_events
from referee.rules.strike.counters import hit_capacity, markers
from referee.rules.strike.counters.allotment import spread
from referee.rules.strike.counters.units import where

RULE = "Hits"


def hits_left(unit: Unit) -> int:
    """The Hits it can still take, the last of which eliminates it."""
    return max(1, hit_capacity.remaining(unit))


def _audience(t: Table, unit: Unit) -> tuple[str, ...]:
    """In a blind game a side sees the damage to a contact that it holds."""
    return t.sides if t.blind and unit.detected else markers.knowers(t, unit)


def take_hits(t: Table, unit: Unit, hits: int, *, passed_on: bool = True) -> None:
    """Unless they are `passed_on`, what it carries is left to the caller."""
    unit = t.fresh(unit)
    if not hits or unit.lost:
        return
    if unit.role == "airfield":
        total = f"{count(airfields.crater(t, unit, hits), 'Hit')} in all"
        chores.give(t, t.everyone, f"Mark {unit.name} with {total}.", RULE, news=f"{unit.name} has {total}.")
        return
    unit = hit_capacity.ask_if_unknown(t, unit)
    is_fatal = hits >= hits_left(unit)
    hits = min(hits, hits_left(unit))
    count_hits(t, unit, hits)
    flips = unit.is_assault and not unit.flipped and unit.hits + hits >= (unit.steps[0] or hit_capacity.UNBOUNDED)
    aborts = unit.is_air and bool(unit.marker) and not unit.aborted
    unit = t.change(unit, hits=unit.hits + hits, flipped=unit.flipped or flips, aborted=unit.aborted or aborts)
    if passed_on:
        t.trigger(strike_events.hit, unit=unit.id, hits=hits)
    with t.among(_audience(t, unit)):
        taken = f"{unit.name} takes {count(hits, 'Hit')}"
        if is_fatal:
            t.say(f"{taken} and is eliminated.", RULE, "result")
            chores.give(t, t.audience, f"Remove {unit.name}.")
        else:
            t.say(f"{taken} and aborts." if aborts else f"{taken}.", RULE, "result")
            job = f"Invert {unit.name}, and mark it with" if flips else f"Mark {unit.name} with"
            in_all = " in all" if unit.hits > hits else ""
            chores.give(t, t.audience, f"{job} {count(unit.hits, 'Hit')}{in_all}.")
    if is_fatal:
        markers.eliminate(t, unit)


def share(t: Table, units: Sequence[Unit], hits: int, rule: str, *, sparing: bool = False, evenly: bool = False) -> int:
    """Hits on a ground stack, and how many are left over.

    Assault units take all they can first. Bombardment is `sparing`: it never gives one of them its last.
    The owner is asked how to split them, unless they go `evenly`.
    """

    def space(unit: Unit) -> int:
        if sparing and unit.is_assault:
            return hits_left(unit) - 1
        return hits_left(unit)

    tiers = [[unit for unit in units if unit.is_assault == first] for first in (True, False)]
    left = hits
    for tier in tiers:
        able = [unit for unit in tier if space(unit)]
        due = min(left, sum(map(space, able)))
        rooms = [space(unit) for unit in able]
        split = _even_split(rooms, due) if evenly else apportion(t, able, rooms, due, rule)
        for unit, taken in zip(able, split, strict=True):
            take_hits(t, unit, taken)
        left -= due
    return left


def _even_split(rooms: Sequence[int], hits: int) -> list[int]:
    """Each Hit goes to the unit that can still take the most."""
    even = [0] * len(rooms)
    for _ in range(hits):
        even[max(range(len(rooms)), key=lambda n: rooms[n] - even[n])] += 1
    return even


def apportion(t: Table, units: Sequence[Unit], rooms: Sequence[int], hits: int, rule: str, side: str = "") -> list[int]:
    """Hits for each unit, split as its owner or `side` likes. The even split is offered."""
    if len(units) < 2 or hits in (0, sum(rooms)):
        return [min(hits, each) for each in rooms]
    even = _even_split(rooms, hits)
    fields = [number(f"unit{n}", unit.name, 0, min(hits, rooms[n]), default=even[n]) for n, unit in enumerate(units)]
    help = "Each Hit on an airbase or a carrier is also one on an air unit there." if rule == "Airbases" else ""
    while True:
        split = list(
            t.ask(side or units[0].side, f"Share out {count(hits, 'Hit')}", *fields, rule=rule, help=help).values()
        )
        if sum(split) == hits:
            return split
        help = f"Those came to {sum(split)}, not {hits}."


@step("share-air-hits", rules=[RULE])
def share_air_hits(t: Table, units: Sequence[Id], hits: int, first: Sequence[Id] = ()) -> None:
    """No air unit takes another Hit until each has as many. `first` are behind, or else those yet to abort."""
    behind = [unit.id for unit in alive(t, units) if (unit.id in first if first else not unit.aborted)]
    owed = min(hits, len(behind)) if len(behind) < len(alive(t, units)) else 0
    for takers, due in ((behind, owed), (units, hits - owed)):
        for id, taken in spread(t, [alive(t, takers)], due, hits_left, RULE).items():
            take_hits(t, t.get(Unit, id), taken)


@step("apply-hits", rules=[RULE])
def apply_hits(t: Table, hits: Mapping[Id, int]) -> None:
    for id, taken in hits.items():
        take_hits(t, t.get(Unit, id), taken)


@step("pass-hits-on", rules=[RULE, "Airbases", "Transport"])
def pass_hits_on(t: Table, unit: Id, hits: int) -> None:
    """A Hit on a transport is also one on its cargo, and a Hit on a base one on its airfield and on one air unit."""
    struck = t.get(Unit, unit)
    for cargo in cargo_of(t, struck):
        take_hits(t, cargo, hits)
    if struck.is_base and not (struck.lost and struck.is_naval):
        pass_on_from_base(t, struck, hits, based_at(t, struck))


def pass_on_from_base(t: Table, base: Unit, hits: int, aircraft: Sequence[Unit]) -> None:
    """To its airfield, and to those of these air units that are on the ground."""
    if base.type == "base":
        airfields.crater(t, base, hits)
    if parked := [each.id for each in aircraft if not (each.marker or each.circling)]:
        # If the attack waited for this, the attacker could tell that aircraft are there.
        t.privately(base.side, share_among_parked, units=parked, hits=hits)


@step("share-among-parked", rules=[RULE, "Airbases"])
def share_among_parked(t: Table, units: Sequence[Id], hits: int) -> None:
    parked = alive(t, units)
    rooms = [hits_left(each) for each in parked]
    for each, taken in zip(parked, apportion(t, parked, rooms, min(hits, sum(rooms)), "Airbases"), strict=True):
        take_hits(t, each, taken)


def _riders(t: Table, carrier: Unit) -> list[Unit]:
    """An E-2 that was put in the carrier's hex is its own too, unless another carrier is there [EWDA Mission]."""
    sentries = list(in_play(t, carrier.side).having(lambda unit: unit.type == "ewda"))
    decks = in_play(t, carrier.side).having(lambda unit: unit.is_us_carrier)
    hex = where(t, carrier)
    is_last = carrier.is_us_carrier and hex and not any(where(t, ship) == hex for ship in decks)
    return [u for u in sentries if u.base == carrier.id or (is_last and u.is_a("E-2") and u.hex == hex)]


def _rebase(t: Table, aircraft: Sequence[Unit], base: Id, hex: str) -> None:
    for unit in aircraft:
        if base:
            t.change(unit, base=base, hex=hex)
        else:
            stranding.strand(t, unit, hex)


@step("lose-dependants", rules=["Airbases", "Aircraft Carriers", "Transport"])
def lose_dependants(t: Table, unit: Id) -> None:
    gone = t.get(Unit, unit)
    riders = _riders(t, gone)
    parked = [each for each in based_at(t, gone) if not each.marker]
    lost_with_it = [*cargo_of(t, gone), *riders]
    if gone.is_naval:
        lost_with_it += parked  # [Aircraft Carriers]
    for each in lost_with_it:
        t.tell(markers.knowers(t, each), f"{each.name} is lost with {gone.name}.", RULE, "result")
        markers.eliminate(t, each)
    if gone.type == "base":
        others = [each for each in ground_in(t, gone.hex, gone.side) if each.type == "base"]
        home = NONE
        if others:
            field = pick("base", "Airbase", others)
            home = field.default or t.ask(gone.side, "Which airbase takes in the aircraft?", field)["base"]
        _rebase(t, parked, home, gone.hex)
        fate = "move to the other airbase" if others else "stay in the hex as ground targets, and cannot fly"
        if parked:
            t.tell(gone.side, f"The aircraft of {gone.name} {fate}.", "Airbases", "board")
    if gone.type == "depot" and parked:  # [Mobile Supply Points]
        depots = in_play(t, gone.side).having(lambda unit: unit.type == "depot")
        spare = next((each.id for each in depots if (each.hex, each.nation) == (gone.hex, gone.nation)), NONE)
        _rebase(t, parked, spare, gone.hex)
