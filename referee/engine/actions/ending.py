"""The end of the game. Its result may be declared by one side; what it would reveal waits for both."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from referee.engine import events
from referee.engine.errors import Refusal
from referee.engine.forms.fields import choice
from referee.engine.play import consent, pauses
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.commands import CHIEF, Team
from referee.engine.state.questions import Hold, Need, Pause, Question
from referee.engine.state.world import View, World
from referee.engine.things import UMPIRE
from referee.engine.words import listed

GROUP = "End of the game"
_ACCEPT = {"open": "Accept, and open the debrief", "keep": "Accept, but keep the secrets"}
_DISPUTE = {"dispute": "Dispute it, and play on"}


@dataclass(frozen=True)
class Unfinished:
    """What a title has still in the air, in a few words each, from one side's knowledge."""

    read: Callable[[World], Iterable[str]]


def _others_holds(t: Table, side: str) -> list[Hold]:
    return [hold for hold in t.all(Hold, side) if hold.deed != t.supplies.deed]


def unfinished(t: Table, side: str) -> str:
    """A sentence for whoever is asked to accept an end, or nothing."""
    hooks = t.game.hooks_of(Unfinished)
    found = [words for hook in hooks for words in hook.read(t.known_to(side))]
    others = (each for each in t.all(Question, side) if each.deed != t.supplies.deed)
    found += [f"the question “{each.title}”" for each in others if each.purpose not in ("request", "aside")]
    if t.one(Turn).over and any(not (hold.questions or hold.is_request) for hold in _others_holds(t, side)):
        found.append("an action that was waiting for an answer")
    return f" Still unfinished: {listed(found)}." if found else ""


def declare(t: Table, result: str, rule: str = "", *, by: str = "") -> None:
    """End the game. Each side is asked to accept that, but for one `by` whose own word it ends.

    The event `end_accepted` or `end_disputed` follows. Keep whatever is secret for the first.
    """
    if _stop(t, result, rule):
        t.then(settle, by=UMPIRE if t.side == UMPIRE else by)


def _stop(t: Table, result: str, rule: str = "") -> bool:
    if t.one(Turn).over:
        return False
    t.change(t.one(Turn), over=True, fog_stays=True, result=result)
    t.announce(f"The game is over. {result}", rule, "result")
    for deed in pauses.waiting_deeds(t):
        is_play = all(each.purpose not in ("request", "aside") for each in t.referring(Question, deed, "deed"))
        if is_play and deed.id != t.supplies.deed:
            pauses.suspend(t, deed)
    return True


def _verdicts(t: Table, sides: Iterable[str], options: dict[str, str]) -> dict[str, str]:
    """One dispute is enough, so it does not wait for the other side's answer."""
    verdicts = {}
    needs = list[Need]()
    waiting = "The debrief opens once the result is accepted."
    for side in sides:
        help = f"{t.one(Turn).result} The debrief shows everyone every secret.{unfinished(t, side)}"
        try:
            field = choice("verdict", "The result", options)
            verdicts[side] = t.ask(side, "Do you accept the result?", field, help=help, waiting=waiting)["verdict"]
        except Pause as pause:
            needs += pause.needs
    if needs and "dispute" not in verdicts.values():
        raise Pause(*needs)
    return verdicts


@step("settle-the-end")
def settle(t: Table, by: str, may_dispute: bool = True) -> None:
    if not t.one(Turn).fog_stays or not t.one(Turn).over:
        return
    has_no_rival = t.settings.solo or t.settings.computer
    asked = [] if by == UMPIRE or has_no_rival else [side for side in t.sides if side != by]
    verdicts = _verdicts(t, asked, _ACCEPT | _DISPUTE if may_dispute else _ACCEPT)
    if disputing := [side for side, verdict in verdicts.items() if verdict == "dispute"]:
        t.change(t.one(Turn), over=False, fog_stays=False, result="", ready=())
        t.announce(f"{t.side_name(disputing[0])} disputes the result. Play goes on.", style="result")
        t.trigger(events.end_disputed)
    else:
        _close(t, is_open="keep" not in verdicts.values())


def _close(t: Table, *, is_open: bool) -> None:
    for deed in pauses.waiting_deeds(t):
        if deed.id != t.supplies.deed:
            pauses.abandon(t, deed)
    if not is_open:
        t.announce("The result stands. The secrets are kept until both sides agree to lift the fog.", style="notice")
        return
    t.change(t.one(Turn), fog_stays=False)
    t.announce("The result stands, and the debrief is open.", style="notice")
    t.trigger(events.end_accepted)


def _is_on(view: View) -> bool:
    return not view.one(Turn).over


@action(
    "concede",
    "Concede the game",
    group=GROUP,
    when=_is_on,
    verb="Concede",
    help="The game ends at once. The other side then says whether the debrief opens.",
)
def concede(t: Table) -> None:
    if CHIEF not in Team(t, t.side).covered_by(t.seat):
        raise Refusal("Only the chief concedes, or whoever has taken over for the chief.")
    _stop(t, f"{t.side_name(t.side)} concedes, and {t.side_name(t.enemy(t.side))} wins.")
    t.then(settle, by=t.side, may_dispute=False)


@action(
    "propose-end",
    "Agree to end the game",
    group=GROUP,
    when=_is_on,
    undo="never",
    umpire=True,
    verb="Propose",
    help="If the other side agrees, the game ends as it stands and the debrief opens.",
)
def propose_end(t: Table) -> None:
    if t.one(Turn).over:
        return
    title = f"{t.side_name(t.side)} proposes to end the game"
    help = "It ends as it stands, and the debrief shows everyone every secret."
    help += unfinished(t, t.enemy(t.side))
    if not consent.agreed(t, title, help, "Play goes on.", "Yes, end it", "No, play on"):
        return
    _stop(t, "Ended by agreement.")
    _close(t, is_open=True)
