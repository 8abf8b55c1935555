"""Nuclear release, and the attacks that need no missile or aircraft [18.2, 30.21]."""

from dataclasses import dataclass
from typing import Any

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, flag, hex_field
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Roll, Table
from referee.engine.play.turns import Turn, during, phase
from referee.engine.state.world import View, World
from referee.engine.steps import Option
from referee.engine.things import NONE, Id, Thing
from referee.engine.timetable import Prerequisite
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.battlefield.battles import battle_for, light_battle, open_battles
from referee.rules.red_strike.counters.rolling import throw
from referee.rules.red_strike.counters.units import Unit, enemies
from referee.rules.red_strike.flights import close_support
from referee.rules.red_strike.politics.escalation import (
    MAGNITUDES,
    note_rogue_strike,
    nuclear_strike,
    released,
    require_no_friends_in,
    require_release,
)
from referee.rules.red_strike.politics.world_opinion import Tension
from referee.rules.strike.counters.units import where

STRANGELOVE = Option(
    flag("strangelove", "Dr. Strangelove [30.21]", help="A roll can force a nuclear strike."), "Optional rules"
)
DELIVERY = {"nato": "one B-52 strike", "wp": "one missile strike"}


@dataclass(frozen=True, kw_only=True)
class Request(Thing):
    """A side's last roll for release."""

    kind = "release-request"

    turn: int = 0


def _double_one(t: Table, name: str, rule: str, side: str = "") -> bool:
    die = Roll(D10, name, prompt="it takes two 1s")
    t.gather(side or t.side, die, die)
    dice = throw(t, die, side), throw(t, die, side)
    whose = f"{t.side_name(side)}, " if side else ""
    t.say(f"{whose}{name} on two 1s: rolled {dice[0]} and {dice[1]}.", rule, "working")
    return dice == (1, 1)


@procedure("nuclear-release", "Nuclear release", ["18.2", "30.21"])
def nuclear_release(t: Table) -> dict[str, Any]:
    return {"released": _double_one(t, "Release", "18.2")}


def _may_ask(view: View) -> bool:
    return not released(view, view.viewer) and view.one(Request, view.viewer).turn != view.one(Turn).number


@action(
    "request-release",
    "Ask for nuclear release",
    group="Escalation",
    rules=["18.2", "19"],
    when=_may_ask,
    now=during("end"),
    verb="Roll",
    help="Once a turn, in the open. Two 1s give it for the rest of the game.",
)
def request_release(t: Table) -> None:
    t.change(t.one(Request, t.side), turn=t.one(Turn).number)
    with t.among(t.everyone):
        granted = _double_one(t, "nuclear release", "18.2", t.side)
        t.say(f"{t.side_name(t.side)} {'has' if granted else 'is refused'} nuclear release.", "18.2", "result")
    if granted:
        t.change(t.one(Tension), released=(*t.one(Tension).released, t.side))


@step("strangelove", rules=["30.21"])
def roll_for_strangelove(t: Table) -> None:
    rogues = []
    for side in t.sides if t.option("strangelove") else ():
        with t.among(t.everyone):
            if _double_one(t, "a rogue officer", "30.21", side):
                rogues.append(side)
                order = f"at least {DELIVERY[side]} in the first Action Stage"
                t.say(f"{t.side_name(side)} must use nuclear weapons: {order}.", "30.21", "result")
    if rogues or t.one(Tension).rogues or t.one(Tension).unleashed:
        t.change(t.one(Tension), rogues=rogues, unleashed=())


@step("remind-of-strangelove", rules=["30.21"])
def remind_of_strangelove(t: Table) -> None:
    for side in t.one(Tension).rogues:
        t.announce(f"{t.side_name(side)} still owes its nuclear strike.", "30.21", "notice")


def _shell_form(view: View, chosen: Values) -> Fields:
    if light_battle(view, view.viewer):
        return [hex_field(label="On the hex", default=close_support.likely_hex(view, view.viewer) or None), _CITY]
    enemy = view.enemy(view.viewer)
    near = close_support.opponents(view, view.viewer)
    targets = [*near, *(unit for unit in command.troops(view, enemy) if unit not in near)]
    return [pick("target", "On the hex of", targets, default=near[0].id if near else None), _CITY]


_CITY = flag("city", "The hex has a city or a port", help="Needed only if the map is not painted.")


def _has_guns_in_a_combat(view: View) -> bool:
    return any(fight.stage == "revealed" and view.viewer in fight.artillery for fight in open_battles(view))


@action(
    "nuclear-artillery",
    "Fire nuclear shells",
    group="Escalation",
    rules=["18.2.2", "15.5.2.4"],
    form=_shell_form,
    when=lambda view: released(view, view.viewer),
    now=_has_guns_in_a_combat,
    verb="Fire",
    help="A small attack, which cannot miss, by a unit that has artillery support.",
)
def nuclear_artillery(t: Table, city: bool, target: Id = NONE, hex: str = "") -> None:
    fight = battle_for(t, t.side, t.find(Unit, target), hex)
    if fight and (fight.is_light or (fight.stage == "revealed" and target in (*fight.attackers, *fight.defenders))):
        t.require(t.side in fight.artillery, "Your units in this combat have no artillery support.", "18.2.2")
    else:
        aim = t.get(Unit, target)
        ashore = (unit for unit in command.troops(t, t.side) if not unit.aboard)
        beside = [unit for unit in ashore if t.distance(unit.hex, aim.hex) in (1, None)]
        has_guns = beside and command.supported(t, beside, "artillery") is not False
        t.require(has_guns, f"No unit next to {aim.name} has artillery support.", "18.2.2")
    t.then(nuclear_strike, magnitude="small", hex=hex, target=target or None, city=city)


def _tactical(world: World, side: str, values: Values) -> str:
    is_a_card = world.option("cards") and values.get("magnitude", "massive") == "massive"
    return "" if is_a_card else "As a turn begins, only a card makes a nuclear attack, and it is massive."


STRATEGIC = Prerequisite(_tactical, "18.2.1")


def _attack_form(view: View, chosen: Values) -> Fields:
    targets = [unit for unit in enemies(view) if not unit.is_air and not unit.is_box]
    return [
        choice("magnitude", "Magnitude", MAGNITUDES.keys(), default="small"),
        hex_field(optional=True, help="With no hex and no target, it falls off the maps."),
        pick("target", "Target", targets, optional=True),
        _CITY,
    ]


@action(
    "nuclear-attack",
    "Record a nuclear attack",
    group="Escalation",
    rules=["18.2"],
    form=_attack_form,
    verb="Detonate",
    help="For one that was not delivered in the app.",
)
def nuclear_attack(t: Table, magnitude: str, hex: str, target: Id | None, city: bool) -> None:
    is_a_card = t.option("cards") and t.option("track_sequence") and phase(t).id == "assignment"
    if not is_a_card:  # [18.2.1]
        require_release(t)
        note_rogue_strike(t)
    aim = t.find(Unit, target)
    if aim and hex and (there := where(t, aim)) and there != hex:
        raise Refusal(f"{aim.name} is in {there}, not in {hex}. Give the hex or the target.")
    if not aim:
        require_no_friends_in(t, hex, "18.2")
    t.then(nuclear_strike, magnitude=magnitude, hex=hex, target=target, city=city)
