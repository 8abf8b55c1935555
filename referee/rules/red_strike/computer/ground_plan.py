"""How the computer reads the ground: what is worth holding, who is near, and where its troops are bound.

The figures are ours, and about in victory points.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from referee.engine.computer.doctrine import Mind
from referee.engine.map import terrain
from referee.engine.play.odds import walk
from referee.rules.red_strike.battlefield import command, crt
from referee.rules.red_strike.battlefield.battles import likely_terrain
from referee.rules.red_strike.battlefield.control import Front
from referee.rules.red_strike.counters.units import Unit, in_play
from referee.rules.red_strike.politics import objectives
from referee.rules.strike.practice_score import Goals

SITE = 2
"""An air base or an ADN site."""
NEAR = 4
"""The hexes within which troops bear on a fight in this turn."""
FAR = 99
SHIFT = 0.4
"""What a column shift adds to a defender's strength."""


def strength(units: Iterable[Unit]) -> int:
    return sum(unit.combat_strength for unit in units if unit.is_assault)


class Ground:
    def __init__(self, mind: Mind) -> None:
        self.mind = mind
        self.view = view = mind.view
        self.front = Front(view, mind.side)
        self.ours = {hex: stack for hex, stack in command.troops(view, mind.side).by_hex().items() if hex}
        self.theirs = {hex: stack for hex, stack in command.troops(view, mind.enemy).by_hex().items() if hex}
        self._threats = [hex for hex, stack in self.theirs.items() if any(unit.is_assault for unit in stack)]
        self._gaps: dict[str, int] = {}
        self._covers: dict[str, float] = {}

    def apart(self, a: str, b: str) -> int:
        found = self.view.distance(a, b)
        return FAR if found is None else found

    def is_ours(self, hex: str) -> bool:
        return self.front.holder(hex) == self.mind.side and hex not in self.theirs

    def _prizes(self) -> Iterator[tuple[str, int]]:
        view = self.view
        sites = [unit for unit in in_play(view) if unit.type in ("base", "adn", "installation")]
        painted = (hex for word in ("city", "port", "ruhr") for hex in terrain.painted(view).hexes_with(word))
        for hex in sorted({*painted, *(site.hex for site in sites)}):
            if (first := self.front.at_start(hex)) in view.sides:
                yield hex, objectives.points_for(view, view.enemy(first), hex)
        yield from ((site.hex, SITE) for site in sites if site.type != "installation")
        # What one side gains by such a hex the other loses.
        yield from ((hex, 2 * points) for hex, points in view.one(Goals).hexes.items())

    @cached_property
    def prizes(self) -> dict[str, int]:
        """By how much the score turns when each hex changes hands."""
        found: dict[str, int] = {}
        for hex, points in self._prizes():
            if points and self.front.at_start(hex):
                found[hex] = found.get(hex, 0) + points
        return found

    def cover(self, hex: str) -> float:
        """How many times its strength a defender is worth there."""
        name = likely_terrain(self.view, hex)
        if name not in self._covers:
            (multiplier, (shift, _)), _ = walk(self.view, lambda t: crt.terrain_effects(t, name)).outcomes[0]
            self._covers[name] = multiplier * (1 - SHIFT * shift)
        return self._covers[name]

    def enemy_gap(self, hex: str) -> int:
        """To the nearest of the enemy's assault units."""
        if hex not in self._gaps:
            self._gaps[hex] = min((self.apart(hex, each) for each in self._threats), default=FAR)
        return self._gaps[hex]

    def garrisons(self, unit: Unit) -> bool:
        """Whether it stands on a prize that the enemy could walk into."""
        return unit.hex in self.prizes and self.enemy_gap(unit.hex) <= NEAR

    def _is_stronger_at(self, hex: str) -> bool:
        ours, theirs = (
            sum(strength(stack) for each, stack in stacks.items() if self.apart(hex, each) <= NEAR)
            for stacks in (self.ours, self.theirs)
        )
        return ours >= theirs

    def aim(self, unit: Unit) -> str:
        """A prize to take where its side is the stronger, or else one to guard. Each formation has its own leaning."""
        is_attacking = self._is_stronger_at(unit.hex)

        def appeal(hex: str) -> float:
            worth = self.mind.whim.weighed(self.prizes[hex] ** 0.5, "aim", unit.formation, hex)
            if not self.is_ours(hex):
                worth *= 1 if is_attacking else 0.3
            else:
                worth *= (0.3 if hex in self.ours and hex != unit.hex else 1) * 2 / (1 + self.enemy_gap(hex))
            return worth / (2 + self.apart(unit.hex, hex))

        nearest = sorted(self.prizes, key=lambda hex: (self.apart(unit.hex, hex), hex))[:12]
        foe = min(sorted(self.theirs), key=lambda hex: self.apart(unit.hex, hex), default=unit.hex)
        return max(nearest, key=appeal, default=foe if is_attacking else unit.hex)


def survey(mind: Mind) -> Ground:
    return mind.view.once((Ground, mind.whim), lambda: Ground(mind))
