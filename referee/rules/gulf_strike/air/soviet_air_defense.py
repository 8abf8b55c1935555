"""Flights into the USSR or over the Caspian [Soviet Air Defense]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.unit_fields import pick
from referee.engine.map import terrain
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.gulf_strike.air.formation import present
from referee.rules.gulf_strike.air.missions import airborne
from referee.rules.gulf_strike.counters.hits import apply_hits
from referee.rules.gulf_strike.counters.pieces import USSR
from referee.rules.gulf_strike.counters.selection import stack
from referee.rules.gulf_strike.counters.units import Marker
from referee.rules.strike.counters import markers


def _soviet_defense(t: Table, who: str, subject: str = "") -> int:
    roll = t.roll(D10, "Soviet air defense", subject=subject, prompt=f"at {who}, read on its table")
    hits = int(t.chart("soviet-air-defense", roll, "Hits", private=t.side if t.side in t.sides else ""))
    t.say(f"Soviet air defense at {who}: rolled {roll}, {count(hits, 'Hit')}.", "Soviet Air Defense", "result")
    return hits


@procedure("soviet-air-defense", "Soviet air defense", ["Soviet Air Defense"])
def soviet_air_defense(t: Table) -> dict[str, Any]:
    return {"hits": _soviet_defense(t, "the intruder")}


def _intruders(view: View) -> list[Marker]:
    return [m for m in airborne(view, view.viewer) if not m.over_ussr and stack(view, m)[0].nation != USSR]


@action(
    "enter-ussr",
    "Fly into the USSR or the Caspian",
    group="Air",
    rules=["Soviet Air Defense"],
    form=lambda view, chosen: [pick("marker", "Mission", _intruders(view))],
    verb="Roll",
    help="The app does this itself where the map has a sector named USSR.",
)
def enter_ussr(t: Table, marker: Id) -> None:
    flight = t.change(t.get(Marker, marker), over_ussr=True)
    t.tell(markers.onlookers(t, flight), f"{flight.name} meets the Soviet air defenses.", "Soviet Air Defense")
    t.then(apply_hits, hits={u.id: _soviet_defense(t, u.name, u.id) for u in present(t, flight) if u.nation != USSR})


def fly_through(t: Table, flight: Marker, hexes: Sequence[str]) -> None:
    """Queue the one roll of a mission, if any of these hexes calls for it."""
    is_foreign = flight.domain == "air" and not flight.over_ussr and any(u.nation != USSR for u in stack(t, flight))
    if is_foreign and any(terrain.sector(t, hex).casefold() in ("ussr", "caspian") for hex in hexes):
        t.then_as(flight.side, enter_ussr, marker=flight.id)


@step("cross-soviet-border")
def fire_on_intruders(t: Table, marker: Id) -> None:
    if flight := t.find(Marker, marker):
        fly_through(t, flight, [flight.hex])
