"""Amending a result: the deed runs again with other inputs, and with its dice and answers as they were."""

from dataclasses import replace
from itertools import dropwhile, islice, takewhile
from typing import Any

from referee.engine.actions.common import shown
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, current
from referee.engine.forms.unit_fields import pick
from referee.engine.play import history, holds
from referee.engine.play.addressing import own_deeds
from referee.engine.play.consent import has_agreed
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import moment
from referee.engine.state.fold import State
from referee.engine.state.questions import Deed
from referee.engine.state.world import View, World
from referee.engine.steps import CORRECTIONS
from referee.engine.things import NONE, UMPIRE, Id
from referee.engine.words import listed

LOOKED_THROUGH = 12
"""How many of the latest actions may be amended."""


def candidates(view: View) -> list[Deed]:
    """This phase's latest results that the seat may amend, or ask to."""
    now = moment(view)
    of_this_phase = takewhile(lambda deed: deed.moment == now, islice(history.recent(view), LOOKED_THROUGH))
    results = [deed for deed in of_this_phase if deed.amendable]
    own = {deed.id for deed in own_deeds(view, results)}
    return [deed for deed in results if deed.id in own or not view.owns(deed)]


def finished(view: View) -> list[Deed]:
    """Those that have a result to show. One that is waiting for an answer has none yet."""
    paused = {hold.deed for hold in holds.own(view)}
    return [deed for deed in candidates(view) if deed.id not in paused]


def _amend_form(view: View, chosen: Values) -> Fields:
    deeds = candidates(view)
    which = pick("deed", "Result", deeds, default=deeds[0] if deeds else None, refresh=True)
    deed = view.find(Deed, current(which, chosen))
    return [which, *(Field(**stored) for stored in (deed.amendable if deed else ()))]


@action(
    "amend",
    "Amend a result",
    group=CORRECTIONS,
    form=_amend_form,
    when=lambda view: bool(candidates(view)),
    undo="never",
    umpire=True,
    verb="Amend",
    help="Put a forgotten modifier right. The dice stay as they fell, and both sides see both outcomes.",
)
def amend(t: Table, /, deed: Id, **values: Any) -> None:
    """Reached only when the other side must agree. Otherwise the amended deed runs in its place."""
    old = t.get(Deed, deed)
    t.then(ask_to_amend, deed=deed, changes=_changes(old, values))


def _changes(old: Deed, values: Values) -> dict[str, Any]:
    stood = {stored["name"]: stored.get("default") for stored in old.amendable}
    return {name: value for name, value in values.items() if name in stood and value != stood[name]}


def _standing(world: World, deed: Deed) -> list[Deed]:
    """A deed and, if it is an amendment that has not taken effect, those that it was to replace."""
    earlier = world.find(Deed, deed.amends)
    return [deed, *(_standing(world, earlier) if earlier and not earlier.undone else ())]


def _check(state: State, old: Deed, side: str) -> None:
    for each in _standing(state.truth, old):
        history.check_nothing_depends(state, each, [side], again=True)


def _needs_consent(world: World, old: Deed, side: str, changes: Values) -> bool:
    """A choice made before any die fell is simply kept. One made in the light of the result may have to go."""
    if side == UMPIRE or world.settings.solo:
        return False
    if side != old.side or world.game.actions[old.action].reveals:
        return True
    theirs = history.choices_of(old, world.enemy(side))
    if any(old.amendable_answers.get(name) in theirs for name in changes):
        return True
    after_a_die = dropwhile(lambda key: not isinstance(old.journal[key], int), old.journal)
    return any(key in theirs for key in after_a_die)


def _again(old: Deed, changes: Values, side: str) -> Deed:
    journal = dict(old.journal)
    for name in changes.keys() & old.amendable_answers.keys():
        journal[old.amendable_answers[name]] = journal[old.amendable_answers[name]] | {name: changes[name]}
    values = old.values | {name: value for name, value in changes.items() if name in old.values}
    amendable = tuple(each | {"default": changes.get(each["name"], each.get("default"))} for each in old.amendable)
    return replace(
        old.showing("name", "about", "by", "action", "moment", "anyway", "amendable_answers"),
        id=NONE,
        values=values,
        amendable=amendable,
        amends=old.id,
        amended_by=side,
        journal=journal,
        calls=((old.action, values, old.side),),
    )


def prepared(state: State, asking: Deed) -> Deed:
    """What a submitted amendment runs as: the amended deed itself, or else the request for it."""
    old = state.truth.get(Deed, asking.values["deed"])
    _check(state, old, asking.side)
    if not (changes := _changes(old, asking.values)):
        raise Refusal("Nothing is different: change a value to amend the result.")
    if _needs_consent(state.truth, old, asking.side, changes):
        return asking
    return replace(_again(old, changes, asking.side), anyway=old.anyway or asking.anyway)


def _said(old: Deed, changes: Values) -> str:
    fields = {stored["name"]: Field(**stored) for stored in old.amendable}
    return listed(f"{fields[name].label}: {dict(fields[name].choices).get(v, shown(v))}" for name, v in changes.items())


@step("ask-to-amend")
def ask_to_amend(t: Table, deed: Id, changes: dict[str, Any]) -> None:
    old = t.get(Deed, deed)
    asked = t.enemy(t.side)
    state = history.of(t).state
    if old.undone:
        return
    told = " ".join(history.heard(state.trails[deed].lines, asked))
    # The inputs of a move that has not arrived, such as its target's terrain, are still its owner's secret.
    what = "It is not finished yet" if t.blind and old.calls and t.side == old.side else _said(old, changes)
    help = f"“{told}” {what}." if told else "Your log says nothing of it."
    help += " The dice stay; what followed from the result may be taken back."
    title = f"May {t.side_name(t.side)} amend this result?"
    if not has_agreed(t, title, help, f"{t.side_name(asked)} is deciding on an amendment.", "Yes, amend it", "No"):
        t.announce("The result stands.", style="notice")
        return
    history.of(t).sequel = _again(old, changes, t.side)


def reverse_what_it_replaces(t: Table, deed: Deed) -> None:
    state = history.of(t).state
    old = t.get(Deed, deed.amends)
    if old.undone:
        raise Refusal("The result has been taken back.")
    replaced = _standing(t, old)
    _check(state, old, deed.amended_by or deed.side)
    lines = [line for each in replaced for line in state.trails[each.id].lines]
    told = sorted({deed.side, *(viewer for line in lines for viewer in line.to)})
    t.tell(told, f"{t.side_name(deed.amended_by or deed.side)} amends a result. The dice stay.", style="notice")
    for line in lines:
        if line.style == "result":
            t.tell(line.to, f"Before: {line.text}", line.rule, "working")
    for each in replaced:
        history.reverse(t, each)
