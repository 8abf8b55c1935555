"""What this game's rolls share: two dice, named modifiers and picks at random."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from referee.engine.dice import D10, Die
from referee.engine.fields import flag, number
from referee.engine.table import Roll, Table
from referee.engine.words import signed

T = TypeVar("T")
Modifiers = Mapping[str, int]
LOWEST, HIGHEST = 0, 24
"""The modified rolls that the charts have columns for."""

DRM = number("drm", "Other modifiers", -20, 20, default=0, amendable=True, more=True)
ROUGH = flag("rough_sea", "Rough Sea")


def roll(
    t: Table, name: str, modifiers: Modifiers, *, dice: int = 2, side: str = "", secret: bool = False, subject: str = ""
) -> tuple[int, str]:
    """The modified total of some d10s, and its working."""
    if not secret:
        t.gather(side or t.side, *[Roll(D10, name)] * dice)
    rolled = sum(t.roll(D10, name, side, secret=secret, subject=subject) for _ in range(dice))
    applied = [f"{signed(value)} {reason}" for reason, value in modifiers.items() if value]
    total = rolled + sum(modifiers.values())
    return total, ", ".join((f"rolled {rolled}", *applied)) + (f" → {total}" if applied else "")


def declared(drm: int) -> str:
    """A typed modifier, said aloud even where the rest of the working is secret."""
    return f", with modifiers of {signed(drm)}" if drm else ""


def column(total: int) -> int:
    return max(LOWEST, min(HIGHEST, total))


def modifier(t: Table, name: str, applies: object = True, private: str = "") -> int:
    """A modifier from the player aid, looked up only if it applies."""
    return int(t.chart("modifiers", name, "DRM", private=private)) if applies else 0


def at_random(t: Table, among: Sequence[T], name: str, *, secret: bool = True) -> T:
    """Secret by default, since the size of the die says how many there were to choose from."""
    return among[t.roll(Die(len(among)), name, secret=secret) - 1] if len(among) > 1 else among[0]
