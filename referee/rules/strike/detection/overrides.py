""" "Do it anyway" is no way to scout: what an override would reveal waits for the other side or the umpire."""

from collections.abc import Sequence

from referee.engine.actions.umpire import Umpire
from referee.engine.forms.fields import choice
from referee.engine.play import consent
from referee.engine.play.table import Table
from referee.engine.things import UMPIRE
from referee.rules.strike.counters.units import Unit
from referee.rules.strike.detection import concealment


def is_agreed(t: Table, wish: str, help: str) -> bool:
    """In a blind game a seated umpire decides, so that the other side need not learn of it."""
    title = f"{t.side_name(t.side)} wants to {wish}"
    if not (t.blind and t.one(Umpire).seated):
        return consent.agreed(t, title, help, f"{t.side_name(t.enemy(t.side))} does not agree.")
    if t.ask(UMPIRE, title, choice("agree", "Agree", ("yes", "no")), help=help)["agree"] == "no":
        t.say("The umpire does not agree.", style="notice")
        return False
    return True


def keep_from_detecting(t: Table, units: Sequence[Unit]) -> None:
    """Units that set out by an override count as placed by hand. Call it after the checks, and before they move."""
    scouts = [unit for unit in units if t.blind or (unit.type == "ground" and concealment.is_in_use(t))]
    if not scouts or not t.overruled or t.settings.solo:
        return
    for unit in scouts:
        t.change(unit, overruled=True)
    if any(unit.type != "ground" for unit in scouts) or concealment.is_in_use(t):
        until = "until the next movement segment opens, unless that is agreed"
        t.say(f"Having gone against a rule, they detect nothing {until}.", style="notice")
