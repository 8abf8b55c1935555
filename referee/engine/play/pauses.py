"""Pausing a deed: its questions, who is told of the pause, and what is held for each side."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from referee.engine.play.holds import named_in, with_companions
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, next_phase, phase
from referee.engine.state.fold import State
from referee.engine.state.questions import Ask, Deed, Hold, Need, Question, Waiting
from referee.engine.things import Id, Thing, frozen

PAUSED = "Your move is paused."


def waiting_deeds(t: Table) -> list[Deed]:
    ids = dict.fromkeys([*(each.deed for each in t.all(Question)), *(each.deed for each in t.all(Hold))])
    return [deed for id in ids if (deed := t.find(Deed, id))]


def withdraw_questions(t: Table, deed: Deed) -> None:
    for question in t.referring(Question, deed, "deed"):
        _withdraw(t, question)
    for note in t.referring(Waiting, deed, "deed"):
        t.remove(note)


def release(t: Table, deed: Deed) -> None:
    """End a deed's pause, and what it held."""
    withdraw_questions(t, deed)
    for hold in t.referring(Hold, deed, "deed"):
        t.remove(hold)


def abandon(t: Table, deed: Deed) -> None:
    release(t, deed)
    t.change(deed, calls=())


def suspend(t: Table, deed: Deed) -> None:
    """Take a deed's questions away until it is run again. Its holds stay, saying nothing, so that it is not lost."""
    withdraw_questions(t, deed)
    for hold in t.referring(Hold, deed, "deed"):
        t.change(hold, name="", questions=(), allows=())


def _withdraw(t: Table, question: Question) -> None:
    t.remove(question)
    t.tell(question.side, f"A question to you is withdrawn: “{question.title}”", style="notice")


def put(t: Table, state: State, deed: Deed, paused: Table, needs: Sequence[Need]) -> None:
    """Bring the deed's questions, notes and holds up to date with the step that has just paused."""
    questions = _put_questions(t, state, deed, needs)
    notes = {_public_note(t, need) for need in needs} - {""}
    shown = t.referring(Waiting, deed, "deed")
    for outdated in (each for each in shown if each.name not in notes):
        t.remove(outdated)
    for note in sorted(notes - {each.name for each in shown}):
        t.add(Waiting(name=note, deed=deed.id))
    is_request = any(need.purpose == "request" for need in needs)
    standing = {hold.side: hold for hold in t.referring(Hold, deed, "deed")}
    for side in t.sides:
        # A request holds only its asker's hands, or it would show and shield what it is about.
        heard = _heard(state, deed, paused, needs, side)
        subjects = _subjects(t, deed, paused, side, heard) if side == deed.side or not is_request else ()
        subjects += tuple(id for id in _rolling(t, needs, side) if id not in subjects)
        if not (notes or _is_told(t, deed, needs, side, bool(heard) and _owns_any(t, side, subjects))):
            if side in standing:
                t.remove(standing[side])
            continue
        asked = tuple(each.id for each in questions if each.side == side)
        t.change(
            standing.get(side) or Hold(side=side, deed=deed.id),
            name="" if notes else _private_note(t, deed, needs, side),
            things=subjects,
            questions=asked,
            allows=tuple(
                dict.fromkeys(action for need in needs if need.ask.side == side for action in need.ask.allows)
            ),
            action=deed.action if side == deed.side and not any(named_in(t, deed.values)) else "",
            is_request=is_request and side == deed.side,
        )


def _put_questions(t: Table, state: State, deed: Deed, needs: Sequence[Need]) -> list[Question]:
    standing = {(each.key, each.side): each for each in t.referring(Question, deed, "deed")}
    questions = []
    for need in needs:
        ask = need.ask
        seen = (each.with_ids(partial(state.alias, ask.side)) for each in ask.fields)
        question = standing.pop((need.key, ask.side), None) or Question(side=ask.side, key=need.key, deed=deed.id)
        texts = {"title": ask.title, "rule": ask.rule, "help": ask.help}
        places: dict[str, object] = {"purpose": need.purpose, "cell": dict(need.cell), "dice": dict(need.dice)}
        places["by"] = deed.by if ask.side == deed.side and not _is_upkeep(deed) else ""
        questions.append(t.change(question, form=frozen([each.stored() for each in seen]), **texts, **places))
    for outdated in standing.values():
        if any(need.ask.side == outdated.side for need in needs):
            t.remove(outdated)
        else:
            _withdraw(t, outdated)
    return questions


def _doing(t: Table, need: Need) -> str:
    """What can be said of a question whose existence is no secret from those it concerns."""
    if need.purpose == "dice":
        return f"{t.side_name(need.ask.side)} is rolling."
    if need.purpose == "cell" and not need.cell["private"]:
        return f"{t.side_name(need.ask.side)} is looking up a chart."
    return ""


def _public_note(t: Table, need: Need) -> str:
    return need.ask.waiting or ("" if t.blind else _doing(t, need))


def _private_note(t: Table, deed: Deed, needs: Sequence[Need], side: str) -> str:
    if any(need.ask.side == side for need in needs):
        return "Waiting for your answer."
    if doing := next(filter(None, (_doing(t, need) for need in needs)), ""):
        return doing
    if side == deed.side:
        return PAUSED
    return f"Waiting for {t.side_name(t.enemy(side))}." if needs else "The game is paused."


def _is_upkeep(deed: Deed) -> bool:
    return deed.action in (next_phase.id, "")


def _heard(state: State, deed: Deed, paused: Table, needs: Sequence[Need], side: str) -> str:
    """All that a side has been told of a deed, or is about to be told whatever the answer."""
    lines = list(state.trails[deed.id].lines)
    # While a side looks up a secret value of its own, its step has not begun for anyone else.
    if not any(need.cell.get("private") == deed.side for need in needs):
        lines += paused.lines
    texts = [line.text for line in lines if side in line.to]
    for ask in (need.ask for need in needs):
        texts.append(ask.waiting)
        if ask.side == side:
            texts += (ask.title, ask.help)
    texts += (field.label for need in needs if side in (need.ask.side, *need.audience) for field in need.ask.fields)
    return "\n".join(filter(None, texts))


def _is_mentioned(thing: Thing, heard: str) -> bool:
    return bool(thing.name and thing.name in heard and re.search(rf"(?<!\w){re.escape(thing.name)}(?!\w)", heard))


def _subjects(t: Table, deed: Deed, paused: Table, side: str, heard: str) -> tuple[Id, ...]:
    """What a side is asked about, and what the action and its steps to come name, as far as that side may know it.

    The owner may not know how the enemy will react. The enemy may not know the target until it has heard it named.
    """
    found = {id for ask in paused.asked if ask.side == side for id in offered(ask) if t.lookup(id)}
    for _, arguments, actor in ((deed.action, deed.values, deed.side), *deed.calls):
        for thing in named_in(t, arguments):
            if side == deed.side or _is_upkeep(deed):
                is_known = actor == side or thing.side == side
            else:
                is_known = thing.side == deed.side or _is_mentioned(thing, heard)
            if is_known:
                found.add(thing.id)
    return tuple(sorted(found))


def _rolling(t: Table, needs: Sequence[Need], side: str) -> list[Id]:
    """A side's own things that are the subjects of the dice that it is asked for."""
    keys = " ".join(key for need in needs if need.ask.side == side for key in need.dice.values())
    return sorted({thing.id for thing in named_in(t, re.findall(r"\w+", keys)) if thing.side == side})


def offered(ask: Ask) -> list[Id]:
    """A question with a field for each of some units names those fields by their ids."""
    picks = [field for field in ask.fields if field.picks_things]
    return [*(Id(id) for field in picks for id, _ in field.choices), *(Id(field.name) for field in ask.fields)]


def _owns_any(t: Table, side: str, ids: Iterable[Id]) -> bool:
    """A side may be the supposed owner of a thing that it does not know of."""
    things = named_in(t, list(with_companions(t, ids)))
    return any(thing.side == side and thing.disclose(side, t) for thing in things)


def _is_told(t: Table, deed: Deed, needs: Sequence[Need], side: str, is_concerned: bool) -> bool:
    """Whether a side learns of a pause that is not public. One that does not is never refused because of it."""
    if any(need.purpose == "aside" for need in needs):
        return False
    if any(need.ask.side == side for need in needs):
        return True
    if deed.parent:
        return side == deed.side
    if not _is_upkeep(deed):
        return side == deed.side or is_concerned
    # Upkeep is nobody's move, but everyone can see that the next phase has not begun.
    return is_concerned or not needs or bool(t.one(Turn).leaving) or not phase(t).active(t)
