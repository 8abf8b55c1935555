"""Attacking on land, at good odds only."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.world import View
from referee.rules.gulf_strike.computer import engagement, logistics, marching, objectives, parties
from referee.rules.gulf_strike.computer.parties import Party, Step, apart, formation_value
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.pieces import CONTACT
from referee.rules.gulf_strike.counters.selection import ground_in, stacks
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import assault, combats
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory.going import BLOCKED, RIVER, Ground, with_engineers

FORMATIONS = (CONTACT, "hasty-assault", "deliberate-assault")
GOOD_ODDS = 2
"""The Hits that it must expect to give for each that it takes."""
MOST_PARTIES = 3


class Plan(NamedTuple):
    target: Unit
    steps: dict[Party, Step]


def _options(mind: Mind, party: Party) -> list[Step]:
    """From where it could attack in this segment. A garrison does not leave its post for that."""
    view = mind.view

    def work() -> list[Step]:
        if not parties.may_move(view, party):
            is_ready = not any(combats.barred(view, unit) for unit in party if combats.is_fighter(unit))
            return [parties.standing(party)] if is_ready else []
        post = objectives.garrisons(mind).get(party)
        affordable = (formation for formation in FORMATIONS if _can_pay(view, party, formation))
        return [step for each in affordable for step in parties.steps(view, party, each) if post in (None, step.hex)]

    return view.once((_options, party), work)


def _can_pay(view: View, party: Party, formation: str) -> bool:
    points = sum(formation_value(view, formation, supply_points.cost_column(unit)) for unit in party)
    return logistics.can_spare(view, party[0], int(points))


def _best_step(mind: Mind, party: Party, hex: str, taken: set[str]) -> Step | None:
    view = mind.view
    ground = Ground(view, mind.side)
    cell = view.cell("terrain", geography.terrain_of(view, hex), "Deliberate Assault", mind.side)
    may_deliberate = with_engineers(party) or bool(cell and cell.value == "allowed")

    def rank(step: Step) -> tuple[float, float]:
        river = 2 if ground.hexside(step.hex, hex) == RIVER else 1
        force = formation_value(view, step.formation, "attack multiple") / river
        return -force, step.cost + 4 * mind.whim.share("flank", party[0].name, step.hex)

    around = {each for each in geography.around(view, hex) if ground.hexside(each, hex) != BLOCKED} - taken
    steps = (s for s in _options(mind, party) if s.hex in around and (may_deliberate or s.formation != FORMATIONS[-1]))
    supplied = (s for s in sorted(steps, key=rank) if lines.traced(view, s.taken_by(party)[0]).line != "cut")
    return next(supplied, None)


def _at_hand(mind: Mind, hex: str) -> list[Party]:
    """The nearest few that are not yet engaged, the strongest first."""
    view = mind.view
    troops = parties.troops(view, mind.side)
    free = view.once(_at_hand, lambda: [party for party in troops if not combats.combat_of(view, party[0])])
    nearest = sorted(free, key=lambda party: apart(view, party[0].hex, hex))[: MOST_PARTIES + 1]
    return [p for p in free if p in nearest and apart(view, p[0].hex, hex) <= 1 + min(unit.ma or 0 for unit in p)]


def _plan(mind: Mind, target: Unit) -> Plan | None:
    view, hex = mind.view, target.hex
    steps: dict[Party, Step] = {}
    for party in _at_hand(mind, hex):
        may_join = len(steps) < MOST_PARTIES and engagement.may_attack(view, party[0], target)
        if may_join and (step := _best_step(mind, party, hex, {step.hex for step in steps.values()})):
            steps[party] = step
    if not steps:
        return None
    attackers = [unit for party, step in steps.items() for unit in step.taken_by(party) if combats.is_fighter(unit)]
    suffered, inflicted = assault.expected_hits(view, attackers, ground_in(view, hex, mind.enemy))
    if inflicted < max(1, mind.whim.weighed(GOOD_ODDS, "boldness") * suffered):
        return None
    return Plan(target, steps)


def _orders(plan: Plan) -> Iterator[Order]:
    """The parties close up one by one, and the combat is declared when all are there."""
    moves = [step.order(party) for party, step in plan.steps.items() if step[:2] != parties.standing(party)[:2]]
    units = [unit.id for party in plan.steps for unit in party if combats.is_fighter(unit)]
    yield from moves or [Order(combats.declare_combat, {"target": plan.target.id, "units": units})]


def attack(mind: Mind) -> Iterator[Order]:
    """Objectives first, and then the weakest stacks."""
    view = mind.view
    if not marching.may_manoeuvre(mind):
        return
    declared = {combat.hex for combat in view.all(Combat)}
    foes = stacks(view, mind.enemy)
    targets = (min(foes[hex], key=lambda unit: unit.name) for hex in sorted(foes.keys() - declared) if hex)

    def priority(target: Unit) -> tuple[bool, float]:
        weakness = mind.whim.weighed(1 + parties.strength(foes[target.hex]), "assault", target.hex)
        return target.hex not in objectives.places(view), weakness

    for target in sorted(targets, key=priority):
        if not geography.is_strategic(target.hex) and (plan := _plan(mind, target)):
            yield from _orders(plan)


def resolve(mind: Mind) -> Iterator[Order]:
    for combat in mind.view.mine(Combat) if mind.may(assault.ground_attack) else ():
        yield Order(assault.ground_attack, {"combat": combat.id})
