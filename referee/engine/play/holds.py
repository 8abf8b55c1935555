"""What an open question holds, as one seat knows it. Everything here is worked out from a view alone."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from referee.engine.play import addressing
from referee.engine.state.commands import CHIEF, Team
from referee.engine.state.questions import Deed, Hold, Question, Waiting
from referee.engine.state.world import View, World
from referee.engine.steps import Action
from referee.engine.things import UMPIRE, Id, Thing
from referee.engine.words import listed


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


def concerning(view: View) -> list[Hold]:
    """Of the side's, those that are this commander's business."""
    return [
        hold for hold in own(view) if not view.seat or addressing.concerned(view, hold) & addressing.own_seats(view)
    ]


def held(view: View, action: Action[...]) -> dict[Id, Hold]:
    """What this seat may not use for an action, each with its hold. A correction may overtake a question."""
    binding = (hold for hold in own(view) if action.is_play and action.id not in hold.allows)
    return {id: hold for hold in binding for id in with_companions(view, hold.things)}


def _teammates_note(view: View, hold: Hold) -> str:
    """Nothing for a pause that is this seat's own."""
    if hold in concerning(view):
        return ""
    names = listed(Team(view, view.viewer).names(addressing.concerned(view, hold)))
    return f"Waiting for {names}." if hold.questions else f"An action that concerns {names} is paused."


def waiting(view: View) -> list[str]:
    """What the seat is told of the pauses that it knows of."""
    notes = (*_public(view), *(_teammates_note(view, hold) or hold.name for hold in own(view)))
    return list(dict.fromkeys(filter(None, notes)))


def keeping_it_waiting(view: View) -> list[str]:
    """The same, less those that only a commander's teammates wait for."""
    if not view.narrowing:
        return waiting(view)
    notes = (note for hold in concerning(view) for note in ([hold.name] if hold.name else _public(view)))
    return list(dict.fromkeys(notes))


def _public(view: View) -> list[str]:
    return [each.name for each in view.all(Waiting)]


def reason(view: View, hold: Hold) -> str:
    if note := _teammates_note(view, hold):
        return note
    if hold.questions:
        question = view.get(Question, hold.questions[0])
        asked = addressing.addressees(view, question) or {CHIEF}
        if view.seat and not asked & addressing.own_seats(view):
            return f"Waiting for {listed(Team(view, view.viewer).names(asked))}."
        return f"Answer “{question.title}” first."
    return hold.name or " ".join(waiting(view))


def why_held(view: View, id: Id, held: Mapping[Id, Hold]) -> str:
    thing = view.lookup(id)
    name = thing.card(view).title if thing else ""
    return f"{name or 'That'} is in an action that is not finished. {reason(view, held[id])}"


def holding_the_phase(view: View) -> str:
    """Why this seat cannot end the phase, if it knows of a reason."""
    if view.viewer == UMPIRE:
        asked = next((each for each in view.all(Question) if each.purpose != "aside"), None)
        return f"{view.side_name(asked.side)} has yet to answer “{asked.title}”." if asked else ""
    # An aside has no hold, but its own side knows of it.
    asides = (each for each in view.all(Question, view.viewer) if each.purpose == "aside")
    own_asides = (
        each for each in asides if (addressing.addressees(view, each) or {CHIEF}) & addressing.own_seats(view)
    )
    reasons = (*(reason(view, hold) for hold in concerning(view)), *(f"Answer “{e.title}” first." for e in own_asides))
    return next(filter(None, reasons), "")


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
