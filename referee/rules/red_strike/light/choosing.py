"""The sealed choices: the attacker's formations, and the defender's with its strength [15.3, 15.5.2]."""

from fractions import Fraction
from typing import Any

from referee.engine.forms.fields import Values, choice, flag
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.battlefield.cardboard import Stated
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.units import in_play
from referee.rules.red_strike.ground import formations, ground_orders, withdrawal
from referee.rules.red_strike.ground.formations import FORMATIONS, WAITING
from referee.rules.red_strike.ground.ground_orders import GroundOrder, Intent
from referee.rules.red_strike.light import statements
from referee.rules.strike.orders import ground_orders as shared
from referee.rules.strike.orders.ground_orders import ASK

WITHDRAW = "withdraw"
_STACKS = ("First stack", "Second stack", "Third stack")


def _assaults(t: Table, fight: Battle) -> dict[str, Any]:
    stated = fight.stated_by(fight.side)
    fields = []
    for n, units in enumerate(stated.units):
        legal = formations.legal(t, fight.side, formations.ASSAULTS, units, is_cut_off=not n and stated.unsupplied > 0)
        options = {id: formations.label(id, f"{formations.cost(id, units)} SP", needs_hq=True) for id in legal}
        name = f"{_STACKS[n]}, strength {stated.strengths[n]}" if len(stated.units) > 1 else "Formation"
        fields.append(choice(f"stack{n + 1}", name, options, default="ac"))
    help = "The defender does not see it until both have chosen."
    return t.ask(fight.side, "Choose your formation", *fields, rule="15.3", help=help, waiting=WAITING)


def _defense(t: Table, fight: Battle, may_withdraw: bool) -> dict[str, Any]:
    """A standing order leaves only the counters to be asked for."""
    side = t.enemy(fight.side)
    order = shared.order_for(t, GroundOrder, side)
    may_withdraw = may_withdraw and not doctrine(t, side, "wp")  # [30.2]
    fields = statements.fields(t, side, "defense", fight.stated_by(side) if side in fight.stated else None)
    attacker = fight.stated_by(fight.side)
    help = f"{t.side_name(fight.side)} attacks with strength {sum(attacker.strengths)}, {fight.lie}."
    help += " Add up your counters, less their hits."
    if order.formation == ASK:
        legal = formations.legal(t, side, formations.DEFENSES, 1)
        options = {id: formations.label(id, f"{formations.cost(id, 1)} SP a unit", needs_hq=True) for id in legal}
        if may_withdraw:
            options[WITHDRAW] = "Try to withdraw"
        fields.append(choice("stack1", "Formation, in secret", options, default="ac"))
        fields.append(ground_orders.losses_field(t, order, more=True))
    else:
        help += f" Your standing order: {order.described}."
    if in_play(t, side).having(lambda unit: unit.is_air):
        fields.append(flag("cas", "Wait for my close air support", help="You fly it once formations are revealed."))
    title = f"Defend {fight.hex}" if fight.hex else "Defend your stack"
    answer = t.ask(side, title, *fields, rule="15.3", help=help, waiting=WAITING)
    if order.formation == ASK:
        return answer
    legal = _open_to(t, side, statements.read("defense", answer))
    way = WITHDRAW if order.withdraws and may_withdraw else formations.next_best(order.formation, legal)
    return answer | {"stack1": way, "losses": order.losses}


def _open_to(t: Table, side: str, stated: Stated) -> list[str]:
    size = Fraction(stated.regiments)
    return formations.legal(t, side, formations.DEFENSES, stated.units[0], stated.unsupplied > 0, size)


def _defend_in(t: Table, side: str, stated: Stated, id: str) -> str:
    """The defender chose before the app knew its stack."""
    if id not in _open_to(t, side, stated) and formations.can_afford(t, side, id, stated.units[0]):
        why, rule = ("out of supply", "8.2") if stated.unsupplied else ("overstacked", "10.1")
        t.tell(side, f"A stack that is {why} cannot take {FORMATIONS[id].title}.", rule, "notice")
        id = "ac"
    return _adopt(t, side, stated, 0, id)


def _adopt(t: Table, side: str, stated: Stated, n: int, id: str) -> str:
    names = f"{t.side_name(side)}'s {count(stated.units[n], 'unit')} of strength {stated.strengths[n]}"
    return formations.adopt(t, side, id, stated.units[n], names)


def _take_down(t: Table, fight: Battle, answer: Values) -> Battle:
    side = t.enemy(fight.side)
    ground_orders.intend(t, fight, side, answer["losses"])
    t.change(t.one(Intent, side), artillery=answer["defense_artillery"])
    return statements.record(t, fight, side, statements.read("defense", answer))


@step("light-formations", rules=["15.3", "15.5.2.2"])
def choose_formations(t: Table, battle: Id, may_withdraw: bool = True) -> None:
    fight = t.get(Battle, battle)
    side = t.enemy(fight.side)
    assaults, answer = formations.sealed(lambda: _assaults(t, fight), lambda: _defense(t, fight, may_withdraw))
    fight = _take_down(t, fight, answer)
    if answer["stack1"] == WITHDRAW:
        # Withdrawal comes before formations, so the attacker's choice is dropped unseen and made again.
        t.then(try_withdrawal, battle=battle)
        return
    attacker = fight.stated_by(fight.side)
    adopted = [_adopt(t, fight.side, attacker, n, id) for n, id in enumerate(assaults.values())]
    adopted.append(_defend_in(t, side, fight.stated_by(side), answer["stack1"]))
    artillery = [*fight.artillery, side] if answer["defense_artillery"] else fight.artillery
    t.change(fight, stage="revealed", formations=adopted, artillery=artillery)
    if answer.get("cas"):
        t.then(formations.await_air_support, battle=battle)


@step("light-withdrawal", rules=["15.5.2.1"])
def try_withdrawal(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    side = t.enemy(fight.side)
    stacks = {
        "armor": "All armor",
        "infantry": "Infantry, or a mixed stack",
        "screen": "A mixed stack, behind its armor\nThe armor takes a hit",
    }
    answer = t.ask(
        side,
        "What tries to withdraw?",
        choice("arm", "Your stack", stacks, default="armor"),
        flag("pursued", "The attackers include armor", default=True, suggested=True),
        rule="15.5.2.1",
        waiting=f"{t.side_name(side)} tries to withdraw.",
    )
    arms = ("infantry" if answer["arm"] == "infantry" else "armor", "armor" if answer["pursued"] else "infantry")
    escaped = withdrawal.attempt(t, side, *arms, "the defender")
    if answer["arm"] == "screen":
        t.announce(f"{t.side_name(side)}: put 1 hit on an armored unit. A first hit flips it.", "15.5.2.1", "board")
    if not escaped:
        t.then(choose_formations, battle=battle, may_withdraw=False)
        return
    t.change(fight, stage="withdrawn", retreated=[side])
    away = "move the stack up to 2 hexes, into no enemy zone, and not to a hex next to an attacker"
    t.announce(f"{t.side_name(side)}: {away}.", "15.5.2.1", "board")
    onward = "move at least one stack into the empty hex. It may follow one hex further"
    t.announce(f"{t.side_name(fight.side)}: {onward}.", "15.5.2.1", "board")
    if doctrine(t, fight.side, "wp"):
        t.announce("Put a Breakthrough marker on the units that advance.", "30.2", "board")
