"""What hits do to each kind of unit [14]."""

from collections.abc import Mapping, Sequence

from referee.engine.declare import step
from referee.engine.fields import number
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.red_strike.air_bases import based_at
from referee.rules.red_strike.units import Unit
from referee.rules.strike import markers
from referee.rules.strike.allotment import spread
from referee.rules.strike.units import Marker

UNBOUNDED = 99


def room(unit: Unit, *, flips: bool = False) -> int:
    """The hits it can still take, the last of which eliminates it. In ground combat the first flips it [14.1.1]."""
    if flips and unit.is_assault and not unit.flipped:
        return 1 + max(0, room(unit.changed({"flipped": True})))
    return UNBOUNDED if unit.limit is None else unit.limit - unit.hits


def _rule(unit: Unit) -> str:
    return "14.1" if unit.type == "ground" else "14.2" if unit.is_air else "14.3" if unit.is_naval else "14.4"


def wound(t: Table, unit: Unit, hits: int, *, flips: bool = False) -> None:
    """Apply hits to one unit, tell those who can see it, and say what to do with its counter."""
    unit = t.fresh(unit)
    if not hits or unit.lost:
        return
    if unit.limit is None and (unit.is_air or unit.is_naval):
        answer = t.ask(unit.side, f"What is the Hit Capacity of {unit.name}?", number("capacity", "Hit Capacity", 1))
        unit = t.change(unit, **answer)
    flipping = flips and unit.is_assault and not unit.flipped
    unit = t.change(unit, hits=unit.hits + hits - flipping, flipped=unit.flipped or flipping)
    t.trigger("hit", unit=unit.id, hits=hits)
    with t.among(t.everyone if unit.is_detected else (unit.side,)):
        if room(unit) <= 0:
            t.say(f"{unit.name} takes {count(hits, 'hit')} and is eliminated.", _rule(unit), "result")
            t.say(f"Remove {unit.name}.", style="board")
            markers.eliminate(t, unit)
            return
        marker = t.find(Marker, unit.marker)
        aborts = bool(unit.is_air and marker and marker.mission != "cap" and not unit.aborted)
        t.change(unit, aborted=unit.aborted or aborts)
        t.say(f"{unit.name} takes {count(hits, 'hit')}{' and aborts' if aborts else ''}.", _rule(unit), "result")
        jobs = [f"flip {unit.name}"] * flipping + [f"mark {count(unit.hits, 'hit')} on {unit.name}"] * bool(unit.hits)
        job = " and ".join(jobs)
        t.say(f"{job[0].upper()}{job[1:]}.", style="board")


def tiers(units: Sequence[Unit]) -> list[list[Unit]]:
    """Assault units take all the hits they can before any other unit takes one [14.1.1]."""
    return [[unit for unit in units if unit.is_assault == first and not unit.lost] for first in (True, False)]


@step("share-hits", rules=["14"])
def share_hits(t: Table, units: Sequence[Id], hits: int, flips: bool = False, strike: bool = False) -> None:
    """Spread hits evenly at the owner's choice. A `strike` cannot destroy an HQ [15.1.3]."""

    def space(unit: Unit) -> int:
        return room(unit, flips=flips) - (strike and unit.role == "hq")

    stack = t.each(Unit, units)
    for id, taken in spread(t, tiers(stack), hits, space, _rule(stack[0])).items():
        wound(t, t.get(Unit, id), taken, flips=flips)


@step("apply-hits", rules=["14"])
def apply_hits(t: Table, hits: Mapping[Id, int]) -> None:
    for id, taken in hits.items():
        wound(t, t.get(Unit, id), taken)


@step("hit-parked-aircraft", rules=["14.4.2"], on="hit")
def hit_parked_aircraft(t: Table, unit: Id, hits: int) -> None:
    """Each hit on a base is also one on an aircraft there, which loses a sortie. Only the owner learns which."""
    base = t.get(Unit, unit)
    parked = [each for each in based_at(t, base) if base.is_base and not base.lost and not each.marker]
    for id, taken in spread(t, [parked], hits, room, "14.4.2").items():
        aircraft = t.get(Unit, id)
        wound(t, t.change(aircraft, sorties=max(0, aircraft.sorties - 1)), taken)


@step("lose-parked-aircraft", rules=["16.1.1", "17.1.1"], on="eliminated")
def lose_parked_aircraft(t: Table, unit: Id) -> None:
    for aircraft in based_at(t, t.get(Unit, unit)):
        if not aircraft.marker:
            t.tell(aircraft.side, f"{aircraft.name} is lost with its base.", "14.4.2", "result")
            markers.eliminate(t, aircraft)
