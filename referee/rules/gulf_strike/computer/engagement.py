"""Whom it fires on, and the orders that say so in a blind game."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.world import View
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.pieces import US
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.naval.naval_combat import RETURN_FIRE
from referee.rules.strike.blind import giving_orders, readiness
from referee.rules.strike.orders import checkpoints, standing_orders
from referee.rules.strike.orders.standing_orders import ANTI_AIR, CAP, INTERCEPT, SHIP_DEFENSE

DEFENSES = (INTERCEPT, CAP, ANTI_AIR, SHIP_DEFENSE, RETURN_FIRE)


def may_attack(view: View, unit: Unit, target: Unit) -> bool:
    """It keeps the scenario's rules of engagement, and provokes neither a neutral nor a US that is still at peace."""
    is_at_peace = nations.is_neutral(view, target) or (target.nation == US and not nations.is_active(view, target))
    return not (is_at_peace or nations.objection(view, unit, target))


def is_war_general(view: View) -> bool:
    """Whether a shot at any of the enemy's aircraft would provoke nobody."""
    us = nations.nation(view, US, view.enemy(view.viewer))
    return not us or us.active


def prepare_blind_game(mind: Mind) -> Iterator[Order]:
    """The usual standing orders, given outright because the first Soviet shot needs that."""
    if not mind.view.blind:
        return
    if mind.side in readiness.awaited(mind.view):
        yield Order(readiness.declare_ready)
    for reaction in DEFENSES if is_war_general(mind.view) else ():
        if not standing_orders.side_order(mind.view, mind.side, reaction).id:
            yield Order(giving_orders.set_order, {"reaction": reaction.id, "answer": "yes"}, once_a="game")


def call_checkpoint(mind: Mind) -> Iterator[Order]:
    if mind.may(checkpoints.checkpoint):
        yield Order(checkpoints.checkpoint)
