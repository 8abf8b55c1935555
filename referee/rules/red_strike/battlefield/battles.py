"""A declared ground combat, as it moves through its stages [15.5]."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.engine.map import terrain
from referee.engine.play import addressing
from referee.engine.play.table import Table
from referee.engine.state.commands import in_hand
from referee.engine.state.world import World
from referee.engine.things import Id, Public
from referee.engine.words import count, listed
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.cardboard import Stated, plays_light
from referee.rules.red_strike.battlefield.crt import TERRAINS
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit

_UNROLLED = ("declared", "revealed")
_FAR = 1000
"""For a combat whose hex is not known."""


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
    stated: dict[str, dict[str, Any]] = field(default_factory=dict)
    """In the light game, which has no units: what each side has said of its counters."""
    struck: dict[str, int] = field(default_factory=dict)
    """In the light game, hits from outside the combat that a side's stated strength does not yet allow for."""
    emptied: bool = False
    """In the light game, the result has certainly left no defender."""

    @property
    def is_light(self) -> bool:
        return bool(self.stated)

    @property
    def lie(self) -> str:
        return f"in {self.terrain}{f', across a {self.river}' if self.river else ''}".replace("-", " ")

    def stated_by(self, side: str) -> Stated:
        return Stated(**self.stated[side])

    def held_with(self, world: World) -> Iterable[Id]:
        return (*self.attackers, *self.defenders)

    def opponents(self, world: World) -> str:
        """All that it was declared with, fallen or not."""
        if self.is_light:
            return f"the attack on {self.hex}" if self.hex else "the attack"
        sides = (listed(unit.name for unit in world.each(Unit, ids)) for ids in (self.attackers, self.defenders))
        return " against ".join(sides)

    def told_apart(self, world: World) -> str:
        """Words to lead a result, if another combat is open too."""
        is_alone = all(each.stage == "over" or each.id == self.id for each in world.all(Battle))
        name = f"At {self.hex}" if self.hex else self.opponents(world)
        return "" if is_alone else f"{name[:1].upper()}{name[1:]}: "

    def units(self, world: World, side: str) -> list[Unit]:
        """A side's survivors."""
        ids = self.attackers if side == self.side else self.defenders
        return [unit for unit in world.each(Unit, ids) if not unit.lost]

    def fighting(self, world: World, side: str) -> list[Unit]:
        """Those that take part, and do not only share the result [10.1, 15.6.1]."""
        return [unit for unit in self.units(world, side) if unit.id not in self.idle]

    def has_breakthrough(self, world: World) -> bool:
        """Under WP doctrine, what an attacker needs for close air support [30.2]."""
        if self.is_light:
            return self.stated_by(self.side).breakthrough
        return any(unit.breakthrough for unit in self.fighting(world, self.side))

    def cas_markers(self, world: World, side: str) -> list[hexmarks.HexMark]:
        """`side`'s, even on a stack that has since been destroyed [15.5.3.4]."""
        if self.is_light:
            reach = 0 if side == self.side else 1
            marks = hexmarks.marks(world, hexmarks.CAS, side)
            return [mark for mark in marks if (world.distance(mark.hex, self.hex) or 0) <= reach]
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
        if self.is_light:
            return self.stage in _UNROLLED and all(any(self.stated_by(side).strengths) for side in self.stated)
        return self.stage in _UNROLLED and all(self.units(world, side) for side in world.sides)


@dataclass(frozen=True, kw_only=True)
class FoughtOver(Public):
    """The terrain of hexes that have seen a combat, so that it is told once."""

    kind = "fought-over"
    only_suggests = True

    terrains: dict[str, str] = field(default_factory=dict)


def likely_terrain(world: World, hex: str) -> str:
    painted = terrain.features(world, hex) or frozenset()
    return world.one(FoughtOver).terrains.get(hex) or next((each for each in TERRAINS if each in painted), "clear")


def open_battles(world: World) -> list[Battle]:
    """The combats that have been declared and not yet rolled. Each commander may have one."""
    return [each for each in world.all(Battle) if each.stage in _UNROLLED]


def is_fought_by_seat(world: World, side: str, battle: Battle) -> bool:
    """Whether the acting commander has units in it, or declared it in the light game."""
    if not world.seat:
        return True
    if battle.is_light:
        return addressing.began_with(world, side, battle)
    return any(in_hand(world, unit) for unit in battle.units(world, side))


def battle_for(world: World, side: str, target: Unit | None = None, hex: str = "") -> Battle | None:
    """The open combat that support is meant for: its target's, or the nearest, or the acting commander's."""
    hex = (target.hex if target else "") or hex

    def unlikeliness(battle: Battle) -> tuple[bool, int, bool]:
        has_target = bool(target and target.id in battle.held_with(world))
        away = world.distance(hex, battle.hex) if hex else 0
        return not has_target, _FAR if away is None else away, not is_fought_by_seat(world, side, battle)

    return min(open_battles(world), key=unlikeliness, default=None)


def light_battle(world: World, side: str, hex: str = "") -> Battle | None:
    battle = battle_for(world, side, hex=hex)
    return battle if battle and battle.is_light else None


def aims_at_cardboard(world: World, side: str) -> bool:
    """Whether it may attack ground units that the app does not have."""
    return not tracks_ground(world) or plays_light(world, side) or any(each.is_light for each in open_battles(world))


def hit_cardboard(t: Table, side: str, hex: str, hits: int, rule: str) -> None:
    """Hits on counters of `side`'s that are only on the board. If they are in a combat, it must allow for them."""
    t.announce(f"Put {count(hits, 'hit')} on any ground units there.", rule, "board")
    fight = light_battle(t, t.enemy(side), hex)
    if fight and side in fight.stated and (t.distance(hex, fight.hex) or 0) <= (1 if side == fight.side else 0):
        t.change(fight, struck=fight.struck | {side: fight.struck.get(side, 0) + hits})
