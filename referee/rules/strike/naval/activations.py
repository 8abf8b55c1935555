"""The die that says how many of a side's naval units may move in an Action Stage."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from referee.engine.dice import D10
from referee.engine.play.table import Table
from referee.engine.words import count


@dataclass(frozen=True, kw_only=True)
class ActivationRoll:
    """Half a die. Each title has its own rounding and its own words."""

    rule: str
    halve: Callable[[int], int]
    prompt: str
    allows: str
    """What the units may do, as in "may move or attack"."""

    def roll(self, t: Table, side: str = "") -> int:
        die = t.roll(D10, "naval activation", side, prompt=self.prompt)
        units = self.halve(die)
        who = f"{t.side_name(side)} rolled" if side else "Rolled"
        t.say(f"{who} {die}: {count(units, 'naval unit')} {self.allows}.", self.rule)
        return units

    def roll_for_each_side(self, t: Table) -> Iterator[tuple[str, int]]:
        """Both sides always roll: leaving one out would show that it has no ships."""
        for side in t.sides:
            with t.among((side,) if t.blind else t.everyone):
                units = self.roll(t, side)
            yield side, units
