""" "Do it anyway" is no way to scout: what an override would reveal waits for the other side or the umpire."""

from collections.abc import Sequence

from referee.engine import consent
from referee.engine.fields import choice
from referee.engine.table import Table
from referee.engine.things import UMPIRE
from referee.engine.umpire import Umpire
from referee.rules.strike import concealment
from referee.rules.strike.units import Unit


def _is_overridden(t: Table) -> bool:
    return any(line.style == "notice" and " went ahead anyway: " in line.text for line in t.lines)


def is_agreed(t: Table, wish: str, help: str) -> bool:
    """In a blind game a seated umpire decides, so that the other side need not learn of it."""
    title = f"{t.side_name(t.side)} wants to {wish}"
    if not (t.blind and t.one(Umpire).seated):
        return consent.agreed(t, title, help, f"{t.side_name(t.enemy(t.side))} does not agree.")
    if t.ask(UMPIRE, title, choice("agree", "Agree", ("yes", "no")), help=help)["agree"] == "no":
        t.say("The umpire does not agree.", style="notice")
        return False
    return True


def troops_may_go(t: Table) -> bool:
    """For a ground move that could find hidden units. Call it after the move's checks, and before its effects."""
    if not _is_overridden(t) or not concealment.is_in_use(t):
        return True
    return is_agreed(t, "move ground units against a rule", "The move may find hidden units.")


def keep_from_detecting(t: Table, units: Sequence[Unit]) -> None:
    """For aircraft and ships that set out in a blind game. Call it after their checks."""
    if not _is_overridden(t) or not t.blind or t.settings.solo:
        return
    for unit in units:
        t.change(unit, overruled=True)
    t.say("Having gone against a rule, they detect nothing in this segment, unless that is agreed.", style="notice")
