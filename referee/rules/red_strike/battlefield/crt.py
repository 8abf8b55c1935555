"""Ground combat's arithmetic: the ratio, its shifts and the Combat Results Table [15.5.4, 15.5.5]."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import number
from referee.engine.play.declare import procedure
from referee.engine.play.table import Table
from referee.engine.words import count, signed
from referee.rules.red_strike.counters.rounding import rounded
from referee.rules.strike.track import Modifiers, modified

LOWEST = -3
HIGHEST = 9
"""The columns 1-4 and 10-1, counted from 1-1."""
DENSITIES = (5, 9)
TERRAINS = ("clear", "woods", "rough", "wooded-rough", "mountain", "city", "river", "major-river")


@dataclass(frozen=True)
class Loss:
    hits: int
    retreat: bool

    def __str__(self) -> str:
        hits = count(self.hits, "hit")
        return f"{hits} and a retreat" if self.retreat else hits


def _label(step: int) -> str:
    return f"{step + 1}-1" if step >= 0 else f"1-{1 - step}"


def figure(strength: Fraction) -> str:
    return f"{float(strength):g}"


def terrain_effects(t: Table, name: str) -> tuple[int, tuple[int, str]]:
    """The multiplier of the defender's strength, and the column shift."""
    shift = -int(t.chart("terrain", name, "shifts left"))
    return int(t.chart("terrain", name, "strength multiplier")), (shift, name.replace("-", " "))


def odds_of(label: str) -> Fraction:
    return Fraction(*map(int, label.split("-")))


def _step(attack: Fraction, defense: Fraction) -> int:
    return rounded(attack / defense) - 1 if attack >= defense else 1 - rounded(defense / attack)


def ratio(attack: Fraction, defense: Fraction) -> int:
    """As so many to one."""
    return max(0, _step(attack, defense) + 1)


def best_cover(t: Table, attack: Fraction, defense: Fraction, ground: str, river: str) -> str:
    """The defender has the hex's terrain or the river, whichever gives the lower odds [15.5.3.2]."""

    def odds_in(terrain: str) -> int:
        multiplier, (shift, _) = terrain_effects(t, terrain)
        return _step(attack, defense * multiplier) + shift

    return min((ground, river), key=odds_in) if river and attack and defense else ground


def column(t: Table, attack: Fraction, defense: Fraction, shifts: Modifiers) -> str:
    """Shifts count from the true ratio, even one past the end of the table. Positive ones favour the attacker."""
    if not attack or not defense:
        t.say(f"{figure(attack)} against {figure(defense)}: the end column.", "15.5.4", "working")
        return _label(HIGHEST if attack else LOWEST)
    step = _step(attack, defense)
    final = _label(max(LOWEST, min(HIGHEST, step + sum(value for value, _ in shifts))))
    reasons = "".join(f", {signed(value)} {reason}" for value, reason in shifts if value)
    t.say(
        f"{figure(attack)} against {figure(defense)} is {_label(step)}{reasons}: column {final}.", "15.5.4", "working"
    )
    return final


def results(
    t: Table, final: str, modifiers: Modifiers, regiments: tuple[Fraction, Fraction], who: str = "the attack"
) -> tuple[Loss, Loss]:
    """The attacker's and the defender's loss. Each side's own troop density adds to its hits."""
    column_drm = int(t.chart("ground-ratio", "DRM", final))
    modifiers = [(column_drm, f"for {final}"), *modifiers]
    prompt = f"{who} at {final}, with {signed(sum(value for value, _ in modifiers))} on the CRT; high is good"
    roll, working = modified(t.roll(D10, "ground combat", prompt=prompt), modifiers)
    rows = [int(each) for each in t.headings("ground-results")[0]]
    row = max(min(rows), min(max(rows), roll))
    t.say(f"On the CRT, {working}.", "15.5.4", "working")
    losses = []
    for party, density in zip(("attacker", "defender"), regiments, strict=True):
        cell = str(t.chart("ground-results", row, party)).upper()
        reached = [n for n in DENSITIES if density >= n]
        extra = sum(int(t.chart("ground-results", row, f"{party} {n} RE")) for n in reached)
        if extra:
            t.say(f"The {party} has {reached[-1]} RE or more: {signed(extra)} for troop density.", "15.5.5", "working")
        losses.append(Loss(int(re.sub(r"\D", "", cell) or 0) + extra, "R" in cell))
    return losses[0], losses[1]


_RATIO = (
    number("attack", "Attack strength", 1, 9999),
    number("defense", "Defense strength", 1, 9999),
    number("shifts", "Column shifts", -99, 99, default=0, help="Positive ones favour the attacker."),
)


@procedure("odds", "Ground combat odds", ["15.5.4"], *_RATIO)
def odds(t: Table, attack: int, defense: int, shifts: int) -> dict[str, Any]:
    return {"column": column(t, Fraction(attack), Fraction(defense), [(shifts, "shifts")])}


@procedure(
    "ground-combat",
    "Ground combat",
    ["15.5.4", "15.5.5"],
    *_RATIO,
    number("drm", "Die roll modifier", -20, 20, default=0),
    number("attacker_re", "Attacking RE", default=1),
    number("defender_re", "Defending RE", default=1),
)
def ground_combat(
    t: Table, attack: int, defense: int, shifts: int, drm: int, attacker_re: int, defender_re: int
) -> dict[str, Any]:
    final = column(t, Fraction(attack), Fraction(defense), [(shifts, "shifts")])
    attacker, defender = results(t, final, [(drm, "modifiers")], (Fraction(attacker_re), Fraction(defender_re)))
    return {
        "column": final,
        "attacker_hits": attacker.hits,
        "attacker_retreats": attacker.retreat,
        "defender_hits": defender.hits,
        "defender_retreats": defender.retreat,
    }
