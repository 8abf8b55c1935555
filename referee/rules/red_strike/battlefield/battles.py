"""A declared ground combat, as it moves through its stages [15.5]."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from referee.engine.map import terrain
from referee.engine.state.world import World
from referee.engine.things import Id, Public
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.crt import TERRAINS
from referee.rules.red_strike.counters.units import Unit

_UNROLLED = ("declared", "revealed")


@dataclass(frozen=True, kw_only=True)
class Battle(Public):
    """Its side is the attacker. Formations are written in only once both are revealed."""

    kind = "battle"

    stage: str = "declared"
    """Then "revealed" and "rolled", or else "withdrawn"; then "over"."""
    moment: str = ""
    """Its turn and phase."""
    hex: str = ""
    attackers: tuple[Id, ...] = ()
    defenders: tuple[Id, ...] = ()
    placed: bool = False
    """The app has every hex, and they are adjacent: so they are up to date, and distances can be trusted."""
    terrain: str = "clear"
    river: str = ""
    """One that every attacker crosses, until the odds show whether it serves the defender better."""
    formations: tuple[str, ...] = ()
    """One for each attacker, then the defenders'."""
    idle: tuple[Id, ...] = ()
    """Units that add no strength, but share the result [10.1, 15.6.1]."""
    artillery: tuple[str, ...] = ()
    cas: tuple[str, ...] = ()
    chemical_shifts: int = 0
    shifts: int = 0
    drm: int = 0
    from_the_march: bool = False
    """WP doctrine's shift, which costs a further hit [30.2]."""
    landing: str = ""
    """From the sea: "opposed", or "escorted" by a surface group [17.10]."""
    hits: dict[str, int] = field(default_factory=dict)
    """Per side, for Battles Won: before any is turned into a retreat or waived."""
    veterans: tuple[Id, ...] = ()
    """The units that were battle-hardened when it was declared."""
    forfeited: tuple[str, ...] = ()
    """Sides that gave up being battle-hardened to cancel a hit."""
    retreated: tuple[str, ...] = ()
    path: tuple[str, ...] = ()
    """The hexes of the defender's retreat, where the app was told."""
    broke_through: tuple[Id, ...] = ()

    def held_with(self, world: World) -> Iterable[Id]:
        return (*self.attackers, *self.defenders)

    def opponents(self, world: World) -> str:
        """All that it was declared with, fallen or not."""
        sides = (listed(unit.name for unit in world.each(Unit, ids)) for ids in (self.attackers, self.defenders))
        return " against ".join(sides)

    def units(self, world: World, side: str) -> list[Unit]:
        """A side's survivors."""
        ids = self.attackers if side == self.side else self.defenders
        return [unit for unit in world.each(Unit, ids) if not unit.lost]

    def fighting(self, world: World, side: str) -> list[Unit]:
        """Those that take part, and do not only share the result [10.1, 15.6.1]."""
        return [unit for unit in self.units(world, side) if unit.id not in self.idle]

    def has_breakthrough(self, world: World) -> bool:
        """Under WP doctrine, what an attacker needs for close air support [30.2]."""
        return any(unit.breakthrough for unit in self.fighting(world, self.side))

    def cas_markers(self, world: World, side: str) -> list[hexmarks.HexMark]:
        """`side`'s, even on a stack that has since been destroyed [15.5.3.4]."""
        targets = self.defenders if side == self.side else self.attackers
        return hexmarks.cas_against(world, side, world.each(Unit, targets))

    def stacks(self, world: World, side: str) -> list[list[Unit]]:
        """Attackers whose hexes are not known count as a stack each."""
        grouped: dict[str, list[Unit]] = {}
        for unit in self.units(world, side):
            grouped.setdefault(unit.hex or unit.id if side == self.side else "", []).append(unit)
        return list(grouped.values())

    def trusted(self, units: Sequence[Unit]) -> list[Unit]:
        """The units, without their hexes if those are out of date."""
        return [unit if self.placed else unit.changed({"hex": ""}) for unit in units]

    def is_joined(self, world: World) -> bool:
        """Whether it is still to be rolled, and both sides have somebody left."""
        return self.stage in _UNROLLED and all(self.units(world, side) for side in world.sides)


@dataclass(frozen=True, kw_only=True)
class FoughtOver(Public):
    """The terrain of hexes that have seen a combat, so that it is told once."""

    kind = "fought-over"

    terrains: dict[str, str] = field(default_factory=dict)


def likely_terrain(world: World, hex: str) -> str:
    painted = terrain.features(world, hex) or frozenset()
    return world.one(FoughtOver).terrains.get(hex) or next((each for each in TERRAINS if each in painted), "clear")


def open_battle(world: World) -> Battle | None:
    """The combat that has been declared and not yet rolled: the one that close air support is flown for."""
    return next((each for each in world.all(Battle) if each.stage in _UNROLLED), None)
