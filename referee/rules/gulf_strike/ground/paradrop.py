"""Dropping airborne units [Paradrop Procedure]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import choice, flag
from referee.engine.play.declare import procedure
from referee.engine.play.table import Table
from referee.engine.words import titled
from referee.rules import chores
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.hits import take_hits
from referee.rules.gulf_strike.counters.selection import ground_in, sighted
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import cargo
from referee.rules.gulf_strike.ground.cargo import OPEN_GROUND, RULE
from referee.rules.strike.counters import markers
from referee.rules.strike.track import modified


def _jump(t: Table, terrain: str, fired_on: bool, who: str = "the unit", subject: str = "") -> str:
    changes = []
    if fired_on:
        changes.append((3, "fired on"))
    if terrain.startswith("rough"):
        changes.append((2, terrain))
    elif terrain in OPEN_GROUND:
        changes.append((-1, terrain))
    prompt = f"{who}, needs {5 - sum(by for by, _ in changes)} or less to land unhurt"
    total, working = modified(t.roll(D10, "paradrop", subject=subject, prompt=prompt), changes)
    if total <= 5:
        outcome = "safe"
    elif total <= 9:
        outcome = "hit"
    else:
        outcome = "lost"
    t.say(f"Paradrop {working}: {titled(outcome)}.", "Paradrop Procedure", "result")
    return outcome


@procedure(
    "paradrop",
    "Paradrop",
    ["Paradrop Procedure"],
    choice("terrain", "Terrain", OPEN_GROUND, default="clear"),
    flag("fired_on", "Air defense fired from the drop hex"),
)
def paradrop(t: Table, terrain: str, fired_on: bool) -> dict[str, Any]:
    return {"outcome": _jump(t, terrain, fired_on)}


def check(t: Table, aircraft: Unit, loads: Sequence[Unit], hex: str, terrain: str) -> None:
    t.require(terrain in OPEN_GROUND, "A paradrop needs clear, desert or rough terrain.", "Paradrop Procedure")
    t.require(not aircraft.aborted, "An aborted transport cannot drop.", "Abort")
    t.require(all(unit.role == "airborne" for unit in loads), "Only airborne units jump.", "Paradrop Procedure")
    t.require(
        not any(u.is_assault for u in sighted(t, ground_in(t, hex, t.enemy(t.side)))),
        "Enemy troops hold that hex.",
        RULE,
    )


def _was_fired_on_from(t: Table, flight: Marker, hex: str) -> bool:
    """Its owner says, if the app lacks the drop hex or that of a gun."""
    sites = flight.flak_in.split()
    if hex in sites or not sites or (hex and "?" not in sites):
        return hex in sites
    there = flag("there", "From the drop hex, and not only from others", default=True)
    return bool(t.ask(t.side, f"From where was {flight.name} fired on?", there, rule="Paradrop Procedure")["there"])


def drop(t: Table, aircraft: Unit, loads: Sequence[Unit], hex: str, terrain: str) -> None:
    flight = t.find(Marker, aircraft.marker)
    is_fired_on = bool(flight and _was_fired_on_from(t, flight, hex))
    is_cut = geography.site(t, hex).interdicted
    for each in loads:
        with t.among(t.everyone):
            outcome = _jump(t, terrain, is_fired_on, f"{each.name} into {hex or terrain}", each.id)
        each = cargo.disembark(t, each, hex, holds=outcome != "lost")
        if outcome == "hit":
            take_hits(t, each, 1)
        elif outcome == "lost":
            # The table gives it no Hits, so none count towards the Initiative.
            chores.give(
                t,
                markers.knowers(t, each),
                f"{each.name} is eliminated: remove it.",
                "Paradrop Procedure",
                news=f"{each.name} is eliminated.",
            )
            markers.eliminate(t, each)
        if is_cut:
            t.change(each, halted_in=clock.turn(t), spent=0, moved_in=clock.moment(t))  # [Interdiction]
    cargo.conclude(t, aircraft)
