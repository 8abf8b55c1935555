"""Reserves, retreats and pursuit."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import Turn
from referee.engine.state.questions import Question
from referee.rules.gulf_strike.computer import objectives, parties
from referee.rules.gulf_strike.computer.parties import Step, apart
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.hits import hits_left
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.ground.ground_movement import move_ground
from referee.rules.gulf_strike.ground.ground_orders import EVENLY, STAND, YIELD, order_for, set_ground_order
from referee.rules.gulf_strike.territory import ground_modes

STOUT = 4
"""A stack holds an objective while it can take more Hits than this."""


def hold_reserves(mind: Mind) -> Iterator[Order]:
    """Without the Initiative a reserve loses nothing, since it still moves in the third stage."""
    view = mind.view
    if not mind.may(ground_modes.assign_reserves):
        return
    held: list[Unit] = []
    for party in parties.troops(view, mind.side) if view.one(Turn).initiative != mind.side else ():
        if party not in objectives.garrisons(mind) and not ground_modes.beyond_capacity(view, [*held, *party]):
            held += party
    if {unit.id for unit in held} != {unit.id for unit in view.mine(Unit) if unit.mode == "reserve" and not unit.lost}:
        yield Order(ground_modes.assign_reserves, {"units": sorted(unit.id for unit in held)})


def commit_reserves(mind: Mind) -> Iterator[Order]:
    view = mind.view
    if clock.attacker(view) == mind.side or not view.theirs(Combat) or not mind.may(move_ground):
        return
    reserves = [party for party in parties.troops(view, mind.side) if parties.may_move(view, party)]
    for combat in view.theirs(Combat):
        for party in reserves if (defenders := combat.defending(view)) else ():
            formation = next((unit.formation for unit in defenders if unit.type == "ground"), party[0].formation)
            if any(step.hex == combat.hex for step in parties.steps(view, party, formation)):
                yield Step(combat.hex, formation).order(party)


def stand_or_yield(mind: Mind) -> Iterator[Order]:
    """The order for each stack that is attacked: to hold an objective while it can, and elsewhere to save Hits."""
    view = mind.view
    for combat in view.theirs(Combat):
        stack = [unit for unit in combat.defending(view) if unit.type == "ground"]
        is_stout = sum(hits_left(unit) for unit in stack if unit.is_assault) > STOUT
        retreat = STAND if is_stout and combat.hex in objectives.places(view) else YIELD
        if stack and order_for(view, stack).retreat != retreat:
            yield Order(set_ground_order, {"units": [u.id for u in stack], "retreat": retreat, "losses": EVENLY})


def pursue(mind: Mind, question: Question) -> Iterator[Order]:
    """Onto an objective, or else as near as it gets to one that is yet to be taken."""
    view = mind.view
    asked = {field.name: field for field in question.fields}
    if not (field := asked.get("pursue")):
        return
    able = mind.offered(Unit, asked.get("units"))
    places = objectives.places(view)
    wanted = [hex for hex in places if not objectives.is_ours(view, hex)]
    ends = [hex for hex, _ in field.choices if hex != STAND] if wanted or objectives.is_stronger(mind) else []
    for hex in sorted(ends, key=lambda hex: min((apart(view, hex, place) for place in wanted), default=0)):
        yield Order(question, {"pursue": hex})
        # All together they may be too many for one hex.
        for party in parties.troops(view, mind.side):
            if going := [unit.id for unit in party if unit in able]:
                yield Order(question, {"pursue": hex, "units": going})
