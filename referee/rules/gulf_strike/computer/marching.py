"""Moving on land: towards each party's goal, in supply, and dug in where the enemy is near."""

from collections.abc import Iterator, Mapping
from itertools import islice

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.map import tracing
from referee.engine.state.world import View
from referee.rules.gulf_strike.computer import objectives, parties
from referee.rules.gulf_strike.computer.parties import Party, Step, apart, nearest_enemy, strength
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.hits import hits_left
from referee.rules.gulf_strike.counters.pieces import CONTACT
from referee.rules.gulf_strike.ground.ground_movement import move_ground
from referee.rules.gulf_strike.ground.routes import FAR
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.territory.going import Gait, Ground

NEAR, REAR = 3, 15
"""In hexes from the enemy. Travel formation invites bombing, and is kept for the rear."""
EXPOSED = 4
"""In MP: the detour that is worth making, not to end beside stronger troops."""
TRIES = 4


def may_manoeuvre(mind: Mind) -> bool:
    return clock.attacker(mind.view) == mind.side and mind.may(move_ground)


def _to_go(view: View, party: Party, goal: str) -> Mapping[str, float]:
    """The MP to the goal from each hex that is nearer than the party, were there no enemy."""
    ground = Ground(view, view.viewer)
    lead = max(party, key=lambda unit: unit.is_armor).changed({"formation": CONTACT})
    entries = Gait(ground, lead, party, guesses_cells=False).entries

    def back(here: str) -> list[tuple[str, float]]:
        return [(there, entries[here][crossed]) for there, crossed in ground.exits(here)]

    return tracing.cheapest([goal], back, FAR, party[0].hex).costs


def _is_exposed(view: View, party: Party, hex: str) -> bool:
    beside = (foe for foe in parties.troops(view, view.enemy(view.viewer)) if apart(view, hex, foe[0].hex) == 1)
    return sum(map(strength, beside)) > strength(party)


def towards(mind: Mind, party: Party, goal: str, formations: tuple[str, ...]) -> Iterator[Order]:
    """The best few moves that leave it in supply. Of those to one hex, that in the earliest of `formations`."""
    view, here = mind.view, party[0].hex
    to_go = _to_go(view, party, goal)

    def rank(step: Step) -> tuple[float, int]:
        is_risky = step.hex != goal and _is_exposed(view, party, step.hex)
        whim = mind.whim.share("march", party[0].name, step.hex)
        return to_go[step.hex] + EXPOSED * is_risky + whim, formations.index(step.formation)

    steps = (step for formation in formations for step in parties.steps(view, party, formation))
    ranked = sorted((step for step in steps if step.hex in to_go), key=rank)
    is_cut = bool(ranked and lines.cut_off_in(view, party, [here]))
    supplied = (step for step in ranked if is_cut or not lines.cut_off_in(view, party, [step.hex]))
    for step in islice(supplied, TRIES):
        if (step.hex, step.formation) == (here, party[0].formation):
            return
        yield step.order(party)


def _formations(mind: Mind, party: Party, goal: str) -> tuple[str, ...]:
    view, here = mind.view, party[0].hex
    if party in objectives.garrisons(mind):
        return "deliberate-defense", "hasty-defense", CONTACT
    if objectives.is_ours(view, goal) and nearest_enemy(view, goal) <= objectives.THREAT:
        return "hasty-defense", CONTACT
    return (CONTACT, "travel") if nearest_enemy(view, here) > REAR else (CONTACT,)


def advance(mind: Mind) -> Iterator[Order]:
    """Troops that are half destroyed reconstitute instead, once the enemy leaves them alone."""
    view = mind.view
    for party in parties.troops(view, mind.side) if may_manoeuvre(mind) else ():
        if not parties.may_move(view, party):
            continue
        here = party[0].hex
        if any(unit.hits > hits_left(unit) for unit in party) and nearest_enemy(view, here) > NEAR:
            yield from towards(mind, party, here, ("reconstitution",))
        else:
            goal = objectives.goal(mind, party)
            yield from towards(mind, party, goal, _formations(mind, party, goal))


def follow(mind: Mind) -> Iterator[Order]:
    """Headquarters and guns that are on their own keep behind their nation's best troops, out of the enemy's way."""
    view = mind.view
    for party in parties.of_side(view, mind.side) if may_manoeuvre(mind) else ():
        if strength(party) or party[0].is_truck or party[0].role == "air-defense" or not parties.may_move(view, party):
            continue
        here = party[0].hex
        leads = [each[0].hex for each in parties.troops(view, mind.side) if each[0].nation == party[0].nation]

        def rank(step: Step, lead: str = next(iter(leads), here)) -> tuple[int, int, float]:
            return -min(NEAR, nearest_enemy(view, step.hex)), max(NEAR, apart(view, step.hex, lead)), step.cost

        for step in sorted(parties.steps(view, party, CONTACT), key=rank)[:TRIES]:
            if step.hex == here:
                break
            if not lines.cut_off_in(view, party, [step.hex]):
                yield step.order(party)
