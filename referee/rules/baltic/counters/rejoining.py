"""A Naval Strike flight's five turns to its Rejoin Point [8.345]."""

from referee.engine.forms.fields import Values, number
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.rules.baltic.counters.airborne import TURNS_TO_REJOIN, Flight
from referee.rules.baltic.counters.conditions import playing, turn_of


@procedure(
    "naval-strike-task",
    "Naval Strike flight's way home",
    ["8.345"],
    number("emptied", "Turn its ordnance ran out", 1, 99),
    number("rejoined", "Turn it reaches the Rejoin Point", 1, 99),
)
def way_home(t: Table, emptied: int, rejoined: int) -> Values:
    due = emptied + TURNS_TO_REJOIN
    t.say(f"It is due by the end of turn {due}, and from then pays in each Fuel Phase until it arrives.", "8.345")
    return {"due": due, "extra_fuel": max(0, rejoined - due)}


def note_ordnance_gone(t: Table, flight: Flight) -> None:
    if t.fresh(flight).emptied:
        return  # Its five turns have begun already.
    if due := t.change(flight, emptied=turn_of(t), asms=0).rejoin_by:
        t.tell(flight.side, f"{flight.name} must reach its Rejoin Point by the end of turn {due}.", "8.345")


@step("fuel-penalty", rules=["8.345"])
def charge_fuel_for_not_rejoining(t: Table) -> None:
    if not playing(t):
        return
    for flight in t.all(Flight):
        # This turn's movement is over, so one that is due in it is late already.
        if 0 < flight.rejoin_by <= turn_of(t):
            t.change(flight, extra_fuel=flight.extra_fuel + 1)
            t.tell(flight.side, f"{flight.name} has not rejoined: deduct one more fuel point.", "8.345", "board")
