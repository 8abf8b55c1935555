"""Attacking at good odds, defending, and taking the result [15.3, 15.5, 15.6]. It uses no chemicals."""

from collections.abc import Iterator, Sequence

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.hexes import neighbours
from referee.engine.play.odds import walk
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, is_active, moment
from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.rules.red_strike.battlefield import command, crt, land
from referee.rules.red_strike.battlefield.battles import Battle, likely_terrain
from referee.rules.red_strike.battlefield.hits import hits_left
from referee.rules.red_strike.computer import air_supply, raids
from referee.rules.red_strike.computer.ground_plan import Ground, strength, survey
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import combat_odds, formations, ground_combat, reckoning
from referee.rules.red_strike.ground.going import Going
from referee.rules.red_strike.ground.movement import STACKING
from referee.rules.strike.computer.targets import HIT_WORTH

HIT = HIT_WORTH["ground"]
HEX = 1.0
"""Ground that is no prize. These figures are ours."""
WORTH_IT = 0.5
ROUT = 2.5 * HIT
"""A defender that expects to lose more tries to slip away."""


def _gain(ground: Ground, fight: Battle, assault: str, defense: str) -> float:
    """What the attacker may expect, by the table's exact odds."""
    view = ground.view
    attackers, defenders = (fight.units(view, side) for side in (fight.side, view.enemy(fight.side)))
    guns = tuple(units[0].side for units in (attackers, defenders) if command.supported(view, units, "artillery"))
    fight = fight.changed({"formations": (*[assault] * len(fight.attackers), defense), "artillery": guns})
    forces = combat_odds.forces(view, fight)
    column = walk(view, lambda t: reckoning.foreseen(t, fight, forces)).outcomes[0][0]
    modifiers = reckoning.die_modifiers(view, fight, forces)

    def roll(t: Table) -> list[int]:
        lost, dealt = crt.results(t, column, modifiers, (forces.attacker.regiments, forces.defender.regiments))
        return [lost.hits, lost.retreat, dealt.hits, dealt.retreat]

    most = sum(hits_left(unit, flips=True) for unit in defenders)
    prize = HEX + ground.prizes.get(fight.hex, 0)

    def worth(lost: int, is_thrown_back: int, dealt: int, gives_way: int) -> float:
        if gives_way and defense == "dd":
            dealt, gives_way = dealt + 1, False  # [15.3.5]
        if dealt >= most:
            return HIT * (most + len(defenders) - lost) + prize
        # It may stand instead, at a hit on each unit [15.6.1].
        return HIT * (dealt - lost) + gives_way * min(prize, HIT * len(defenders)) - is_thrown_back * HEX

    return sum(worth(*outcome) * float(chance) for outcome, chance in walk(view, roll).outcomes)


def _price(view: View, formation: str, units: Sequence[Unit]) -> float:
    return air_supply.cost(view, formations.cost(formation, len(units)))


def _best_assault(ground: Ground, fight: Battle) -> tuple[float, str]:
    """Against the defense that it thinks likeliest."""
    view = ground.view
    defense = "dd" if fight.hex in ground.prizes else "hd"
    attackers = fight.units(view, fight.side)
    open = formations.open_to_all(view, fight)
    return max((_gain(ground, fight, id, defense) - _price(view, id, attackers), id) for id in open)


def _planned(view: View, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> Battle:
    hex = defenders[0].hex
    return Battle(
        side=view.viewer,
        hex=hex,
        attackers=tuple(unit.id for unit in attackers),
        defenders=tuple(unit.id for unit in defenders),
        placed=True,
        terrain=likely_terrain(view, hex),
        river=land.river_crossed(view, hex, (unit.hex for unit in attackers)),
    )


def _contacts(ground: Ground) -> Iterator[tuple[list[Unit], Sequence[Unit]]]:
    """Each stack that it may attack, after those that could do so, the strongest first."""
    view = ground.view
    able = ground_combat.able_to_attack(view)
    for hex, defenders in sorted(ground.theirs.items()):
        beside = (unit for each in neighbours(hex, view.grid(hex)) for unit in ground.ours.get(each, ()))
        attackers = [unit for unit in beside if unit in able and Going(view, [unit]).may_cross(unit.hex, hex)]
        if strength(attackers) and not ground_combat.has_been_attacked(view, defenders):
            yield sorted(attackers, key=lambda unit: (-unit.combat_strength, unit.name)), defenders


def attack(mind: Mind) -> Iterator[Order]:
    """The likeliest first, with no more troops than it takes."""
    view = mind.view
    if not (in_phase(view, "combat") and is_active(view, mind.side) and mind.may(ground_combat.declare)):
        return
    ground = survey(mind)

    def promise(contact: tuple[list[Unit], Sequence[Unit]]) -> float:
        attackers, defenders = contact
        hex = defenders[0].hex
        ratio = strength(attackers) / (max(1, strength(defenders)) * ground.cover(hex))
        return mind.whim.weighed(ratio * (1 + ground.prizes.get(hex, 0) / 10), moment(view), hex)

    for attackers, defenders in sorted(_contacts(ground), key=promise, reverse=True):
        if any(unit.strength is None for unit in defenders):
            continue
        fights = [_planned(view, attackers[:size], defenders) for size in range(1, len(attackers) + 1)]
        plans = [(*_best_assault(ground, fight), fight.attackers) for fight in fights[-4:]]
        gain, formation, ids = max(plans, key=lambda plan: plan[0])
        if gain >= WORTH_IT:
            fields = {"target": defenders[0].id, "attackers": list(ids), "formation": formation}
            yield Order(ground_combat.declare, fields)


def _under_way(view: View) -> Battle | None:
    return next((each for each in view.all(Battle) if each.stage != "over" and not each.is_light), None)


def _options(question: Question, name: str) -> list[str]:
    return [value for field in question.fields if field.name == name for value, _ in field.choices]


def defend(mind: Mind, question: Question) -> Iterator[Order]:
    """It digs in on a prize. Elsewhere it trades ground for hits when it is outmatched."""
    view = mind.view
    offered = _options(question, "stack1")
    if not offered or not (fight := _under_way(view)) or fight.side == mind.side:
        return
    ground, units = survey(mind), fight.units(view, mind.side)
    is_rated = all(unit.strength is not None for unit in fight.units(view, fight.side))
    legal = formations.open_to(view, fight, units)
    losses = {id: _gain(ground, fight, "ha", id) + _price(view, id, units) for id in legal if is_rated}
    best = min(losses, key=lambda id: mind.whim.weighed(losses[id], moment(view), fight.hex, id), default="ac")
    loss = losses.get(best, 0)
    is_prize = fight.hex in ground.prizes
    if loss > ROUT and not is_prize and "withdraw" in offered:
        best = "withdraw"
    answer: dict[str, object] = {"stack1": best, "losses": "stand" if is_prize else "yield" if loss > HIT else "fall"}
    has_support = best != "withdraw" and raids.has_support(mind)
    if "more" not in offered:
        answer["cas"] = has_support
    elif has_support:
        answer["stack1"] = "more"
    yield Order(question, answer)


def choose_assault(mind: Mind, question: Question) -> Iterator[Order]:
    """It is asked again when the defender has failed to withdraw [15.5.2.1]."""
    if _options(question, "stack1") and (fight := _under_way(mind.view)) and fight.side == mind.side:
        _, best = _best_assault(survey(mind), fight)
        yield Order(question, {field.name: best for field in question.fields if field.name.startswith("stack")})


def _vanguard(ground: Ground, fight: Battle) -> list[Unit]:
    """Whole stacks, as many as fit, that have somewhere better to be."""
    going: list[Unit] = []
    prize = ground.prizes.get(fight.hex, 0)
    for stack in sorted(fight.stacks(ground.view, fight.side), key=lambda each: (-strength(each), each[0].hex)):
        lead, aim = stack[0], ground.aim(stack[0])
        is_needed = ground.garrisons(lead) and ground.prizes[lead.hex] >= prize
        is_forward = prize or ground.apart(fight.hex, aim) <= ground.apart(lead.hex, aim)
        if is_forward and not is_needed and command.regiments([*going, *stack]) <= STACKING:
            going += stack
    return going


def take_the_result(mind: Mind, question: Question) -> Iterator[Order]:
    """An attacker stays on a prize, and saves a hit where it has no wish to advance [15.6.1, 15.6.2]."""
    ways = _options(question, "way")
    if question.rule != "15.6.1" or not ways or not (fight := _under_way(mind.view)):
        return
    ground = survey(mind)
    if any(map(ground.garrisons, fight.units(mind.view, mind.side))):
        ways = [way for way in ways if "0r" in way] or ways
    if not _vanguard(ground, fight):
        ways = [way for way in ways if way.endswith("waives")] or ways
    # A way that ends in a hex would have all advance.
    yield from (Order(question, {"way": way}) for way in ways if not way[-1].isdigit())


def advance(mind: Mind, question: Question) -> Iterator[Order]:
    offered = _options(question, "advance")
    is_asked_who = question.title == "Who advances?"
    if not (offered or is_asked_who) or not (fight := _under_way(mind.view)):
        return
    going = _vanguard(survey(mind), fight)
    if not going and "stay" in offered:
        yield Order(question, {"advance": "stay"})
    going = going or max(fight.stacks(mind.view, mind.side), key=strength)  # One must follow [15.5.2.1].
    if is_asked_who:
        yield Order(question, {"units": [unit.id for unit in going]})
    else:
        is_all = len(going) == len(fight.units(mind.view, mind.side))
        yield Order(question, {"advance": offered[0] if is_all else "some"})
