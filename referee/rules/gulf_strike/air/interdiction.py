"""Air strikes on an empty hex [Interdiction]."""

from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import Fields, Values, current, flag, hex_field, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules import chores
from referee.rules.gulf_strike.air import reactions
from referee.rules.gulf_strike.air.strikes import laden_flights
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.selection import ground_in, strikers
from referee.rules.gulf_strike.counters.units import Marker
from referee.rules.gulf_strike.ground import ambush
from referee.rules.gulf_strike.ground.bombardment import LRRP
from referee.rules.gulf_strike.territory import zones
from referee.rules.strike.counters.markers import combatants


def _interdict_form(view: View, chosen: Values) -> Fields:
    flights = [marker for marker in laden_flights(view) if any(unit.has("b") for unit in strikers(view, marker))]
    which = pick("marker", "Mission", flights, refresh=True)
    flight = view.find(Marker, current(which, chosen))
    return [which, hex_field(default=flight.hex or None if flight else None), *patrol_fields(view)]


def patrol_fields(view: View) -> Fields:
    if not any(each.mission == "lrrp" for each in view.mine(ambush.Detachment)):
        return []
    return [flag("lrrp", "If it must roll, use an LRRP there, which shows it", default=True)]


def _cuts(t: Table, name: str, rating: int, hex: str = "the hex", subject: str = "") -> bool:
    roll = t.roll(D10, "interdiction", subject=subject, prompt=f"{name} at {hex}, needs {rating} or less")
    t.say(f"{name} was fired on, and needs {rating} or less: rolled {roll}.", "Interdiction", "working")
    return roll <= rating


@procedure("interdiction", "Interdiction under fire", ["Interdiction"], number("rating", "Bombardment Rating"))
def interdiction(t: Table, rating: int) -> dict[str, Any]:
    return {"placed": _cuts(t, "The unit", rating)}


def _is_open(known: World, hex: str) -> bool:
    if geography.is_strategic(hex) or not geography.is_land(known, hex):
        return False
    return not (ground_in(known, hex) or geography.site(known, hex).interdicted)


def require_open(t: Table, hex: str) -> None:
    reason = "That needs an Operational land hex with no ground unit and no Interdiction marker."
    t.require(_is_open(t.known_to(t.side), hex), reason, "Interdiction")


@action(
    "interdict",
    "Interdict a hex",
    group="Air",
    rules=["Interdiction"],
    form=_interdict_form,
    when=lambda view: view.option("scenario") != "5",
    now=lambda view: any(flight.hex and _is_open(view, flight.hex) for flight in laden_flights(view)),
    verb="Interdict",
)
def interdict(t: Table, marker: Id, hex: str, lrrp: bool = False) -> None:
    flight = t.get(Marker, marker)
    t.require(flight.hex in ("", hex), f"{flight.name} is in {flight.hex}: move it first.", "Interdiction")
    require_open(t, hex)
    reactions.before_attack(t, flight)
    t.then(bomb_hex, marker=marker, hex=hex, lrrp=lrrp)


def _was_attacked_in(t: Table, flight: Marker, hex: str) -> bool:
    """Its owner says, if the app did not know where the flight was."""
    if flight.fired_on_in not in ("?", f"{hex}?"):
        return flight.fired_on_in == hex
    there = flag("there", f"In {hex}, and not only on its way", default=True)
    return bool(t.ask(t.side, f"Where was {flight.name} attacked?", there, rule="Interdiction")["there"])


@step("bomb-hex", rules=["Interdiction"])
def bomb_hex(t: Table, marker: Id, hex: str, lrrp: bool = False) -> None:
    if not (flight := t.find(Marker, marker)):
        return
    if not (units := [unit for unit in strikers(t, flight) if unit.has("b")]):
        t.tell(combatants(t), f"No air unit of {flight.name} gets through.", "Abort", "result")
        return
    for unit in strikers(t, flight):
        t.change(unit, task="done")
    if zones.find_hidden(t, flight.side, hex, rule="Interdiction"):
        t.tell(flight.side, f"The enemy is in {hex}, so it cannot be interdicted.", "Interdiction", "result")
        return
    must_roll = _was_attacked_in(t, flight, hex)
    bonus = 0
    if must_roll and lrrp and (spotter := ambush.deployed(t, t.side, "lrrp", hex)):
        ambush.show(t, spotter)
        bonus = LRRP  # [Special Forces]
    with t.among(combatants(t)):
        is_placed = not must_roll or any(_cuts(t, u.name, u.rating("b") + bonus, hex, u.id) for u in units)
    if is_placed:
        geography.mark(t, hex, interdicted=True)
    told = t.everyone if is_placed else combatants(t)
    news = f"{hex} is interdicted." if is_placed else "The interdiction fails."
    chores.give(
        t,
        told,
        f"Place an Interdiction marker in {hex}." if is_placed else "The interdiction fails.",
        "Interdiction",
        news=news,
    )
