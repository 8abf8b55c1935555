"""What this game's rolls share: two dice, named modifiers and picks at random."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from referee.engine.dice import D10, Die
from referee.engine.forms.fields import flag, number
from referee.engine.play.table import Roll, Table
from referee.engine.words import signed

T = TypeVar("T")
Modifiers = Mapping[str, int]
LOWEST, HIGHEST = 0, 24
"""The modified rolls that the charts have columns for."""

DRM = number("drm", "Other modifiers", -20, 20, default=0, amendable=True, more=True)
ROUGH = flag("rough_sea", "Rough Sea")


class About(NamedTuple):
    """What a roll is for."""

    subject: str = ""
    """What its dice are kept under. Made of public labels and hexes, so that no secret shifts a public roll."""
    who: str = ""
    """Who rolls at what, as a player with real dice reads it."""

    def part(self, subject: object, who: str) -> "About":
        """One of its several rolls."""
        return About(f"{self.subject} {subject}", f"{self.who}, {who}" if self.who else who)


TYPED = About()
"""A roll on typed values, which has no units."""


def at_least(needed: int, modifiers: Modifiers, dice: int = 2) -> str:
    """For a prompt: what the dice themselves must show."""
    return f"needs {needed - sum(modifiers.values())} or more{' on two dice' if dice == 2 else ''}"


def on_table(t: Table, chart: str, row: object, nothing: object, modifiers: Modifiers, private: str = "") -> str:
    """For a prompt: the lowest roll on this row that does more than `nothing`, if the cells below it are known."""
    for total in range(2, 21):
        cell = t.cell(chart, str(row), str(column(total + sum(modifiers.values()))), private)
        if not cell:
            break
        if cell.value != nothing:
            return f"needs {total} or more on two dice"
    return f"two dice at {signed(sum(modifiers.values()))}, high is good"


def dice_for(name: str, about: About, needs: str, dice: int = 2) -> list[Roll]:
    """The dice of one roll, so that several rolls can be taken on one screen."""
    return [Roll(D10, name, about.subject, ", ".join(filter(None, (about.who, needs))))] * dice


def roll(
    t: Table,
    name: str,
    modifiers: Modifiers,
    about: About = TYPED,
    needs: str = "",
    *,
    dice: int = 2,
    secret: bool = False,
) -> tuple[int, str]:
    """The modified total of some d10s, and its working."""
    wanted = dice_for(name, about, needs, dice)
    if not secret:
        t.gather(t.side, *wanted)

    def throw(t: Table) -> int:
        return sum(t.roll(D10, name, secret=secret, subject=each.subject, prompt=each.prompt) for each in wanted)

    return worked(t.apart((D10, dice), throw), modifiers)


def worked(rolled: int, modifiers: Modifiers) -> tuple[int, str]:
    """A roll's modified total, and its working."""
    applied = [f"{signed(value)} {reason}" for reason, value in modifiers.items() if value]
    total = rolled + sum(modifiers.values())
    return total, ", ".join((f"rolled {rolled}", *applied)) + (f" → {total}".replace("-", "−") if applied else "")


def declared(drm: int) -> str:
    """A typed modifier, said aloud even where the rest of the working is secret."""
    return f", with modifiers of {signed(drm)}" if drm else ""


def column(total: int) -> int:
    return max(LOWEST, min(HIGHEST, total))


def modifier(t: Table, name: str, applies: object = True, private: str = "") -> int:
    """A modifier from the player aid, looked up only if it applies."""
    return int(t.chart("modifiers", name, "DRM", private=private)) if applies else 0


def at_random(t: Table, among: Sequence[T], name: str, subject: str = "") -> T:
    """Always the app's roll, since the size of the die says how many there were to choose from."""
    return among[t.roll(Die(len(among)), name, secret=True, subject=subject) - 1] if len(among) > 1 else among[0]
