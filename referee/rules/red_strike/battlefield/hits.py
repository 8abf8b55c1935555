"""What hits do to each kind of unit [14]."""

from collections.abc import Mapping, Sequence

from referee.engine.hexes import is_lettered
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.red_strike.battlefield.air_bases import CARRIER_PENALTY, based_at, lose_sorties, parked_at
from referee.rules.red_strike.counters.air_counters import INSTALLATIONS
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike import events as strike_events
from referee.rules.strike.counters import hit_capacity, markers
from referee.rules.strike.counters.allotment import spread
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker


def witnesses(world: World, unit: Unit) -> tuple[str, ...]:
    """Who sees the dice and the hits of an attack on this unit."""
    if unit.damage_hidden(world) or unit.is_hidden(world):
        return (unit.side,)
    return world.everyone if unit.is_public(world) else combatants(world)


def hits_left(unit: Unit, *, flips: bool = False) -> int:
    """The hits it can still take, the last of which eliminates it. In ground combat the first flips it [14.1.1]."""
    if flips and unit.is_assault and not unit.flipped:
        return 1 + max(0, hits_left(unit.changed({"flipped": True})))
    return hit_capacity.remaining(unit)


def _rule(unit: Unit) -> str:
    if unit.type == "ground":
        return "14.1"
    if unit.is_air:
        return "14.2"
    if unit.is_naval:
        return "14.3"
    return "14.4"


def take_hits(t: Table, unit: Unit, hits: int, *, flips: bool = False) -> None:
    """Apply hits to one unit, tell those who can see it, and say what to do with its counter."""
    unit = t.fresh(unit)
    if not hits or unit.lost:
        return
    if unit.role != "transport":
        unit = hit_capacity.ask_if_unknown(t, unit)
    flipping = flips and unit.is_assault and not unit.flipped
    marked = hits - 1 if flipping else hits  # [14.1.1]
    unit = t.change(unit, hits=unit.hits + marked, flipped=unit.flipped or flipping, ace=False)
    if unit.type in INSTALLATIONS and not unit.damage_hidden(t):
        unit = t.change(unit, assessed=unit.hits)
    t.trigger(strike_events.hit, unit=unit.id, hits=hits)
    is_secret = unit.damage_hidden(t)
    taken = f"{unit.name} takes {count(hits, 'hit')}"
    with t.among(witnesses(t, unit)):
        if hits_left(unit) <= 0:
            t.say(f"{taken} and is eliminated.", _rule(unit), "result")
            if is_secret:
                chores.give(t, t.audience, f"Leave {unit.name} on the map until it is reconnoitred.")
            else:
                chores.give(t, t.audience, f"Remove {unit.name}.")
            markers.eliminate(t, unit)
            return
        if is_secret:
            taken += " in secret"
        if aborts(t, unit):
            t.change(unit, aborted=True)
            taken += " and aborts"
        t.say(f"{taken}.", _rule(unit), "result")
        if not is_secret:
            _say_what_to_mark(t, unit, flipping)


def aborts(world: World, unit: Unit) -> bool:
    """An aircraft that is hit in flight turns back, unless it is an operational CAP or a transport [14.2]."""
    marker = world.find(Marker, unit.marker)
    if not unit.is_air or not marker or unit.aborted:
        return False
    return (marker.mission != "cap" or is_lettered(marker.hex)) and unit.role != "transport"


def _say_what_to_mark(t: Table, unit: Unit, flipping: bool) -> None:
    hits = count(unit.hits, "hit")
    if flipping and unit.hits:
        chores.give(t, t.audience, f"Flip {unit.name} to its reduced side and mark {hits} on it.")
    elif flipping:
        chores.give(t, t.audience, f"Flip {unit.name} to its reduced side.")
    elif unit.hits:
        chores.give(t, t.audience, f"Mark {hits} on {unit.name}.")


def tiers(units: Sequence[Unit]) -> list[list[Unit]]:
    """Assault units take all the hits they can before any other [14.1.1], and a jamming escort goes last [30.17]."""

    def rank(unit: Unit) -> int:
        if unit.is_assault:
            return 0
        return 2 if unit.task == "jammer" else 1

    return [[unit for unit in units if rank(unit) == n and not unit.lost] for n in range(3)]


def hits_left_under_strike(unit: Unit) -> int:
    """An air or missile strike cannot destroy an HQ [15.1.3]."""
    if unit.role == "hq":
        return hits_left(unit) - 1
    return hits_left(unit)


@step("share-hits", rules=["14"])
def share_hits(
    t: Table, units: Sequence[Id], hits: int, flips: bool = False, strike: bool = False, asks: bool = True
) -> None:
    """Spread hits evenly at the owner's choice."""

    def space(unit: Unit) -> int:
        return hits_left_under_strike(unit) if strike else hits_left(unit, flips=flips)

    stack = t.each(Unit, units)
    for id, taken in spread(t, tiers(stack), hits, space, _rule(stack[0]), asks=asks).items():
        take_hits(t, t.get(Unit, id), taken, flips=flips)


@step("apply-hits", rules=["14"])
def apply_hits(t: Table, hits: Mapping[Id, int]) -> None:
    for id, taken in hits.items():
        take_hits(t, t.get(Unit, id), taken)


def hit_on_the_ground(t: Table, base: Unit, hits: int) -> None:
    """Hits on the aircraft at a base are shared out in private, or the pause would tell that some are there."""
    if parked := [each.id for each in parked_at(t, base)]:
        t.privately(base.side, share_among_parked, units=parked, hits=hits)


@step("share-among-parked-aircraft", rules=["14.4.2"])
def share_among_parked(t: Table, units: Sequence[Id], hits: int) -> None:
    """Each one that is hit loses a sortie."""
    parked = [unit for unit in t.remaining(Unit, units) if not unit.lost]
    for id, taken in spread(t, [parked], hits, hits_left, "14.4.2").items():
        take_hits(t, lose_sorties(t, t.get(Unit, id)), taken)


@step("hit-parked-aircraft", rules=["14.4.2", "17.1.1"])
def hit_parked_aircraft(t: Table, unit: Id, hits: int) -> None:
    """Each hit on a base is also one on an aircraft there. A FOB's host passes none on [16.1.3]."""
    base = t.get(Unit, unit)
    if not base.is_base or base.lost:
        return
    hit_on_the_ground(t, base, hits)
    penalty_before = min(CARRIER_PENALTY, base.hits - hits)
    fewer = min(CARRIER_PENALTY, base.hits) - penalty_before
    if base.is_naval and fewer:
        for aircraft in based_at(t, base):
            lose_sorties(t, aircraft, fewer)
        t.tell(base.side, f"Every aircraft of {base.name} loses {count(fewer, 'sortie')}.", "17.1.1.1")


@step("lose-parked-aircraft", rules=["16.1", "16.1.1", "16.1.3", "16.4.3.1", "17.1.1"])
def lose_parked_aircraft(t: Table, unit: Id) -> None:
    base = t.get(Unit, unit)
    for aircraft in based_at(t, base):
        # CAS is over before the ground combat, even if its player has yet to land it [9.1.2].
        flight = t.find(Marker, aircraft.marker)
        if not flight or (base.type == "ground" and flight.mission == "cas"):
            t.tell(aircraft.side, f"{aircraft.name} is lost with {base.name}.", "14.4.2", "result")
            markers.eliminate(t, aircraft)
    for hawkeye in t.referring(Unit, base, "mother"):
        if not hawkeye.lost:
            t.announce(f"{hawkeye.name} is lost with its carrier.", "16.4.3.1", "result")
            markers.eliminate(t, hawkeye)
