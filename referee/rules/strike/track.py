"""The Air/Naval Combat Resolution Track."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.dice import D10
from referee.engine.odds import Odds, combine, walk
from referee.engine.table import Table
from referee.engine.words import count, signed
from referee.engine.world import View

Modifiers = Sequence[tuple[int, str]]
"""Each die roll modifier with its reason."""


@dataclass(frozen=True)
class Shot:
    """One attack. `who` opens its line of working, as in "F-15 at MiG-23, AA"."""

    who: str
    rating: int
    row: str
    rule: str
    ecm: int = 0
    modifiers: Modifiers = ()
    ecm_modifiers: Modifiers = ()
    doubled: str = ""
    """Why the attack die counts double, before any modifier, if it does."""
    private: str = ""
    """The side that alone may be asked for a missing box, if the result is its secret."""


def modified(roll: int, modifiers: Modifiers) -> tuple[int, str]:
    """A roll's total, and its working."""
    total = roll + sum(value for value, _ in modifiers)
    reasons = "".join(f", {signed(value)} {reason}" for value, reason in modifiers if value)
    return total, f"rolled {roll}{reasons}" + f" = {signed(total).removeprefix('+')}" * bool(reasons)


def fire(t: Table, shot: Shot, side: str = "") -> tuple[int | None, int]:
    """The final box, if any, and its hits. `side` rolls both dice, so that real ones go in on one screen."""
    side = side or t.side
    t.gather(side, (D10, "attack"), perhaps=[(D10, "ECM")] if shot.ecm else [])
    face = t.roll(D10, "attack", side)
    roll, working = modified(face, [(face * bool(shot.doubled), shot.doubled), *shot.modifiers])
    box = shot.rating - roll
    t.say(f"{shot.who} {shot.rating}, {working}: {f'box {box}' if box >= 0 else 'a miss'}.", shot.rule, "working")
    if box >= 0 and shot.ecm:
        roll, working = modified(t.roll(D10, "ECM", side), shot.ecm_modifiers)
        box -= max(0, shot.ecm - roll)
        t.say(f"ECM {shot.ecm}, {working}: {f'box {box}' if box >= 0 else 'off the track'}.", shot.rule, "working")
    else:
        t.discard(D10, "ECM")
    if box < 0:
        return None, 0
    last = max(map(int, t.headings("combat-track")[1]))
    hits = int(t.chart("combat-track", shot.row, min(box, last), private=shot.private))
    t.say(f"Box {box}: {count(hits, 'hit')}.", shot.rule, "working")
    return box, hits


def volley(t: Table, shots: Sequence[Shot], side: str = "") -> list[int]:
    """The hits of several attacks, with all their real dice on one screen."""
    ecm_dice = [(D10, "ECM")] * len(shots) if any(shot.ecm for shot in shots) else []
    t.gather(side or t.side, *[(D10, "attack")] * len(shots), perhaps=ecm_dice)
    return [fire(t, shot, side)[1] for shot in shots]


def _hit_odds(view: View, shot: Shot) -> Odds:
    return walk(view, lambda t: fire(t, shot)[1])


def forecast(view: View, shots: Sequence[Shot]) -> Odds | None:
    """The chance of each total of hits."""
    if not shots:
        return None
    total = combine([_hit_odds(view, shot) for shot in shots], lambda a, b: a + b)
    return Odds([(count(hits, "hit"), chance) for hits, chance in total.outcomes], total.practice)
