"""The die that says how many of a side's naval units may move in an Action Stage."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from referee.engine.dice import D10
from referee.engine.play.table import Roll, Table
from referee.engine.state.questions import Need, Pause
from referee.engine.words import count

_ROLLING = "The naval activations are being rolled."


def _hearers(t: Table, side: str) -> tuple[str, ...]:
    return (side,) if t.blind else t.everyone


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

    def _gather(self, t: Table) -> None:
        """Real dice are asked of both sides at once, and a side that has none to roll is told why it must wait."""
        needs: list[Need] = []
        for side in t.sides:
            try:
                with t.among(_hearers(t, side)):
                    t.gather(side, Roll(D10, "naval activation", prompt=self.prompt))
            except Pause as pause:
                needs += (replace(need, ask=replace(need.ask, waiting=_ROLLING)) for need in pause.needs)
        if needs:
            raise Pause(*needs)

    def roll_for_each_side(self, t: Table) -> Iterator[tuple[str, int]]:
        """Both sides always roll: leaving one out would show that it has no ships."""
        self._gather(t)
        for side in t.sides:
            with t.among(_hearers(t, side)):
                units = self.roll(t, side)
            yield side, units
