"""Getting aircraft home [20.3]."""

from dataclasses import replace
from typing import Any

from referee.engine.forms.fields import Fields, Values, choice, current, number
from referee.engine.play.declare import action, procedure
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed, natural, titled
from referee.rules.baltic.counters.airborne import Flight, Missiles, ensure_counted, own_flights, put_on_map
from referee.rules.baltic.counters.conditions import Progress, planning
from referee.rules.baltic.counters.forms import pick_first
from referee.rules.baltic.counters.rolls import DRM, TYPED, About, at_least, modifier, roll
from referee.rules.baltic.detection import flight_state
from referee.rules.baltic.flights import csar

_WHERE = choice(
    "where",
    "Where it ends or exits",
    {
        "landed": "Landed at a friendly open airfield",
        "land": "Land on the friendly side",
        "sea": "Sea on the friendly side",
        "enemy": "The enemy side",
    },
    default="sea",
)
_FUEL = number("fuel", "Fuel points over its allowance", default=0)


def _recover(
    t: Table, where: str, state: str, fuel: int, drm: int, about: About = TYPED, private: str = ""
) -> dict[str, Any]:
    is_in_no_trouble = where != "enemy" and not fuel and state == "undamaged"
    if where == "landed" or is_in_no_trouble:
        t.say(f"{titled(state)} aircraft: safe without a roll.", "20.3", "working")
        return {"recovered": True, "crew": "safe"}
    modifiers = {
        "fuel": fuel * modifier(t, "Recovery, each fuel point over", fuel, private),
        state: modifier(t, f"Recovery, {state}", state != "undamaged", private),
        "enemy side": modifier(t, "Recovery, enemy side", where == "enemy", private),
        "other": drm,
    }
    total, working = roll(t, "recovery", modifiers, about, at_least(2, modifiers))
    t.say(f"{titled(state)} aircraft needs 2: {working}: {'safe' if total >= 2 else 'lost'}.", "20.3", "working")
    if total >= 2:
        return {"recovered": True, "crew": "safe"}
    if where != "sea":
        return {"recovered": False, "crew": "rescued" if where == "land" else "captured"}
    die, working = roll(t, "ditching", {}, about, "its crew needs 4 or more", dice=1)
    t.say(f"Its crew needs 4: {working}.", "20.3", "working")
    return {"recovered": False, "crew": "rescued" if die >= 4 else "KIA"}


@procedure(
    "recovery",
    "Recover one aircraft",
    ["20.3"],
    _WHERE,
    choice("state", "Aircraft", ("undamaged", "damaged", "crippled"), default="undamaged"),
    _FUEL,
    DRM,
)
def recovery(t: Table, where: str, state: str, fuel: int, drm: int) -> Values:
    return _recover(t, where, state, fuel, drm)


def _left_unguided(view: View, flight: Id | None) -> str:
    """What its leaving does to missiles in the air [17.83, 35.94]."""
    missiles = sorted(view.mine(Missiles), key=lambda each: natural(each.label)) if flight else []
    fates = {
        "would crash without its relay": [each.label for each in missiles if each.relay == flight],
        "would get a Poor Data Link": [
            each.label for each in missiles if each.launcher == flight and not each.poor_link
        ],
    }
    return " ".join(f"{listed(labels)} {fate}." for fate, labels in fates.items() if labels)


def _form(view: View, chosen: Values) -> Fields:
    flights = sorted(own_flights(view), key=lambda flight: not (flight.damaged or flight.crippled or flight.extra_fuel))
    who = pick_first("flight", "Flight", flights)
    return [
        replace(who, help=_left_unguided(view, current(who, chosen))),
        replace(_WHERE, amendable=True),
        replace(_FUEL, amendable=True),
        DRM,
    ]


@action(
    "recover-flight",
    "Recover a flight",
    group="Flights",
    rules=["20.3"],
    form=_form,
    when=lambda view: not planning(view),
    now=lambda view: view.one(Progress).ended,
    verb="Recover",
    help="When it lands or leaves the map, or at the end. Include any extra fuel points that its page shows.",
)
def recover_flight(t: Table, flight: Id, where: str, fuel: int, drm: int) -> None:
    home = put_on_map(t, ensure_counted(t, t.get(Flight, flight)))
    sound = home.number - home.damaged - home.crippled
    states = ["undamaged"] * sound + ["damaged"] * home.damaged + ["crippled"] * home.crippled
    # The working counts the aircraft, which is a secret until the scenario is over.
    private = "" if t.one(Progress).ended else t.side
    with t.among([private] if private else t.everyone):
        fates = [
            _recover(t, where, state, fuel, drm, About(home.label, home.name).part(n, f"aircraft {n}"), private)
            for n, state in enumerate(states, 1)
        ]
    lost = [fate["crew"] for fate in fates if not fate["recovered"]]
    outcome = f"{len(lost)} aircraft lost, and destroyed for VP" if lost else "all aircraft are safe"
    t.announce(f"{home.label} recovers: {outcome}.", "20.3", "result")
    for crew in lost:
        csar.record(t, f"Crew of {home.label}", crew, "20.3")
    flight_state.change(t, home, gone=True)
