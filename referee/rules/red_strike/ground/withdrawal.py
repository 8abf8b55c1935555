"""Tactical withdrawal [15.5.2.1]."""

from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import choice
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.battlefield.hits import take_hits
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.rolling import at_most
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground.advance import advance
from referee.rules.red_strike.ground.ground_orders import losses_of
from referee.rules.red_strike.ground.retreats import Retreat, fall_back, pay_for, routes
from referee.rules.strike.orders.ground_orders import ASK

NEEDED = {("armor", "armor"): 5, ("armor", "infantry"): 9, ("infantry", "armor"): 1, ("infantry", "infantry"): 5}
"""By defender, then attacker."""
ARMS = ("armor", "infantry")


def _is_armor(unit: Unit) -> bool:
    return unit.role == "armor" if unit.is_assault else (unit.ma or 0) > 7


def _arms(world: World, fight: Battle, screened: bool) -> tuple[str, str]:
    defender = screened or all(map(_is_armor, fight.units(world, world.enemy(fight.side))))
    attacker = any(map(_is_armor, fight.units(world, fight.side)))
    return "armor" if defender else "infantry", "armor" if attacker else "infantry"


def _retreat(world: World, fight: Battle) -> Retreat:
    units = fight.units(world, world.enemy(fight.side))
    enemies = [u.hex for u in fight.units(world, fight.side)]
    asks = losses_of(world, fight, world.enemy(fight.side)) == ASK
    return Retreat(units, 2, enemies, fight.placed, "15.5.2.1", voluntary=True, asks=asks)


def is_hemmed_in(world: World, fight: Battle) -> bool:
    """By the hexes in the app, and as much of the map as it has."""
    return fight.placed and not routes(world, _retreat(world, fight))


def ways_to_withdraw(world: World, fight: Battle) -> dict[str, str]:
    defender = world.enemy(fight.side)
    if doctrine(world, defender, "wp"):
        return {}
    ways = {"withdraw": f"Try to withdraw\n{NEEDED[_arms(world, fight, False)]} in 10"}
    if len(set(map(_is_armor, fight.units(world, defender)))) > 1:
        ways["screen"] = f"Withdraw behind the armor\n{NEEDED[_arms(world, fight, True)]} in 10 · the armor takes a hit"
    return ways


def _escapes(t: Table, defender: str, attacker: str, side: str = "", who: str = "the defender") -> bool:
    needed = NEEDED[defender, attacker]
    roll = t.roll(D10, "withdrawal", side, prompt=f"{who} {at_most(needed)} to get away")
    t.say(f"{defender.capitalize()} escapes {attacker} on {needed} or less: rolled {roll}.", "15.5.2.1", "working")
    return roll <= needed


@procedure(
    "tactical-withdrawal",
    "Tactical withdrawal",
    ["15.5.2.1"],
    choice("defender", "Defender", ARMS, help="A mixed stack is infantry, unless its armor takes a hit to screen it."),
    choice("attacker", "Attacker", ARMS, help="A mixed stack is armor."),
)
def tactical_withdrawal(t: Table, defender: str, attacker: str) -> dict[str, Any]:
    return {"withdraws": _escapes(t, defender, attacker)}


def attempt(t: Table, side: str, defender: str, attacker: str, who: str) -> bool:
    with t.among(t.everyone):
        t.say(f"{t.side_name(side)} tries a tactical withdrawal.", "15.5.2.1")
        escaped = _escapes(t, defender, attacker, side, who)
        t.say("The withdrawal succeeds." if escaped else "The withdrawal fails.", "15.5.2.1", "result")
    return escaped


@step("try-withdrawal", rules=["15.5.2.1"])
def try_withdrawal(t: Table, battle: Id, screened: bool) -> None:
    fight = t.get(Battle, battle)
    side = t.enemy(fight.side)
    armor = [unit for unit in fight.units(t, side) if _is_armor(unit)] if screened else []
    if len(armor) > 1:
        armor = [t.get(Unit, t.ask(side, "Who screens, and takes the hit?", pick("unit", "Unit", armor))["unit"])]
    escaped = attempt(t, side, *_arms(t, fight, screened), listed(unit.name for unit in fight.units(t, side)))
    for unit in armor:
        take_hits(t, unit, 1, flips=True)
    if escaped:
        t.change(fight, stage="withdrawn", retreated=[side])
        t.then(withdraw, battle=battle)


@step("withdraw", rules=["15.5.2.1"])
def withdraw(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    if (retreat := _retreat(t, fight)).units:
        route = fall_back(t, retreat)
        if route.trapped:
            t.change(fight, stage="declared", retreated=[])
            t.announce("There is no hex to withdraw to, so the combat is fought.", "15.5.2.1", "result")
            return
        t.change(fight, path=route.path)
        pay_for(t, retreat.units, route)
    t.then(advance, battle=battle, must=True)
