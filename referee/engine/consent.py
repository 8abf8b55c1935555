"""Asking the other side to agree to something that could cost it a secret."""

from referee.engine.fields import choice
from referee.engine.table import Table
from referee.engine.turns import moment


def agreed(t: Table, title: str, help: str, declined: str, yes: str = "Yes", no: str = "No") -> bool:
    """The umpire and a solo player need nobody's consent.

    A request lapses with its phase. Otherwise it could be left open, and accepted once the asker has more to hide.
    """
    if t.side not in t.sides or t.settings.solo:
        return True
    asked = t.journal.setdefault(f"asked/{title}", moment(t))
    agree = choice("agree", "Agree", {"yes": yes, "no": no})
    if t.ask(t.enemy(t.side), title, agree, help=help, waiting=f"{title}.")["agree"] == "no":
        t.announce(declined, style="notice")
        return False
    if asked != moment(t):
        t.announce(f"{title}: that was in an earlier phase, and has lapsed. Ask again.", style="notice")
    return bool(asked == moment(t))
