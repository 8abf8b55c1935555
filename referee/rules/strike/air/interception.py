"""Whether interceptors catch a mission at one board, where the players move the counters."""

from referee.engine.forms.fields import choice
from referee.engine.play.table import Table

MEET = "They meet: fight"


def ask_if_caught(
    t: Table, title: str, *, rule: str, help: str, waiting: str, caught: str = MEET, presumed: bool = False
) -> bool:
    """Whoever moves the interceptors says how it ends. `caught` words a catch, which is preselected if `presumed`."""
    outcomes = {"fight": caught, "home": "It gets away: fly home"}
    outcome = choice("outcome", "Outcome", outcomes, default="fight" if presumed else None)
    answer: str = t.ask(t.reader_for(t.side), title, outcome, rule=rule, help=help, waiting=waiting)["outcome"]
    return answer == "fight"
