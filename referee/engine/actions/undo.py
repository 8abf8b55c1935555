"""Taking a deed back."""

from collections.abc import Iterator
from itertools import islice, takewhile

from referee.engine import events
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice
from referee.engine.forms.unit_fields import pick
from referee.engine.migrations import Migration
from referee.engine.play import history
from referee.engine.play.addressing import own_deeds
from referee.engine.play.consent import has_agreed
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, moment, next_phase
from referee.engine.state.questions import Ask, Deed, Question
from referee.engine.state.world import View
from referee.engine.steps import CORRECTIONS
from referee.engine.things import UMPIRE, Id

OFFERED = 5
"""How many of its latest actions a seat may pick from."""
NAMING_THE_ACTION = Migration(
    2, covers=("question May {} take back its last action?", "needed undo.deed", "needed amend.deed")
)
"""Neither action could pause in its first step, and an open request is put again in the new words."""


def _standing(view: View) -> Iterator[Deed]:
    own = own_deeds(view, history.recent(view))
    # The computer's move depends on the Done that let it move.
    return (deed for deed in own if not (deed.action == next_phase.id and _has_computer_moved_since(view, deed)))


def candidates(view: View) -> list[Deed]:
    """The seat's latest deeds that still stand. For the umpire, anyone's."""
    return list(islice(_standing(view), OFFERED))


def _has_computer_moved_since(view: View, deed: Deed) -> bool:
    """Its deeds are secret, so they are known by lines of the log that belong to no deed in view."""
    if not view.settings.computer or deed.moment == moment(view):
        return False
    newest_first = (line for entry in reversed(view.log) for line in reversed(entry.lines))
    since = takewhile(lambda line: line.deed != deed.id, newest_first)
    return any(line.deed and not view.find(Deed, line.deed) for line in since)


def _undo_form(view: View, chosen: Values) -> Fields:
    deeds = candidates(view)
    is_likely = deeds and not _has_computer_moved_since(view, deeds[0])
    return [pick("deed", "Take back", deeds, default=deeds[0] if is_likely else None)]


@action(
    "undo",
    "Undo",
    group=CORRECTIONS,
    form=_undo_form,
    when=lambda view: any(_standing(view)),
    undo="never",
    umpire=True,
    help="If it could have rolled or revealed anything, or its phase has ended, the other side must agree.",
)
def undo(t: Table, deed: Id) -> None:
    target = t.get(Deed, deed)
    history.check_nothing_depends(history.of(t).state, target, [t.side])
    if t.side == UMPIRE or t.settings.solo or _is_free(t, target):
        _take_back(t, target)
        return
    asking = [(each.id, {"deed": deed}, t.side) for each in (request, consent)]
    if any(t.get(Deed, question.deed).calls[0] in asking for question in t.all(Question)):
        raise Refusal("You have asked already, and there is no answer yet.")
    t.then(request, deed=deed)


def _is_free(t: Table, deed: Deed) -> bool:
    """It goes by the kind of action and by what is public, never by what secretly happened."""
    is_foggy = t.blind or any(each.fog and t.option(name) for name, each in t.game.declared_options.items())
    kind = t.game.actions[deed.action].undo
    if kind not in (("free",) if is_foggy else ("free", "free-at-table", "free-if-alone")):
        return False
    if kind == "free-if-alone" and history.has_met_the_enemy(history.of(t).state, deed):
        return False
    if history.choices_of(deed, t.enemy(deed.side)) or t.game.actions[deed.action].probes(t, deed.side):
        return False
    return deed.moment == moment(t) and not t.one(Turn).over


@step("undo-request")
def request(t: Table, deed: Id) -> None:
    if t.get(Deed, deed).undone:
        return
    if t.blind and not t.settings.computer:
        warning = "Asking tells the other side that you have acted. The umpire can take it back unnoticed."
        help = f"To take back “{t.get(Deed, deed).title}”. {warning}"
        ask = Ask(t.side, "Ask the other side?", [choice("ask", "Ask", ("yes", "no"))], help=help, purpose="aside")
        if t.ask_together(ask)[0]["ask"] == "no":
            return
    t.announce(f"{t.side_name(t.side)} asks to take back an action.", style="notice")
    t.then(consent, deed=deed)


def _what_goes(t: Table, deed: Deed, viewer: str) -> str:
    told = history.heard(history.of(t).state.trails[deed.id].lines, viewer)
    if not told:
        return ""
    whole = " The whole action goes, not only its amendment." if deed.amends else ""
    return f"“{' '.join(told)}”{whole}"


@step("undo-consent")
def consent(t: Table, deed: Id) -> None:
    target = t.get(Deed, deed)
    asked = t.enemy(t.side)
    if target.undone:
        return
    questions = list(t.referring(Question, target, "deed"))
    put = " ".join(f"It is waiting for your answer to “{each.title}”." for each in questions if each.side == asked)
    help = [_what_goes(t, target, asked) or put or "Your log says nothing of it."]
    if any(each.purpose == "cell" and each.side == t.side for each in questions):
        help.append("It has seen its roll, in a question about a chart.")
    help.append("If it is done again it gets fresh dice.")
    title = f"May {t.side_name(t.side)} take back this action?"
    waiting = f"{t.side_name(asked)} is deciding on an undo."
    if not has_agreed(t, title, " ".join(help), waiting, "Yes, take it back", "No, it stands"):
        t.announce("The action stands.", style="notice")
        return
    try:
        history.check_nothing_depends(history.of(t).state, target, t.sides)
    except Refusal:
        # The reason may be one of the other side's secret actions, so only that side hears it.
        t.tell(asked, "It cannot be taken back: a later action depends on it.", style="notice")
        t.announce("The action stands.", style="notice")
        return
    _take_back(t, target, *t.everyone)


def _take_back(t: Table, deed: Deed, *also: str) -> None:
    trail = history.of(t).state.trails[deed.id]
    for viewer in sorted({deed.side, *trail.audience, *also} - {UMPIRE}) or [UMPIRE]:
        what = deed.title if viewer == deed.side else _what_goes(t, deed, viewer)
        t.tell(viewer, f"{t.side_name(t.side)} took back an action{f': {what}' if what else '.'}", style="notice")
    history.reverse(t, deed)
    t.trigger(events.taken_back, things=list(history.of(t).reversed))
