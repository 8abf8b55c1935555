"""Standing orders: they decide reactions in a blind game, where stopping to ask would betray a unit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Values, flag
from referee.engine.forms.unit_fields import pick_many
from referee.engine.game import Game
from referee.engine.play.declare import step
from referee.engine.play.table import StepContext, Table
from referee.engine.state.questions import Pause
from referee.engine.state.world import World
from referee.engine.steps import Option, Step
from referee.engine.things import NONE, Id, Thing
from referee.engine.words import listed
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.units import Marker, Unit, under

CHECKPOINTS = Option(
    flag("checkpoints", "Checkpoints", help="Both phones confirm at fixed points, and “Ask me” waits for them."),
    "Double-blind",
)
ANSWERS = {"yes": "Always", "no": "Never", "ask": "Ask me"}
ANY_NUMBER = 999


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
SHIP_DEFENSE = Reaction("ship-defense", "Ships fire at aircraft that strike them", SHIP_ANTI_AIR.applies)


@dataclass(frozen=True)
class Sorties:
    """How many an aircraft has left, if a title does not keep that in its `sorties`."""

    left: Callable[[World, Any], int]


@cache
def _sorties(game: Game) -> Sorties:
    declared = game.hooks_of(Sorties)
    return next(iter(declared), Sorties(lambda world, unit: int(unit.sorties)))


@cache
def reactions(game: Game) -> dict[str, Reaction]:
    return {reaction.id: reaction for reaction in game.hooks_of(Reaction)}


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


def is_forbidden(world: World, side: str, reaction: Reaction) -> bool:
    """Whether no unit of the side may react so, which spares the search for those that could."""
    own = (order for order in world.all(Order, side) if order.name == reaction.id and order.unit)
    return all(order.answer == "no" for order in (side_order(world, side, reaction), *own))


def is_in_area(world: World, order: Order, hex: str) -> bool:
    span = bands.span(world, order.centre, hex)
    return not order.centre or (span is not None and span.range <= order.radius)


def verdict(world: World, reaction: Reaction, unit: Unit, marker: Marker) -> str:
    """What a unit's orders say of this marker: "yes", "no" or "ask". Only what its side has detected counts."""
    order = order_for(world, reaction, unit)
    if not is_in_area(world, order, marker.hex):
        return "no"
    if order.smallest > 1 and sum(each.is_detected for each in under(world, marker)) < order.smallest:
        return "no"
    is_held_back = order.reserve and unit.is_air and _sorties(world.game).left(world, unit) <= order.reserve
    return "no" if is_held_back else order.answer


def most_at_once(world: World, side: str, reaction: Reaction, limit: int = 0) -> int:
    """The lower of the rules' limit and the side's order."""
    return min(filter(None, (limit, side_order(world, side, reaction).most)), default=ANY_NUMBER)


def react(
    t: Table, reaction: Reaction, units: Sequence[Unit], marker: Marker, then: Step[...], limit: int = 0, **extras: Any
) -> bool:
    """Queue `then(marker=, units=, **extras)` for those of `units`, best first, whose orders say so.

    A `limit` is the most that the rules let act together, and nobody then joins those that act unasked.
    """
    if not units:
        return False
    side = units[0].side
    verdicts = {unit.id: verdict(t, reaction, unit, marker) for unit in units}
    most = most_at_once(t, side, reaction, limit)
    if willing := [id for id, said in verdicts.items() if said == "yes"][:most]:
        t.then_as(side, then, marker=marker.id, units=willing, **extras)
        if limit or len(willing) == most:
            return True
    asked = {id for each in t.referring(Decision, marker, "marker") if each.name == reaction.id for id in each.units}
    if not (unsure := [id for id, said in verdicts.items() if said == "ask" and id not in asked]):
        return bool(willing)
    room = most - len(willing) if willing else limit
    decision = t.add(
        Decision(
            side=side, name=reaction.id, marker=marker.id, units=tuple(unsure), step=then.id, extras=extras, limit=room
        )
    )
    if t.option("checkpoints"):
        return bool(willing)
    t.then_as(side, decide, decision=decision.id)
    return True


def defenders(t: Table, raid: Marker, guns: Sequence[Unit], struck: Sequence[Id], rule: str) -> list[Unit]:
    """Those of `guns` that fire at a strike over its target, in a blind game.

    With checkpoints the strike's own has passed, so "Ask me" is put only for guns that the attacker knows of.
    """
    fleets = {gun.marker for gun in t.each(Unit, struck) if gun.type == "surface" and gun.marker}
    attacked = {gun.id for gun in guns if gun.id in struck or gun.marker in fleets}
    by_reaction: dict[Reaction, list[Unit]] = {}
    for gun in sorted(guns, key=lambda gun: gun.id not in struck):
        reaction = ANTI_AIR if not gun.is_naval else SHIP_DEFENSE if gun.id in attacked else SHIP_ANTI_AIR
        by_reaction.setdefault(reaction, []).append(gun)
    chosen: set[Id] = set()
    unsure: list[Unit] = []
    room = 0
    for reaction, group in by_reaction.items():
        most = most_at_once(t, group[0].side, reaction)
        willing = [gun.id for gun in group if verdict(t, reaction, gun, raid) == "yes"][:most]
        asking = [gun for gun in group if verdict(t, reaction, gun, raid) == "ask" and len(willing) < most]
        if t.option("checkpoints"):
            asking = [gun for gun in asking if gun.id in attacked or gun.is_public(t)]
        chosen.update(willing)
        unsure += asking
        room += min(len(asking), most - len(willing))
    if unsure:
        field = pick_many("units", "Fire", unsure, high=room, optional=True)
        chosen.update(t.ask(unsure[0].side, f"Fire at {raid.name} over its target?", field, rule=rule)["units"])
    return [gun for gun in guns if gun.id in chosen]


def awaits_checkpoint(world: World, gun: Unit, raid: Marker) -> bool:
    """Whether a gun that the enemy may not know of must have its "Ask me" put at the checkpoint before a strike."""
    reaction = SHIP_ANTI_AIR if gun.is_naval else ANTI_AIR
    return (
        bool(world.option("checkpoints")) and not gun.is_public(world) and verdict(world, reaction, gun, raid) == "ask"
    )


def heading(world: World, decision: Decision) -> str:
    marker = world.get(Marker, decision.marker)
    return f"{reactions(world.game)[decision.name].title}: {marker.contact_name} at {marker.hex}"


def _would_act(t: Table, decision: Decision, units: Sequence[Id]) -> bool:
    """The reaction's own step knows best, so it is tried on a table that is then thrown away."""
    trial = Table(t, decision.side, StepContext()).after(t)
    try:
        t.game.steps[decision.step].run(trial, marker=decision.marker, units=list(units), **decision.extras)
    except Pause:
        return True
    except Refusal:
        return False
    return trial.changes != t.changes or bool(trial.calls)


def able(t: Table, decision: Decision) -> list[Unit]:
    """Those of its units that could react now, and whose orders still let them."""
    marker = t.find(Marker, decision.marker)
    reaction = reactions(t.game)[decision.name]
    if not marker or not marker.seen:
        return []
    units = [unit for id in decision.units if (unit := t.find(Unit, id))]
    allowed = [unit for unit in units if verdict(t, reaction, unit, marker) != "no"]
    return [unit for unit in allowed if _would_act(t, decision, [unit.id])]


def choice_of(world: World, decision: Decision, name: str, label: str, units: Sequence[Unit]) -> Field:
    most = most_at_once(world, decision.side, reactions(world.game)[decision.name], decision.limit)
    help = f"At most {most}." if most < len(units) else ""
    return pick_many(name, label, units, high=most, optional=True, help=help)


def carry_out(t: Table, decision: Decision, units: Sequence[Id]) -> None:
    """Aircraft go one base at a time."""
    flights: dict[Id, list[Id]] = {}
    for unit in t.each(Unit, units):
        flights.setdefault(unit.base if unit.is_air else NONE, []).append(unit.id)
    for flight in flights.values():
        call = {"then": decision.step, "extras": decision.extras}
        t.then_as(decision.side, react_as_picked, marker=decision.marker, units=flight, call=call)


@step("react-as-picked")
def react_as_picked(t: Table, marker: Id, units: Sequence[Id], call: Values) -> None:
    """An earlier pick may have ended the raid or spent the supply, and its side is then told."""
    decision = Decision(side=t.side, marker=marker, step=call["then"], extras=call["extras"])
    going = [id for id in units if _would_act(t, decision, [id])]
    while going and not _would_act(t, decision, going):
        going.pop()
    if left := [unit.name for id in units if id not in going and (unit := t.find(Unit, id))]:
        t.say(f"{listed(left)} can no longer react, and nothing is spent.", style="notice")
    if going:
        t.then(t.game.steps[decision.step], marker=marker, units=going, **decision.extras)


@step("decide-reaction")
def decide(t: Table, decision: Id) -> None:
    if not (due := t.find(Decision, decision)):
        return
    if not (units := able(t, due)):
        t.remove(due)
        return
    fields = choice_of(t, due, "units", "With", units), flag("again", "If none, ask again in its next hex")
    answer = t.ask(due.side, heading(t, due), *fields, help="Pick none to let it pass.")
    carry_out(t, due, answer["units"])
    if answer["again"] and not answer["units"]:
        t.remove(due)
    else:
        t.change(due, step="")
