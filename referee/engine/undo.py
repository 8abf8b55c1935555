"""Taking a deed back, and amending one with its dice kept. Both add facts; the log loses nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from referee.engine.declare import action, step
from referee.engine.errors import Refusal
from referee.engine.fields import Field, Fields, Values, choice
from referee.engine.questions import Deed, Question, Waiting
from referee.engine.state import State, Trail
from referee.engine.table import Supplies, Table
from referee.engine.things import UMPIRE, Id, Thing
from referee.engine.turns import Turn
from referee.engine.world import View, World


class HistoryTable(Table):
    """A table in a real game, where earlier deeds can be looked up."""

    def __init__(self, state: State, side: str, supplies: Supplies) -> None:
        super().__init__(state.truth, side, supplies)
        self.state = state


def _state(t: Table) -> State:
    assert isinstance(t, HistoryTable)
    return t.state


def last_deed(view: View) -> Deed | None:
    """The seat's last deed that still stands. For the umpire, anyone's."""
    for deed in view.newest_first(Deed):
        declared = view.game.actions.get(deed.action)
        if declared and declared.undo != "never" and not deed.undone:
            return deed
    return None


def withdraw_questions(t: Table, deed: Deed) -> None:
    for thing in (*t.referring(Question, deed, "deed"), *t.referring(Waiting, deed, "deed")):
        t.remove(thing)


def _named(deed: Deed) -> set[str]:
    values = (each for value in deed.values.values() for each in (value if isinstance(value, tuple) else (value,)))
    return {each for each in values if isinstance(each, str)}


def _seen_changes(state: State, deed: Deed, knowing: Sequence[str]) -> set[str]:
    """The things that a deed changed in a way that `knowing` could see. If its owner is among them, it must."""

    def is_seen(was: Thing | None, now: Thing | None) -> bool:
        owner = [viewer for viewer in knowing if any(thing and thing.side == viewer for thing in (was, now))]
        return UMPIRE in knowing or any(
            (was and was.disclose(viewer, state.truth)) != (now and now.disclose(viewer, state.truth))
            for viewer in owner or knowing
        )

    return {id for id, change in state.trails[deed.id].changes.items() if is_seen(*change)}


def _since(state: State, deed: Deed) -> Iterator[Deed]:
    """The later deeds that still stand."""
    for later in state.truth.newest_first(Deed):
        if later.id == deed.id:
            return
        if not later.undone and later.action != undo.id and (later.started or not later.amends):
            yield later


def _phase_has_ended(state: State, deed: Deed) -> bool:
    id = state.truth.one(Turn).id
    changes = (state.trails[later.id].changes.get(id, (None, None)) for later in _since(state, deed))
    return any(was and now and now.difference(was).keys() & {"number", "phase", "over"} for was, now in changes)


def _check_nothing_depends(state: State, deed: Deed, knowing: Sequence[str], *, again: bool = False) -> None:
    """Refuse if a later deed used what this one changed or, to run it `again`, changed what this one used.

    Only what `knowing` could see counts, or the refusal would tell them of a secret detection or a near miss.
    """
    changed = _seen_changes(state, deed, knowing)
    used = changed | _named(deed) if again else changed
    for later in _since(state, deed):
        seen = {id for viewer in knowing for id in _seen_changes(state, later, [viewer])}
        is_heard = {later.side, UMPIRE, *state.trails[later.id].audience}.intersection(knowing)
        if used & seen or (is_heard and changed & _named(later)):
            raise Refusal(
                f"“{deed.name}” cannot be taken back: a later action depends on it. Correct the values instead."
            )


def _is_free(t: Table, deed: Deed) -> bool:
    """It goes by the kind of action and by what is public, never by what secretly happened."""
    is_foggy = t.blind or any(each.fog and t.option(name) for name, each in t.game.declared_options.items())
    kinds = ("free",) if is_foggy else ("free", "free-at-table")
    return t.game.actions[deed.action].undo in kinds and not _phase_has_ended(_state(t), deed)


def _reverse(t: Table, deed: Deed) -> None:
    for id, (before, after) in _state(t).trails[deed.id].changes.items():
        now = t.lookup(id)
        if before is None or after is None:
            t.put(id, before)
        elif now:
            # Only what is still as this deed left it: a later secret change is not its to take back.
            undone = before.difference(after)
            t.change(now, **{name: was for name, was in undone.items() if getattr(now, name) == getattr(after, name)})
    withdraw_questions(t, deed)
    t.change(deed, undone=True, calls=())


def _as_heard(trail: Trail, viewer: str) -> str:
    return next((f": “{line.text}”" for line in trail.lines if viewer in line.to or viewer == UMPIRE), ".")


@action(
    "undo",
    "Undo",
    group="Corrections",
    when=lambda view: bool(last_deed(view)),
    undo="never",
    umpire=True,
    help="If it could have rolled or revealed anything, or its phase has ended, the other side must agree.",
)
def undo(t: Table) -> None:
    state = _state(t)
    seen = last_deed(state.view(t.side))
    if not seen:
        raise Refusal("There is nothing to take back.")
    deed = t.get(Deed, seen.id)
    _check_nothing_depends(state, deed, [t.side])
    if t.side == UMPIRE or t.settings.solo or _is_free(t, deed):
        _take_back(t, deed)
        return
    asking = [(each.id, {"deed": deed.id}, t.side) for each in (request, consent)]
    if any(other.calls and other.calls[0] in asking for other in t.all(Deed, t.side)):
        raise Refusal("You have asked already, and there is no answer yet.")
    t.then(request, deed=deed.id)


@step("undo-request")
def request(t: Table, deed: Id) -> None:
    if t.get(Deed, deed).undone:
        return
    if t.blind:
        warning = "Asking tells the other side that you have acted. The umpire can take it back unnoticed."
        answer = t.ask(t.side, "Ask the other side?", choice("ask", "Ask", ("yes", "no")), help=warning)
        if answer["ask"] == "no":
            return
    t.announce(f"{t.side_name(t.side)} asks to take back its last action.", style="notice")
    t.then(consent, deed=deed)


@step("undo-consent")
def consent(t: Table, deed: Id) -> None:
    state, target, asked = _state(t), t.get(Deed, deed), t.enemy(t.side)
    has_peeked = any(q.purpose == "cell" and q.side == t.side for q in t.referring(Question, target, "deed"))
    peeked = "It has seen its roll, in a question about a chart. " * has_peeked
    answer = t.ask(
        asked,
        f"May {t.side_name(t.side)} take back its last action?",
        choice("agree", "Agree", {"yes": "Yes, take it back", "no": "No, it stands"}),
        help=f"{peeked}If it is done again it gets fresh dice{_as_heard(state.trails[deed], asked)}",
        waiting=f"{t.side_name(asked)} is deciding on an undo.",
    )
    try:
        if answer["agree"] == "no" or target.undone:
            raise Refusal("")
        _check_nothing_depends(state, target, t.sides)
    except Refusal as refusal:
        # The reason may be one of the other side's secret actions, so only that side hears it.
        if str(refusal):
            t.tell(asked, "It cannot be taken back: a later action depends on it.", style="notice")
        t.announce("The action stands.", style="notice")
        return
    _take_back(t, target, *t.everyone)


def _take_back(t: Table, deed: Deed, *also: str) -> None:
    trail = _state(t).trails[deed.id]
    _reverse(t, deed)
    for viewer in sorted({deed.side, *trail.audience, *also} - {UMPIRE}) or [UMPIRE]:
        t.tell(viewer, f"{t.side_name(t.side)} took back an action{_as_heard(trail, viewer)}", style="notice")
    t.trigger("taken-back", things=list(trail.changes))


def _amend_form(view: View, chosen: Values) -> Fields:
    deed = last_deed(view)
    return [Field(**stored) for stored in deed.amendable] if deed else []


@action(
    "amend",
    "Amend the last result",
    group="Corrections",
    form=_amend_form,
    undo="never",
    umpire=True,
    when=lambda view: bool(_amend_form(view, {})),
    verb="Amend",
    help="Put a forgotten modifier right. The dice stay as they fell, and both sides see both outcomes.",
)
def amend(t: Table, /, **values: Any) -> None:
    raise AssertionError("An amendment runs the amended action in its place.")


def _standing(world: World, deed: Deed) -> list[Deed]:
    """A deed and, if it is an amendment that has not taken effect, those that it was to replace."""
    earlier = world.find(Deed, deed.amends)
    return [deed, *(_standing(world, earlier) if earlier and not earlier.undone else ())]


def amended(state: State, amendment: Deed) -> Deed:
    """The seat's last deed over again, with new values and the same dice and answers."""
    seen = last_deed(state.view(amendment.side))
    assert seen
    old = state.truth.get(Deed, seen.id)
    for each in _standing(state.truth, old):
        if _phase_has_ended(state, each):
            raise Refusal(f"“{old.name}” cannot be amended: its phase has ended. Correct the values instead.")
        _check_nothing_depends(state, each, [amendment.side], again=True)
    if all(old.values[name] == value for name, value in amendment.values.items()):
        raise Refusal("Nothing is different: change a value to amend the result.")
    kept: dict[str, Any] = {"side": old.side, "name": old.name, "action": old.action, "journal": old.journal}
    return replace(amendment, values=old.values | amendment.values, amends=old.id, anyway=old.anyway, **kept)


def reverse_for_amendment(t: Table, deed: Deed) -> None:
    replaced = _standing(t, t.get(Deed, deed.amends))
    lines = [line for old in replaced for line in _state(t).trails[old.id].lines]
    for old in replaced:
        _reverse(t, old)
    told = sorted({deed.side, *(viewer for line in lines for viewer in line.to)})
    t.tell(told, f"{t.side_name(deed.side)} amends a result. The dice stay.", style="notice")
    for line in lines:
        if line.style == "result":
            t.tell(line.to, f"Before: {line.text}", line.rule, "working")
