"""Meeting the enemy's ships as they move: by standing order, or by giving chase [17.4]."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.rules.red_strike.battlefield.moving_ships import moving_enemies
from referee.rules.red_strike.computer.sea import attacks, fleets
from referee.rules.red_strike.counters.units import Unit, ships, stack
from referee.rules.red_strike.naval import naval_interception
from referee.rules.red_strike.naval.activations import Chase
from referee.rules.red_strike.naval.naval_interception import AMBUSH
from referee.rules.strike.blind import giving_orders
from referee.rules.strike.computer.courses import Course, apart
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.orders import standing_orders

STRIDE = 2
"""The hexes of one step [17.4]."""
LONGEST_CHASE = 4


def _is_stalking(view: View, ship: Unit) -> bool:
    """A submarine with nothing to guard, and a prize within a turn's sail."""
    if not ship.is_submerged or fleets.wards(view):
        return False
    prizes = (each for each in fleets.contacts(view) if each.role in fleets.WARDS)
    return any(apart(view, where(view, ship), where(view, each)) <= (ship.ma or 0) for each in prizes)


def lie_in_wait(mind: Mind) -> Iterator[Order]:
    """Ships attack what passes. Not an escort, which would then be left behind, nor one that has a better target."""
    view = mind.view
    if not view.blind or not ships(view):
        return
    yield Order(giving_orders.set_order, {"reaction": AMBUSH.id, "answer": "yes"}, once_a="game")
    guarded = {ward.marker for ward in fleets.wards(view)}
    for ship in ships(view):
        is_held = ship.marker in guarded or ship.role == "ssbn" or _is_stalking(view, ship)
        if is_held != (standing_orders.order_for(view, AMBUSH, ship).answer == "no"):
            fields = {
                "reaction": AMBUSH.id,
                "units": [ship.id],
                "answer": "no" if is_held else "yes",
            }
            yield Order(giving_orders.set_order, fields)


def _press_the_chase(mind: Mind, chase: Chase) -> Iterator[Order]:
    view = mind.view
    hunter, quarry = view.find(Marker, chase.hunter), view.find(Marker, chase.quarry)
    fleet = fleets.fleet_of(view, hunter) if hunter else None
    if fleet and quarry:
        for attack in attacks.worthwhile(mind, fleet, stack(view, quarry), LONGEST_CHASE):
            way = attacks.approach(mind, fleet, attack)
            yield from fleets.sail(mind, fleet, Course(way.start, way.hexes[:STRIDE], way.costs[:STRIDE]))
    yield Order(naval_interception.break_off, tag=chase.id)


def give_chase(mind: Mind) -> Iterator[Order]:
    """After a moving ship that is a step or two out of range."""
    view = mind.view
    if not fleets.in_enemy_segment(view):
        return
    if chase := view.mine(Chase).first():
        yield from _press_the_chase(mind, chase)
        return
    targets = list(moving_enemies(view))
    for fleet in (fleet for fleet in fleets.able_fleets(view) if fleet.is_free) if targets else ():
        for attack in attacks.worthwhile(mind, fleet, targets, LONGEST_CHASE):
            if 0 < len(attacks.approach(mind, fleet, attack).hexes) <= LONGEST_CHASE:
                fields = {"target": attack.target.marker, "units": [ship.id for ship in fleet.ships]}
                yield Order(naval_interception.naval_intercept, fields)


def meet_or_let_go(mind: Mind, question: Question) -> Iterator[Order]:
    """At one board: whether to intercept a stack that has moved, or to turn on an interceptor."""
    if question.rule == "17.4" and question.fields[0].name == "pass":
        yield from attacks.fire_in_range(mind)
        yield from give_chase(mind)
        yield Order(question, {"pass": "pass"})
