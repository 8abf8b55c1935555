"""Reach and supply on random maps, against a plain, slow search written from the rulebook."""

import random
from functools import cache
from math import inf

import pytest

from referee.engine import hexes
from referee.engine.map.painting import block
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.territory.bridges import set_bridge
from tests.support.gulf_maps import drawn, mapped, reach

AREA = list(block("2001", "2514"))
COSTS = {"clear": (1, 1), "desert": (1, 2), "rough": (3, 2), "mountain": (6, 4), "city": (1, 1), "road": (1, 1)}
COSTS |= dict.fromkeys(("impassable", "sea"), (inf, inf))
"""The practice chart's, for armor and for others. Engineers pay what others do."""
FORMATIONS = {
    "movement-to-contact": (1, "fluid", None),
    "travel": (0.5, None, None),
    "hasty-defense": (2, "locking", "fluid"),
}
"""Each one's terrain multiple, zone, and zone in a city."""


@cache
def around(hex):
    return [each for each in hexes.neighbours(hex, hexes.DEFAULT_GRID) if each in AREA]


class Board:
    def __init__(self, rng):
        grounds = [each for each in COSTS if each != "road"]
        self.ground = dict(zip(AREA, rng.choices(grounds, (5, 2, 5, 2, 1, 1, 1), k=len(AREA)), strict=True))
        land = [hex for hex in AREA if self.ground[hex] != "sea"]
        sides = [(a, b) for a in land for b in around(a) if a < b and b in land]
        self.rivers, self.roads = set(rng.sample(sides, 40)), set(rng.sample(sides, 20))
        self.bridges = rng.sample(sorted(self.rivers), 4)
        places = rng.sample([hex for hex in land if self.ground[hex] != "impassable"], 16)
        self.source, self.depots, self.interdicted = places[0], places[1:3], places[3:5]
        self.zones = cache(self._zones)
        roles = ("armor", "infantry", "engineer")
        self.units = {
            hex: ("a" if n < 8 else "b", rng.choice(roles), rng.choice(list(FORMATIONS)))
            for n, hex in enumerate(places[5:])
        }

    def play(self):
        text = [f"{ground}: {hex}" for hex, ground in self.ground.items()]
        text += [f"{word}: {a}/{b}" for word, sides in (("river", self.rivers), ("road", self.roads)) for a, b in sides]
        units = [f"{side}|U{hex}|ground|role={role} ma=7 hex={hex}" for hex, (side, role, _) in self.units.items()]
        units += [f"a|D{hex}|depot|hex={hex}" for hex in self.depots]
        play = mapped(drawn(*text, f"supply a: {self.source}", area="2001-2514"), *units).at("initiative-1")

        def arrange(t):
            for unit in t.all(Unit):
                if unit.is_ground:
                    t.change(unit, formation=self.units[unit.hex][2])
            for hex in self.interdicted:
                geography.mark(t, hex, interdicted=True)
            for a, b in self.bridges:
                set_bridge(t, a, b, True)

        play.run(arrange)
        return play

    def cost(self, role, a, b):
        side = min((a, b), (b, a))
        if side in self.rivers and side not in (*self.roads, *self.bridges) and role != "engineer":
            return inf
        return COSTS["road" if side in self.roads else self.ground[b]][role != "armor"]

    def _zones(self, hex):
        foes = [(near, *self.units[near][1:]) for near in around(hex) if self.units.get(near, "a")[0] == "b"]
        found = (
            (FORMATIONS[formation][2 if "city" in (self.ground[hex], self.ground[near]) else 1], role)
            for near, role, formation in foes
            if self.cost(role, near, hex) < inf
        )
        return [each for each in found if each[0]]

    def search(self, start, step, most):
        best = {start: 0}
        while True:
            ways = [(b, best[a] + step(a, b)) for a in best for b in around(a) if self.units.get(b, "a")[0] == "a"]
            better = [(hex, cost) for hex, cost in ways if cost <= most and cost < best.get(hex, inf)]
            if not better:
                return best
            best.update(sorted(better, reverse=True))

    def reach(self, start):
        _, role, formation = self.units[start]

        def step(a, b):
            zones = self.zones(a)
            is_locked = a != start and any(kind == "locking" for kind, _ in zones)
            if is_locked or (role != "armor" and ("locking", "armor") in zones):
                return inf
            extra = any(kind == "fluid" for kind, _ in zones) + 2 * (b in self.interdicted and role != "engineer")
            return self.cost(role, a, b) * FORMATIONS[formation][0] + extra

        found = self.search(start, step, 7)
        conforms = (hex for hex in found if hex not in self.units or self.units[hex][2] == formation)
        return {hex: found[hex] for hex in conforms if hex != start}

    def has_line(self, start, tried=()):
        def step(a, b):
            is_cut = b not in self.units and self.zones(b)
            return inf if is_cut else self.cost("armor", a, b) + 2 * (b in self.interdicted)

        found = self.search(start, step, 20)
        relays = (hex for hex in self.depots if hex in found and hex not in tried)
        return self.source in found or any(self.has_line(hex, (*tried, hex)) for hex in relays)


@pytest.mark.parametrize("seed", range(10))
def test_reach_and_supply_are_what_a_slow_search_finds(seed):
    rng = random.Random(seed)
    board = Board(rng)
    play = board.play()
    ours = [hex for hex, (side, *_) in board.units.items() if side == "a"]
    for hex in ours:
        assert reach(play, f"U{hex}") == board.reach(hex)
        assert (lines.traced(play.view("a"), play[f"U{hex}"]).line == "source") == board.has_line(hex)
    for goal, cost in sorted(board.reach(ours[0]).items())[-1:]:
        play.do("a", "move-ground", units=[f"U{ours[0]}"], path=goal)
        assert (play[f"U{ours[0]}"].hex, play[f"U{ours[0]}"].spent) == (goal, cost)
