"""Keeping a flight's state up to date, and what its task makes of it [8.2]."""

from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field, number
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.baltic.counters.airborne import (
    EVASIONS,
    LEGS,
    MAX_AIRCRAFT,
    Flight,
    Missiles,
    own_flights,
    put_on_map,
)
from referee.rules.baltic.counters.conditions import playing, turn_of
from referee.rules.baltic.counters.forms import altitude_field, pick_first
from referee.rules.baltic.counters.geography import is_land
from referee.rules.baltic.counters.rejoining import note_ordnance_gone
from referee.rules.baltic.detection import flight_state


def strength(flight: Flight, number: int, damaged: int, crippled: int) -> dict[str, Any]:
    """A flight's values after fire or a correction. Aircraft that it no longer has were lost."""
    return {
        "number": number,
        "uncounted": flight.uncounted and number == flight.number,
        "damaged": damaged,
        "crippled": crippled,
        "lost": max(0, flight.lost + flight.number - number),
    }


def _form(view: View, chosen: Values) -> Fields:
    flights = own_flights(view)
    who = pick_first("flight", "Flight", flights)
    if not (now := view.find(Flight, current(who, chosen))):
        return [who]
    may_rearm = now.emptied and not now.asm
    return [
        who,
        hex_field(optional=True, default=now.hex or None),
        altitude_field(now),
        flag("detected", "Detected", default=now.detected),
        flag("disordered", "Disordered", default=now.disordered),
        choice("evasion", "Marker", {"none": "None", **EVASIONS}, default=now.evasion or "none"),
        choice("leg", "Flight path", LEGS, default=now.leg, more=now.task != "naval-strike"),
        flag("over_land", "In a Land hex", default=now.over_land, more=True),
        flag("in_sight", "Ships next to it have line of sight", default=True, more=True),
        flag("aborted", "Aborted", default=now.aborted, more=True),
        flag("jettison", "It jettisons all its ordnance", more=True),
        *([flag("rearmed", "It has ordnance left after all", more=True)] if may_rearm else []),
        *(
            number(name, label, 0, MAX_AIRCRAFT, default=getattr(now, name), more=True)
            for name, label in (("number", "Aircraft left"), ("damaged", "Damaged"), ("crippled", "Crippled"))
        ),
    ]


def _matters(view: View) -> bool:
    """A flight is plotted, has a marker to lose, guides missiles, or will be charged fuel unless it has rejoined."""
    guides = {id for each in view.mine(Missiles) for id in (each.launcher, each.relay)}
    return any(f.hex or f.evasion or f.id in guides or 0 < f.rejoin_by <= turn_of(view) for f in own_flights(view))


@action(
    "update-flight",
    "Update a flight",
    group="Flights",
    rules=["8.2", "8.345", "15.25", "17.83"],
    form=_form,
    when=playing,
    now=lambda view: during("movement")(view) and _matters(view),
    verb="Save",
    help="Needed only when it matters to ships or missiles. With its hex, the app works out ranges itself.",
)
def update_flight(
    t: Table,
    /,
    flight: Id,
    in_sight: bool,
    jettison: bool,
    number: int,
    damaged: int,
    crippled: int,
    rearmed: bool = False,
    **state: Any,
) -> None:
    if damaged + crippled > number:
        raise Refusal(f"It has {number} aircraft, fewer than are Damaged or Crippled.")
    before = put_on_map(t, t.get(Flight, flight))
    state |= {
        "evasion": state["evasion"].replace("none", ""),
        "over_land": is_land(t, state["hex"], state["over_land"]),
    }
    now = t.change(before, **state, moved=turn_of(t), came_from=before.hex)
    seen = [now.sighting, *(each for each in now.troubles if each != "Aborted")]
    t.announce(f"{now.label} is {now.place}: {listed(seen)}.")
    if rearmed:
        now = t.change(now, emptied=0)
        t.tell(t.side, f"{now.name} has ordnance left after all.")
    if jettison:
        note_ordnance_gone(t, now)
        if now.task == "naval-strike":
            t.change(now, aborted=True)
            t.say(f"{now.name} aborts, having jettisoned all its ordnance.", "8.2", "result")
    flight_state.change(t, before, in_sight, **strength(before, number, damaged, crippled))
