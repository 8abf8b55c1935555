"""Standing orders: they decide reactions in a blind game, where stopping to ask would betray a unit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from referee.engine.declare import Option, Step, step
from referee.engine.fields import flag
from referee.engine.game import Game
from referee.engine.picks import pick_many
from referee.engine.table import Table
from referee.engine.things import NONE, Id, Thing
from referee.engine.world import World
from referee.rules.strike import bands
from referee.rules.strike.units import Marker, Unit, under

CHECKPOINTS = Option(
    flag("checkpoints", "Checkpoints", help="Both phones confirm at fixed points, and “Ask me” waits for them."),
    "Double-blind",
)
ANSWERS = {"yes": "Always", "no": "Never", "ask": "Ask me"}


@dataclass(frozen=True)
class Reaction:
    """Something that a unit may do in the enemy's move. A title may declare more."""

    id: str
    title: str
    applies: Callable[[Unit], bool]
    default: str = "yes"
    most: int = 0
    """How many units react at once unless an order says otherwise; 0 for all."""


def _fights(unit: Unit) -> bool:
    return unit.is_air and unit.has("aa")


INTERCEPT = Reaction("intercept", "Intercept from a base", _fights, most=2)
CAP = Reaction("cap", "Intercept from CAP", _fights)
ANTI_AIR = Reaction("anti-air", "Anti-air fire", lambda unit: unit.has("aa") and not (unit.is_air or unit.is_naval))
SHIP_ANTI_AIR = Reaction(
    "ship-anti-air", "Ships fire at passing aircraft", lambda unit: unit.type == "surface" and unit.has("aa"), "no"
)


@cache
def reactions(game: Game) -> dict[str, Reaction]:
    return game.declared(Reaction, lambda reaction: reaction.id)


@dataclass(frozen=True, kw_only=True)
class Order(Thing):
    """Its name is a reaction's id. With no unit it is the side's order, for every unit without one of its own."""

    kind = "order"

    unit: Id = NONE
    answer: str = "yes"
    centre: str = ""
    radius: int = 0
    """With a centre, the target must be within this many hexes of it."""
    smallest: int = 1
    """The fewest detected units worth reacting to."""
    reserve: int = 0
    """Sorties that an aircraft holds back."""
    most: int = 0


@dataclass(frozen=True, kw_only=True)
class SearchOrder(Thing):
    """When a side's units use their one attempt in a range band."""

    kind = "search-order"

    early: bool = False


@dataclass(frozen=True, kw_only=True)
class Decision(Thing):
    """An "Ask me" that has come up, named for its reaction. It waits for a checkpoint while it has a step."""

    kind = "decision"

    marker: Id = NONE
    units: tuple[Id, ...] = ()
    step: str = ""
    extras: dict[str, Any] = field(default_factory=dict)
    limit: int = 0

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return None


def searches_early(world: World, unit: Unit) -> bool:
    return world.one(SearchOrder, unit.side).early


def side_order(world: World, side: str, reaction: Reaction) -> Order:
    found = (order for order in world.all(Order, side) if order.name == reaction.id and not order.unit)
    return next(found, None) or Order(side=side, name=reaction.id, answer=reaction.default, most=reaction.most)


def order_for(world: World, reaction: Reaction, unit: Unit) -> Order:
    own = (order for order in world.referring(Order, unit, "unit") if order.name == reaction.id)
    return next(own, None) or side_order(world, unit.side, reaction)


def verdict(world: World, reaction: Reaction, unit: Unit, marker: Marker) -> str:
    """What a unit's orders say of this marker: "yes", "no" or "ask". Only what its side has detected counts."""
    order = order_for(world, reaction, unit)
    if order.centre:
        span = bands.span(world, order.centre, marker.hex)
        if span is None or span.range > order.radius:
            return "no"
    if order.smallest > 1 and sum(each.is_detected for each in under(world, marker)) < order.smallest:
        return "no"
    return "no" if order.reserve and unit.is_air and getattr(unit, "sorties", 0) <= order.reserve else order.answer


def react(
    t: Table, reaction: Reaction, units: Sequence[Unit], marker: Marker, then: Step[...], limit: int = 0, **extras: Any
) -> bool:
    """Queue `then(marker=, units=, **extras)` for those of `units`, best first, whose orders say so."""
    if not units:
        return False
    side = units[0].side
    verdicts = {unit.id: verdict(t, reaction, unit, marker) for unit in units}
    most = min(filter(None, (limit, side_order(t, side, reaction).most)), default=None)
    if willing := [id for id, said in verdicts.items() if said == "yes"][:most]:
        t.then_as(side, then, marker=marker.id, units=willing, **extras)
        return True
    asked = {id for each in t.referring(Decision, marker, "marker") if each.name == reaction.id for id in each.units}
    if not (unsure := [id for id, said in verdicts.items() if said == "ask" and id not in asked]):
        return False
    decision = t.add(
        Decision(
            side=side, name=reaction.id, marker=marker.id, units=tuple(unsure), step=then.id, extras=extras, limit=limit
        )
    )
    if not t.option("checkpoints"):
        t.then_as(side, decide, decision=decision.id)
    return not t.option("checkpoints")


def heading(world: World, decision: Decision) -> str:
    marker = world.get(Marker, decision.marker)
    return f"{reactions(world.game)[decision.name].title}: {marker.name} at {marker.hex}"


def carry_out(t: Table, decision: Decision, units: Sequence[Id]) -> None:
    t.change(decision, step="")
    if units:
        t.then_as(decision.side, t.game.steps[decision.step], marker=decision.marker, units=units, **decision.extras)


@step("decide-reaction")
def decide(t: Table, decision: Id) -> None:
    due = t.find(Decision, decision)
    if not due or not (marker := t.find(Marker, due.marker)) or not marker.seen:
        return
    fields = (
        pick_many("units", "With", t.each(Unit, due.units), high=due.limit or 999, optional=True),
        flag("again", "If none, ask again in its next hex"),
    )
    answer = t.ask(due.side, heading(t, due), *fields, help="Pick none to let it pass.")
    carry_out(t, due, answer["units"])
    if answer["again"] and not answer["units"]:
        t.remove(due)
