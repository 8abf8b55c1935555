"""What a seat may do now, worked out from its view alone."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Any

from referee.engine.actions.common import shown
from referee.engine.forms.fields import NOTHING_PICKED, Field, Fields, Values, read_all
from referee.engine.forms.unit_fields import Selected
from referee.engine.play import addressing, holds, timing
from referee.engine.play.passing import pass_on
from referee.engine.play.turns import Turn, next_phase
from referee.engine.running.labels import Labelled
from referee.engine.state.commands import CHIEF, Team, Teammates, as_seat, team, widened
from referee.engine.state.questions import Question
from referee.engine.state.view_cache import recalled
from referee.engine.state.world import View
from referee.engine.steps import BESIDE_THE_GAME, Action
from referee.engine.things import TABLE, UMPIRE, Thing
from referee.engine.words import listed, natural

GONE = "That is not open to you now. It may have been done or answered already."


@dataclass(frozen=True)
class Offer:
    action: Action[...]
    fields: Fields

    @property
    def subject(self) -> Field | None:
        """The field that a tapped unit fills in: the first that picks one."""
        return next((field for field in self.fields if field.picks_things), None)


def _as_for(view: View, action: Action[...]) -> View:
    """A commander plays with its own command, but may put right any counter of its side."""
    return view if action.is_play else widened(view)


class _Barred(Container[str]):
    def __init__(self, *parts: Container[str]) -> None:
        self._parts = parts

    def __contains__(self, id: object) -> bool:
        return any(id in each for each in self._parts)


def _barred(view: View, action: Action[...]) -> Container[str] | None:
    """What a form leaves out: what an open question holds, and a commander's teammates' counters."""
    held = holds.held(view, action)
    return _Barred(held, Teammates(view)) if view.narrowing and action.is_play else held or None


def why_closed(view: View, action: Action[...]) -> str:
    """Why the seat may not start this action now; empty if it may."""
    if view.viewer == TABLE or (view.viewer == UMPIRE and not action.umpire):
        return GONE
    if view.is_side and view.one(Turn).over and action.group not in BESIDE_THE_GAME and action.id != "undo":
        return "The game is over."
    if not action.when(_as_for(view, action)):
        return GONE
    if action is next_phase or action is pass_on:
        reason = holds.holding_the_phase(view)
        return f"The phase cannot end yet. {reason}" if reason else ""
    # A request is the whole side's, whoever made it.
    binding = (each for each in holds.own(view) if each.is_request or each in holds.concerning(view))
    if hold := next((each for each in binding if each.action == action.id), None):
        return f"Your last “{action.title}” is not finished. {holds.reason(view, hold)}"
    return ""


def open_to(view: View, action: Action[...]) -> bool:
    return not why_closed(view, action)


def form(view: View, action: Action[...], chosen: Values) -> Fields:
    """An action's fields, less whatever is not this seat's to use now."""
    fields = action.form(_as_for(view, action), chosen)
    if not (held := _barred(view, action)):
        return fields
    for field in fields:
        if field.refresh and field.picks_things and not chosen.get(field.name):
            free = field.without(held)
            if free.default != field.default and free.choices and (free.default or not free.optional):
                # The fields after it were made for another default.
                first = free.choices[0][0]
                instead = free.default or ((first,) if free.many else first)
                rest = form(view, action, {**chosen, field.name: instead})
                return [replace(each, default=instead) if each.name == field.name else each for each in rest]
    return [field.without(held) for field in fields]


def left_out(view: View, action: Action[...], chosen: Values) -> str:
    """A sentence naming what the form would list but for an open question; empty if there is nothing."""
    if not (held := holds.held(view, action)):
        return ""
    picks = [field for field in action.form(view, chosen) if field.picks_things]
    missing = [thing for id in held if any(field.takes(id) for field in picks) and (thing := view.lookup(id))]
    names = listed(sorted((thing.card(view).title for thing in missing), key=natural))
    return (
        f"Not listed until an action is finished: {names}. {holds.reason(view, held[missing[0].id])}" if names else ""
    )


def offer(view: View, action: Action[...], chosen: Values) -> Offer | None:
    """The action's form, unless the seat has nothing to use it on."""
    if not open_to(view, action):
        return None
    fields = form(view, action, chosen)
    return Offer(action, fields) if is_answerable(fields) else None


def is_answerable(fields: Fields) -> bool:
    # Past a field that the rest depend on, another choice there may yet give something to pick.
    leading = next((n + 1 for n, field in enumerate(fields) if field.refresh), len(fields))
    return all(field.answerable for field in fields[:leading])


def offers(view: View) -> list[Offer]:
    return [found for action in view.game.actions.values() if (found := offer(view, action, {}))]


def _has_a_use(view: View, action: Action[...]) -> bool:
    held = _barred(view, action)
    fields = action.form(_as_for(view, action), NOTHING_PICKED)
    return is_answerable([field.without(held) for field in fields] if held else fields)


def _is_usable(view: View, id: str) -> bool:
    action = view.game.actions[id]
    return open_to(view, action) and _has_a_use(view, action)


def _is_due(view: View, id: str) -> bool:
    return timing.is_due(view, view.game.actions[id])


def usable(view: View, *, now: bool = False) -> list[Action[...]]:
    """The actions that the seat has something to use on; with `now`, only those for its home page."""
    ids: Iterable[str] = () if view.viewer == TABLE else view.game.actions
    if ids and now:
        ids = (id for id in recalled(view, timing.in_season) if recalled(view, _is_due, id))
    return [view.game.actions[id] for id in ids if recalled(view, _is_usable, id)]


def offers_for(view: View, thing: Thing) -> list[tuple[Offer, Field]]:
    """The actions that can be done with or to `thing`, each with the field that takes it."""
    found = []
    for each in offers(view):
        takes = (f for f in each.fields if f.picks_things and not f.more and f.takes(thing.id))
        if field := next(takes, None):
            found.append((each, field))
    return found


def why_aside(view: View, field: Field, id: str) -> str:
    """The heading under which a field folds a thing away as an unlikely choice, if it does."""
    return field.choices.aside(view.get(Thing, id)) if isinstance(field.choices, Selected) else ""


def _could_react(view: View, question: Question) -> bool:
    """Whether an action that it invites lists a counter of this commander's, and not as an unlikely one."""
    fields = (field for action in invited(view, question) for field in form(view, action, {}) if field.picks_things)
    for field in fields:
        likely = (id for id, _ in field.choices if not why_aside(view, field, id))
        if addressing.keepers(view, likely):
            return True
    return False


def asked_of(view: View, question: Question) -> set[str]:
    """The seats of the commanders who get it: those whom it concerns or who could act on it, or else the chief's."""
    seats = addressing.addressees(view, question)
    side = view.whole_side or view
    if not question.by and any(hold.allows for hold in addressing.holds_for(view, question)):
        given = (each for each in team(view, view.viewer) if each.command or each.seat == CHIEF)
        seats |= {each.seat for each in given if _could_react(as_seat(side, each.seat), question)}
    return seats or {CHIEF}


def put_to(view: View) -> list[Question]:
    every = view.mine(Question)
    return [each for each in every if asked_of(view, each) & addressing.own_seats(view)] if view.seat else list(every)


def questions(view: View) -> list[Question]:
    """Those that this seat can answer now."""
    return [each for each in put_to(view) if not holds.in_the_way(view, each)]


def waiting_for(view: View) -> list[str]:
    """What keeps a seat waiting. A side's note asks for "your answer", which may be a teammate's."""
    notes = holds.keeping_it_waiting(view)
    if not (notes and view.seat):
        return notes
    asking = [hold for hold in holds.concerning(view) if hold.questions]
    questions = view.remaining(Question, [id for hold in asking for id in hold.questions])
    seats = {seat for each in questions for seat in asked_of(view, each)}
    if not seats or seats & addressing.own_seats(view):
        return notes
    theirs = f"Waiting for {listed(Team(view, view.viewer).names(seats))}."
    return [*(note for note in notes if all(note != hold.name for hold in asking)), theirs]


def invited(view: View, question: Question) -> list[Action[...]]:
    """What the seat can do in answer to a question, besides answering it."""
    allowed = (id for hold in addressing.holds_for(view, question) for id in hold.allows)
    return [view.game.actions[id] for id in allowed if recalled(view, _can_answer, id)]


def _can_answer(view: View, id: str) -> bool:
    """Not if all that its first list offers is set aside."""
    if not _is_usable(view, id):
        return False
    action = view.game.actions[id]
    first = Offer(action, action.form(view, NOTHING_PICKED)).subject
    if not first or first.optional or not isinstance(choices := first.choices, Selected):
        return True
    return bool(choices.things.where(lambda thing: not choices.aside(thing)))


def labelled(view: View, field: Field) -> Field:
    """A field whose units are named as this viewer knows them. A label given with a unit becomes a note after it."""
    return replace(field, choices=Labelled(view, field.choices)) if field.picks_things else field


def answer_text(view: View, question: Question, raw: Values) -> str:
    """An answer in the words of its form, to follow the question's title."""
    values = read_all(question.fields, raw)
    parts = []
    for field in (labelled(view, each) for each in question.fields if not each.hidden):
        value = values[field.name]
        names = {key: label.partition("\n")[0] for key, label in field.choices}
        if value is not None and value != "":
            said = [names.get(each, each) for each in (value if field.many else [value])]
            parts.append(f"{field.label}: {shown(said) or 'none'}")
    return f" ({'; '.join(parts)})" if parts else ""


def schema(field: Field) -> dict[str, Any]:
    """A field as the API and `referee procedures` describe it."""
    described: dict[str, Any] = {
        "name": field.name,
        "type": field.type,
        "label": field.label,
        "required": field.required,
    }
    if field.choices or field.type in ("choice", "choices", "unit", "units"):
        described["choices"] = [value for value, _ in field.choices]
    if field.type in ("number", "die") or field.many:
        described |= {"min": 1 if field.type == "die" else field.low, "max": field.high}
    if field.default is not None:
        described["default"] = field.default
    if field.refresh:
        described["refresh"] = True
    return described
