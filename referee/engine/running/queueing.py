"""Whether a step must wait its turn behind another deed's question.

This is for what its side could not foresee: whatever it picks, or plainly changes, has been refused already.
"""

from collections.abc import Callable, Iterator

from referee.engine.errors import Refusal
from referee.engine.play.holds import in_the_way, named_in, with_companions
from referee.engine.play.pauses import offered
from referee.engine.play.table import Table
from referee.engine.state.questions import Deed, Hold, Pause, Question
from referee.engine.state.world import World
from referee.engine.things import UMPIRE, Id, Thing

Resume = Callable[[Deed], Table]
"""A fresh table for the step on which a deed is paused."""


def must_queue(truth: World, deed: Deed, step: Table, resume: Resume) -> bool:
    if not truth.all(Hold):
        return False
    origin = truth.find(Deed, deed.parent) or deed
    action = truth.game.actions.get(origin.action)
    if not (action and action.is_play) or origin.amends or origin.side == UMPIRE:
        return False
    holds = _binding(truth, deed)
    return _uses_what_is_held(truth, deed, step, holds) or _ends_a_question(truth, deed, step, holds, resume)


def _binding(truth: World, deed: Deed) -> list[Hold]:
    """The holds of the other deeds that this one may have to wait for."""
    # Waiting behind a question that cannot itself be answered could close a circle.
    asking = {each.deed for each in truth.all(Question) if not in_the_way(truth, each)} - {deed.id, deed.parent}
    inviting = {each.deed for each in truth.all(Hold, deed.side) if each.allows}
    return [
        hold
        for hold in truth.all(Hold)
        if hold.deed in asking - inviting
        and truth.get(Deed, hold.deed).parent != (deed.id or None)
        and not (hold.is_request and hold.side != deed.side)
    ]


def _uses_what_is_held(truth: World, deed: Deed, step: Table, holds: list[Hold]) -> bool:
    """A hold that this deed's side knows nothing of holds only the enemy's things."""
    held: set[Id] = set()
    for hold in holds:
        things = named_in(truth, list(with_companions(truth, hold.things)))
        held.update(thing.id for thing in things if hold.side in (deed.side, thing.side))
    if not held:
        return False
    used = {*step.changes, *(thing.id for thing in named_in(truth, deed.calls[0][1]))}
    used.update(id for ask in step.asked for id in offered(ask))
    return not used.isdisjoint(held) or not held.isdisjoint(_joined(truth, step))


def _joined(truth: World, step: Table) -> Iterator[Id]:
    """What the step gives a unit to that it was not with before, such as the base at which it lands."""
    for id, now in step.changes.items():
        if now and type(now).contact is not Thing.contact:
            was = truth.lookup(id)
            yield from set(now.references()).difference(was.references() if was else ())


def _ends_a_question(truth: World, deed: Deed, step: Table, holds: list[Hold], resume: Resume) -> bool:
    """Whether the step would take a choice away, as by spending the supply or filling the base that it needs.

    Only a pause that its side knows of counts. Of two answers that need the same thing, the first has it.
    """
    if not step.changes or step.asked:
        return False
    known = (truth.get(Deed, hold.deed) for hold in holds if hold.side == deed.side)
    return any(_is_asked_no_more(truth, paused, step, resume) for paused in known)


def _is_asked_no_more(truth: World, paused: Deed, step: Table, resume: Resume) -> bool:
    questions = truth.referring(Question, paused, "deed")
    # A step that itself withdraws the question, such as the end of the game, means to.
    if any(each.purpose in ("cell", "request") or not step.lookup(each.id) for each in questions):
        return False
    if paused.amends and not paused.started:
        return False
    name, arguments, _ = paused.calls[0]
    try:
        truth.game.steps[name].run(resume(paused).after(step), **arguments)
    except Pause:
        return False
    except Refusal:
        return True
    return True
