"""Asking the other side to agree to something that could cost it a secret or a choice."""

from referee.engine.forms.fields import choice
from referee.engine.play import holds
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.commands import Team
from referee.engine.state.questions import Ask, Deed, Question
from referee.engine.state.world import View
from referee.engine.steps import SETTINGS


def has_agreed(t: Table, title: str, help: str, waiting: str, yes: str = "Yes", no: str = "No") -> bool:
    """The request holds the phase, so it cannot be kept and accepted once the asker has more to hide."""
    agree = choice("agree", "Agree", {"yes": yes, "no": no})
    ask = Ask(t.enemy(t.side), title, [agree], help=help, waiting=waiting, purpose="request")
    return bool(t.ask_together(ask)[0]["agree"] == "yes")


def agreed(t: Table, title: str, help: str, declined: str, yes: str = "Yes", no: str = "No") -> bool:
    """The umpire and a solo player need nobody's consent."""
    if t.side not in t.sides or t.settings.solo:
        return True
    if has_agreed(t, title, help, f"{title}. {t.side_name(t.enemy(t.side))} is deciding.", yes, no):
        return True
    t.announce(declined, style="notice")
    return False


def _has_asked(view: View) -> bool:
    return any(hold.is_request for hold in holds.concerning(view))


@action("withdraw-request", "Withdraw your request", group=SETTINGS, when=_has_asked, now=_has_asked, undo="never")
def withdraw_request(t: Table) -> None:
    t.announce(f"{t.side_name(t.side)} withdraws its request.", style="notice")
    team = Team(t, t.side)
    for question in t.all(Question, t.enemy(t.side)):
        deed = t.get(Deed, question.deed)
        if question.purpose == "request" and team.heir(deed.by) in team.covered_by(t.seat):
            t.change(deed, journal=deed.journal | {question.key: {"agree": "no"}})
