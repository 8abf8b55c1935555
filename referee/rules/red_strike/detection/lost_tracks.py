"""Losing track of ships and submarines in the End Stage [13.3, 24]."""

from collections.abc import Sequence

from referee.engine.dice import D10
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import UMPIRE, Id
from referee.engine.words import natural
from referee.rules import chores
from referee.rules.red_strike.counters.rolling import at_most
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.detection import range_charts, watch
from referee.rules.red_strike.detection.sensors import is_coastal_city
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where


def _rule(t: Table) -> str:
    return "24" if range_charts.in_use(t) else "13.3"


def _is_held(t: Table, ship: Unit) -> bool:
    """At a table this is only what the hunting side is offered."""
    if is_coastal_city(t, where(t, ship)):
        return True
    return watch.is_watched(t, ship) if t.blind else watch.may_be_watched(t, ship)


def _lose(t: Table, side: str, ship: Unit) -> None:
    markers.conceal(t, [ship])
    if t.blind:
        t.tell(side, f"You lose track of {ship.name}, last known at {where(t, ship)}.", _rule(t), "result")
    else:
        t.announce(f"{t.side_name(side)} loses track of {ship.name}.", _rule(t), "result")
        chores.give(t, t.everyone, f"Put an Undetected marker on {ship.name}.")


@step("lose-track", rules=["13.3", "24"])
def lose_track(t: Table) -> None:
    """At a table the hunting side says what it still holds: it alone knows what is under its own markers."""
    kinds, noun = (("submarine", "surface"), "naval unit") if range_charts.in_use(t) else (("submarine",), "submarine")
    for side in t.sides:
        contacts = t.select(Unit, t.enemy(side)).having(lambda unit: unit.detected and not unit.lost)
        tracked = [unit for unit in contacts if unit.type in kinds and not unit.in_port]
        tracked.sort(key=lambda ship: natural(ship.name))
        held = [ship.id for ship in tracked if _is_held(t, ship)]
        if tracked and not t.blind:
            field = pick_many("held", "Still in range", tracked, optional=True, default=held)
            title = f"Which {noun}s are still within your detection range?"
            waiting = f"{t.side_name(side)} is checking its tracks."
            held = t.ask(side, title, field, rule=_rule(t), waiting=waiting)["held"]
        for ship in (ship for ship in tracked if ship.id not in held):
            _lose(t, side, ship)
        if range_charts.in_use(t):
            t.then(slip_away, units=[ship.id for ship in tracked if ship.id in held and ship.type == "submarine"])


@step("slip-away", rules=["24"])
def slip_away(t: Table, units: Sequence[Id]) -> None:
    """A submarine that is still in range is lost on a roll of its ECM or less, unless a coastal city gives it away."""
    for sub in (sub for sub in t.each(Unit, units) if not is_coastal_city(t, where(t, sub))):
        with t.among((UMPIRE,) if t.blind else t.everyone):
            prompt = f"{sub.name} {at_most(sub.rating('ecm'))} to slip away"
            roll = t.roll(D10, "evasion", sub.side, secret=t.blind, subject=sub.id, prompt=prompt)
            t.say(f"{sub.name} needs {sub.rating('ecm')} or less to slip away, rolled {roll}.", "24", "working")
        if roll <= sub.rating("ecm"):
            _lose(t, t.enemy(sub.side), sub)
