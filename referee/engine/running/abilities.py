"""Whether an own counter can move, fly or fire now, and if not, why: asked of the checks that would refuse it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.play import holds, timing
from referee.engine.play.table import StepContext, Table
from referee.engine.play.timing import Objection
from referee.engine.play.turns import Turn, phase
from referee.engine.running import offers, outlook
from referee.engine.state.commands import Teammates
from referee.engine.state.questions import Pause
from referee.engine.state.world import T, View, World
from referee.engine.steps import Action, Phase
from referee.engine.things import Thing


@dataclass(frozen=True)
class Use(Generic[T]):
    """A hook: a principal action for a kind of counter. Of several uses with one verb, any will do.

    `check` and `attempt` call the step's own checks. They get a table over the seat's view, which is thrown away.
    """

    verb: str
    """What follows "It can"."""
    action: Action[...]
    kind: type[T]
    suits: Callable[[View, T], object]
    values: Callable[[View, T], Values]
    """The form's values that pick this counter. The form must have the first, and may lack the others."""
    unlisted: Objection
    """What it means that the form does not list the counter, against any target."""
    check: Callable[[Table, T], object] = lambda t, thing: None
    """What is wrong with the counter itself, whatever the phase."""
    attempt: Callable[[Table, T, Any], object] = lambda t, thing, target: None
    """What else would stop it now, such as its cost."""
    aim: str = ""
    """The field that picks a target."""
    is_near: Callable[[View, T, Any], object] = lambda view, thing, target: True
    """The form's own test of range, which spares drawing it for every target."""
    board_decides: Callable[[View], bool] = lambda view: False
    """Whether the step takes the player's word on range, so that to have no target is no refusal."""
    closed: str = ""
    """Why the action is not offered. With no reason, this game does not use it."""


@dataclass(frozen=True)
class Ability:
    verb: str
    action: Action[...]
    values: Values
    """For the action's form."""
    reasons: Sequence[Objection] = ()
    """None if it can."""
    next_phase: Phase | None = None
    is_next_turn: bool = False
    is_doubtful: bool = False
    """It is only the app's hexes that are against it, and the board may know better."""


def _refusal(view: View, check: Callable[[Table], object]) -> Objection | None:
    try:
        with suppress(Pause):  # A question, such as for a chart's cell, refuses nothing.
            check(Table(view, view.viewer, StepContext(seat=view.seat)))
    except Refusal as refusal:
        return Objection(refusal.reason, refusal.rule)
    return None


def _barred(view: View, use: Use[Any], values: Values) -> str:
    """What a submission meets before its form is read."""
    if not use.action.when(view):
        return use.closed
    if reason := offers.why_closed(view, use.action):
        return reason
    named = list(holds.named_in(view, values))
    held = holds.held(view, use.action)
    if taken := next((thing for thing in named if thing.id in held), None):
        return holds.why_held(view, taken.id, held)
    lent = (thing for thing in named if view.narrowing and thing.id in Teammates(view))
    return next((Teammates(view).why_not(thing) for thing in lent), "")


def _not_listed(view: View, use: Use[Any], values: Values) -> Objection | None:
    fields = {field.name: field for field in offers.form(view, use.action, values)}
    if next(iter(values)) not in fields:
        return use.unlisted
    for field in (fields[name] for name in values if name in fields and fields[name].picks_things):
        for id in values[field.name] if field.many else [values[field.name]]:
            if not field.takes(id):
                return use.unlisted
            if words := offers.why_aside(view, field, id):
                return Objection(f"{words}.", use.unlisted.rule)
    return None


def _targets(view: View, use: Use[T], thing: T, values: Values) -> Iterator[Thing]:
    for field in (each for each in offers.form(view, use.action, values) if each.name == use.aim):
        listed = (view.get(Thing, id) for id, _ in field.choices)
        yield from (each for each in listed if use.is_near(view, thing, each))


def _obstacle(view: View, use: Use[T], thing: T, values: Values, target: Thing | None) -> Objection | None:
    return (
        timing.objection(view, view.viewer, use.action.id, values)
        or _refusal(view, lambda t: use.attempt(t, thing, target))
        or _not_listed(view, use, values)
    )


def _best_try(view: View, use: Use[T], thing: T, values: Values) -> tuple[Values, Objection | None]:
    """Values with which it can go ahead, or else what stops it against the likeliest target."""
    if not use.aim:
        return values, _obstacle(view, use, thing, values, None)
    failed = []
    for target in _targets(view, use, thing, values):
        aimed = {**values, use.aim: target.id}
        if not (found := _obstacle(view, use, thing, aimed, target)):
            return aimed, None
        failed.append((aimed, found))
    held = offers.left_out(view, use.action, values) if not failed else ""
    otherwise = Objection(held, "") if held else use.unlisted
    return next((each for each in failed if each[1] != use.unlisted), (values, otherwise))


def _next_chance(view: View, use: Use[Any], values: Values) -> World | None:
    later = outlook.ahead(view) if view.option("track_sequence") else ()
    return next((world for world in later if not timing.objection(world, view.viewer, use.action.id, values)), None)


def _ability(view: View, use: Use[T], thing: T) -> Ability:
    values = use.values(view, thing)
    if reason := _barred(view, use, values):
        return Ability(use.verb, use.action, values, [Objection(reason, "")])
    unfit = _refusal(view, lambda t: use.check(t, thing))
    tried, obstacle = (values, unfit) if unfit else _best_try(view, use, thing, values)
    if not obstacle:
        return Ability(use.verb, use.action, tried)
    # With a target in reach, the timetable has already been asked about it.
    untimely = timing.objection(view, view.viewer, use.action.id, tried)
    if not untimely:
        has_no_target = obstacle == use.unlisted or obstacle.reason == offers.left_out(view, use.action, values)
        is_doubtful = has_no_target and use.board_decides(view)
        return Ability(use.verb, use.action, tried, [obstacle], is_doubtful=is_doubtful)
    if unfit:
        return Ability(use.verb, use.action, tried, list(dict.fromkeys([untimely, unfit])))
    if not (then := _next_chance(view, use, values)):
        return Ability(use.verb, use.action, tried, [untimely])
    is_next_turn = then.one(Turn).number > view.one(Turn).number
    return Ability(use.verb, use.action, tried, [untimely], phase(then), is_next_turn)


def uses_of(view: View, thing: Thing) -> list[Use[Any]]:
    if not view.is_side or thing.side != view.viewer:
        return []
    suited = (use for use in view.game.hooks_of(Use) if isinstance(thing, use.kind) and use.suits(view, thing))
    return [use for use in suited if use.closed or use.action.when(view)]


def abilities(view: View, thing: Thing) -> list[Ability]:
    """One for each verb that applies to an own counter: the first use that it can make, or else the first."""
    found: dict[str, Ability] = {}
    for use in uses_of(view, thing):
        if use.verb not in found:
            found[use.verb] = _ability(view, use, thing)
        elif found[use.verb].reasons and not (other := _ability(view, use, thing)).reasons:
            found[use.verb] = other
    return list(found.values())
