"""What an open question holds, as one seat knows it. Everything here is worked out from a view alone."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from referee.engine.state.questions import Deed, Hold, Question, Waiting
from referee.engine.state.world import View, World
from referee.engine.steps import Action
from referee.engine.things import UMPIRE, Id, Thing


def named_in(world: World, value: Any) -> Iterator[Thing]:
    """The things whose ids are anywhere in a JSON value."""
    if isinstance(value, Mapping):
        yield from named_in(world, [*value, *value.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from named_in(world, each)
    elif isinstance(value, str) and (thing := world.lookup(value)):
        yield thing


def with_companions(world: World, ids: Iterable[Id]) -> set[Id]:
    """These things, and all that is held with them."""
    found = set[Id]()
    fresh = list(ids)
    while fresh:
        if (id := fresh.pop()) not in found and (thing := world.lookup(id)):
            found.add(id)
            fresh += thing.held_with(world)
    return found


def own(view: View) -> list[Hold]:
    return view.all(Hold, view.viewer)


def held(view: View, action: Action[...]) -> dict[Id, Hold]:
    """What this seat may not use for an action, each with its hold. A correction may overtake a question."""
    binding = (hold for hold in own(view) if action.is_play and action.id not in hold.allows)
    return {id: hold for hold in binding for id in with_companions(view, hold.things)}


def waiting(view: View) -> list[str]:
    """What the seat is told of the pauses that it knows of."""
    notes = (each.name for each in (*view.all(Waiting), *own(view)))
    return list(dict.fromkeys(filter(None, notes)))


def reason(view: View, hold: Hold) -> str:
    if hold.questions:
        return f"Answer “{view.get(Question, hold.questions[0]).title}” first."
    return hold.name or " ".join(waiting(view))


def holding_the_phase(view: View) -> str:
    """Why this seat cannot end the phase, if it knows of a reason."""
    if view.viewer == UMPIRE:
        asked = next((each for each in view.all(Question) if each.purpose != "aside"), None)
        return f"{view.side_name(asked.side)} has yet to answer “{asked.title}”." if asked else ""
    # An aside has no hold, but its own side knows of it.
    asides = (f"Answer “{each.title}” first." for each in view.all(Question, view.viewer) if each.purpose == "aside")
    return next((reason(view, hold) for hold in own(view)), "") or next(asides, "")


def in_the_way(view: World, question: Question) -> Hold | None:
    """A question that invites other actions on its subjects cannot be answered while one of those is paused."""
    holds = view.all(Hold, question.side)
    if not (inviting := next((hold for hold in holds if hold.allows and question.id in hold.questions), None)):
        return None
    subjects = with_companions(view, inviting.things)
    # Only what was begun since: were an older deed in the way too, each could wait for the other.
    for hold in holds[holds.index(inviting) + 1 :]:
        deed = view.find(Deed, hold.deed)
        is_invited = deed and deed.side == question.side and deed.action in inviting.allows
        if is_invited and subjects & with_companions(view, hold.things):
            return hold
    return None
