"""Lines of supply, traced on the painted map [8.3, 8.4, 29]."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import cached_property
from math import inf
from typing import NamedTuple

from referee.engine.hexes import is_lettered, neighbours
from referee.engine.map import terrain, tracing
from referee.engine.map.painting import GROUNDS, LINKS, RIVERS, Painting
from referee.engine.play.turns import Turn
from referee.engine.selection import Selection
from referee.engine.state.world import World
from referee.engine.things import UMPIRE
from referee.engine.words import slug
from referee.rules.red_strike.battlefield import command, hexmarks, land
from referee.rules.red_strike.battlefield.control import Front
from referee.rules.red_strike.battlefield.zones import Zones
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit, in_play
from referee.rules.red_strike.ground import obstacles
from referee.rules.red_strike.naval import mines, ports
from referee.rules.red_strike.politics.escalation import Cloud, Ruin
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import sensors

TO_HQ = 4
TO_FRONT = 8
BY_SEA = 40
BERLIN_FROM = 4


def is_traced(world: World) -> bool:
    return terrain.knows(world, "sources", "control")


def supplied_units(world: World, side: str | None) -> Selection[Unit]:
    """Those that have a supply state [8.1]."""
    return in_play(world, side).having(lambda unit: unit.type in ("ground", "base", "adn", "installation"))


class _Passage(NamedTuple):
    """What a line may cross."""

    barred: frozenset[str]
    fallen: tuple[str, ...]
    by_road: bool
    unpainted: bool


def _may_pass(painted: Painting, here: str, there: str, passage: _Passage) -> bool:
    if not (ground := land.ground_in(painted, there)):
        return passage.unpainted
    hexside = land.between(painted, here, there, passage.fallen)
    is_barred = ground in passage.barred or not passage.barred.isdisjoint(hexside)
    is_road = passage.by_road and not hexside.isdisjoint(LINKS)
    return not land.is_closed(painted, there) and (is_road or not is_barred)


def _passage(world: World, side: str, *, hopeful: bool) -> _Passage:
    def is_barred(row: str) -> bool:
        return land.is_prohibited(world, side, row)

    barred = {"impassable", *filter(is_barred, GROUNDS)}
    if land.is_mapped(world):
        barred |= {"blocked", *(each for each in RIVERS if is_barred(each) and is_barred(land.with_pontoons(each)))}
    fallen = () if barred.isdisjoint(RIVERS) else world.one(land.FallenBridges).hexes
    return _Passage(frozenset(barred), fallen, terrain.knows(world, "roads"), hopeful)


def _is_water(painted: Painting, here: str, there: str) -> bool:
    return not painted.features.get(there, frozenset()).isdisjoint(("sea", "coast"))


class _Anchor(NamedTuple):
    """What a line is traced to: the sources, or HQs that have lines of their own."""

    distances: Mapping[str, int]
    most: float = inf
    hqs: Sequence[Unit] = ()


class Lines:
    """One side's lines, by what `viewer` knows, whose view `world` must be. Read them before anything changes.

    The `moving` units have left their hex. `hopeful` lines pass whatever the map does not tell.
    """

    def __init__(
        self, world: World, side: str, viewer: str, *, moving: Sequence[Unit] = (), hopeful: bool = False
    ) -> None:
        self._world = world
        self._side = side
        self._enemy = world.enemy(side)
        self._painted = terrain.painted(world)
        self._around = tracing.around(
            self._painted, world.option("grid"), _may_pass, _passage(world, side, hopeful=hopeful)
        )
        self._holders = Front(world, viewer).holders()
        self._enemies = command.troops(world, self._enemy).by_hex()
        stacks = command.troops(world, side).by_hex()
        gone = {unit.id for unit in moving}
        vacated = {unit.hex for unit in moving if all(each.id in gone for each in stacks.get(unit.hex, ()))}
        self._friends = stacks.keys() - vacated
        self._zones = Zones(world, self._enemy, hidden_too=True)
        # Until the rivers are known, a major one may stop any zone of control [2.6].
        self._heeds_zones = land.is_mapped(world) or not hopeful
        self._marked = set(self._marked_hexes())
        hostile = {hex for hex, holder in self._holders.items() if holder == self._enemy}.union(self._enemies)
        hostile.update(list(self._zones.outside(hostile)) if self._heeds_zones else ())
        # Troops that a line reaches hold their hex, and negate a zone of control there [1.4.1.1, 2.6].
        self._closed = (hostile - self._friends) | self._marked
        self._has_chain = side == "wp" and advanced(world)
        self._anchors: dict[object, _Anchor] = {}

    def _marked_hexes(self) -> Iterator[str]:
        world = self._world
        yield from obstacles.obstructed(world, self._side)
        yield from (cloud.hex for cloud in world.all(Cloud))
        yield from (mark.hex for mark in hexmarks.marks(world, hexmarks.UNREST))
        wrecks = world.select(Unit).having(lambda unit: unit.is_port and unit.lost)
        yield from (port.hex for port in wrecks if ports.is_destroyed(world, self._side, port.hex))
        yield from (ruin.hex for ruin in world.all(Ruin))

    def _is_open_when_empty(self, hex: str) -> bool:
        is_in_a_zone = self._heeds_zones and hex not in self._friends and hex in self._zones
        return hex not in self._marked and not is_in_a_zone

    def _is_mined(self, hex: str) -> bool:
        """By the level in a sea zone beside it [8.4]."""
        beside = {self._painted.labels["zone"].get(each) for each in (hex, *neighbours(hex, self._world.grid(hex)))}
        levels = (mines.minefield(self._world, self._enemy, zone).level for zone in beside if zone)
        return max(levels, default=0) >= mines.CLOSES_PORTS

    @cached_property
    def _ports(self) -> list[str]:
        """Those that work for this side [8.4]."""
        owners = {port.hex: port.side for port in in_play(self._world).having(lambda unit: unit.is_port)}
        known = {*self._painted.hexes_with("port"), *owners}
        held = (hex for hex in known if (self._holders.get(hex) or owners.get(hex)) == self._side)
        reached = (hex for hex in held if hex and not is_lettered(hex) and hex not in self._enemies)
        return [
            hex
            for hex in reached
            if self._is_open_when_empty(hex)
            and not (self._is_mined(hex) or ports.closure(self._world, self._side, hex))
        ]

    @cached_property
    def _sources(self) -> _Anchor:
        """A map edge stops only while enemy troops that are not out of supply stand on it [8.4]."""
        edges = (hex for hex in terrain.sources(self._world, self._side) if self._is_open_when_empty(hex))
        working = (hex for hex in edges if all(unit.supply == "out" for unit in self._enemies.get(hex, ())))
        return _Anchor(tracing.spread([*working, *self._ports], self._around, self._closed))

    # The WP's chain of HQs [29]

    @cached_property
    def _hierarchy(self) -> list[Unit]:
        return command.hierarchy(self._world, self._side)

    @cached_property
    def _commanders(self) -> dict[str, list[Unit]]:
        found: dict[str, list[Unit]] = {}
        for hq in self._hierarchy:
            found.setdefault(slug(hq.formation), []).append(hq)
        return found

    def _superiors(self, unit: Unit) -> tuple[list[Unit], int]:
        """The HQs that it may trace to, and how far. An independent unit may use any [2.2]."""
        if unit.role == "hq":
            return [hq for hq in self._hierarchy if hq.size == "front" and unit.size != "front"], TO_FRONT
        if not unit.formation:
            return self._hierarchy, TO_HQ
        return self._commanders.get(slug(unit.formation), []), TO_HQ

    def _anchor(self, unit: Unit) -> _Anchor:
        """One whose HQ is not in the app traces to a source."""
        if not (self._has_chain and unit.type == "ground"):
            return self._sources
        key = unit.size == "front" if unit.role == "hq" else unit.formation
        if key not in self._anchors:
            hqs, most = self._superiors(unit)
            linked = [hq for hq in hqs if hq.hex and not hq.lost and self.reach(hq, hq.hex)]
            found = tracing.spread((hq.hex for hq in linked), self._around, self._closed, most)
            self._anchors[key] = _Anchor(found, most, linked) if hqs else self._sources
        return self._anchors[key]

    def _is_linked(self, unit: Unit, hex: str, spent: int = 0) -> bool:
        found, most, _ = self._anchor(unit)
        if hex in found:
            return found[hex] + spent <= most
        return any(found[each] + 1 + spent <= most for each in self._around[hex] if each in found)

    # By sea [8.3, 29]

    def _watched(self) -> Iterator[str]:
        world = self._world
        yield from (each.hex for each in world.all(Marker, self._enemy) if each.domain == "naval" and not each.is_false)
        for ship in in_play(world, self._enemy).having(lambda unit: unit.is_naval):
            yield (hex := where(world, ship))
            if self._has_chain and hex and ship.is_watching and not is_lettered(hex):
                sight = sensors.reaches(world, ship).get("surface", 0)
                yield from tracing.spread([hex], self._water, (), sight)

    @cached_property
    def _water(self) -> tracing.Around:
        return tracing.around(self._painted, self._world.option("grid"), _is_water)

    @cached_property
    def _sea_lanes(self) -> Mapping[str, int]:
        zones = self._painted.labels["zone"]
        mined = {zone for zone in set(zones.values()) if mines.minefield(self._world, self._enemy, zone).level}
        closed = {*self._watched(), *self._enemies, *(hex for hex, zone in zones.items() if zone in mined)}
        return tracing.spread(self._ports, self._water, closed, BY_SEA)

    def _is_reached_by_sea(self, hex: str) -> bool:
        features = self._painted.features
        is_coastal = "coast" in features.get(hex, ()) or any("sea" in features[each] for each in self._water[hex])
        return is_coastal and tracing.touches(self._sea_lanes, self._water, hex)

    # What is asked of them

    def reach(self, unit: Unit, hex: str, behind: Iterable[str] = (), *, by_sea: bool = True) -> bool:
        """Whether the unit would have a line in that hex. It has taken the hexes `behind` it, the nearest first."""
        if hex in self._marked or (unit.type != "ground" and self._holders.get(hex) == self._enemy):
            return False
        if self._is_linked(unit, hex):
            return True
        for spent, each in enumerate(behind, 1):
            if not self._is_open_when_empty(each):
                break
            if self._is_linked(unit, each, spent):
                return True
        return by_sea and self._is_reached_by_sea(hex)

    def overland_from(self, homes: Iterable[str]) -> AbstractSet[str]:
        """The hexes that a line of any length joins to one of these."""
        return tracing.spread((hex for hex in homes if hex not in self._closed), self._around, self._closed).keys()

    def of(self, unit: Unit) -> list[str]:
        """A shortest line, from the unit's hex. Empty if it has none."""
        if not self.reach(unit, unit.hex):
            return []
        if not self._is_linked(unit, unit.hex):
            return tracing.way_back(self._sea_lanes, self._water, unit.hex)
        anchor = self._anchor(unit)
        line = tracing.way_back(anchor.distances, self._around, unit.hex)
        hq = next((hq for hq in anchor.hqs if hq.hex == line[-1]), None)
        return [*line, *(self.of(hq)[1:] if hq else ())]

    def pocket(self, unit: Unit) -> list[str]:
        """The hexes that a line from the unit gets to."""
        most = 0 if unit.hex in self._marked else self._anchor(unit).most
        return list(tracing.spread([unit.hex], self._around, self._closed, most))

    def cut_off(self, hexes: AbstractSet[str]) -> list[Unit]:
        """The side's units in these hexes that have no line."""
        stacks = supplied_units(self._world, self._side).by_hex()
        doubtful = hexes if self._has_chain else hexes - self._sources.distances.keys()
        units = (unit for hex in sorted(doubtful) for unit in stacks[hex])
        return [unit for unit in units if not (unit.aboard or self.reach(unit, unit.hex))]


def needs_no_line(world: World, unit: Unit) -> bool:
    """[8.1]"""
    turn = world.one(Turn).number
    is_spared = unit.side == "nato" and turn < BERLIN_FROM and land.is_in_west_berlin(world, unit.hex)
    return is_spared or unit.disembarked_in == turn


def _ashore(world: World) -> frozenset[str]:
    """The painted land of the Operational Map, where supply is traced."""
    return terrain.painted(world).hexes_with("land") if is_traced(world) else frozenset()


def is_traceable(world: World, unit: Unit) -> bool:
    is_ashore = unit.hex in _ashore(world) and not (is_lettered(unit.hex) or unit.aboard)
    return is_ashore and unit in supplied_units(world, unit.side)


class Verdict(NamedTuple):
    """Every other unit that `is_traceable` has a line."""

    cut_off: Sequence[Unit] = ()
    untold: Sequence[Unit] = ()
    """The map does not tell."""


def judged(truth: World, side: str) -> Verdict:
    placed = supplied_units(truth, side).by_hex().keys() & _ashore(truth)
    doubtful = Lines(truth, side, UMPIRE).cut_off(placed) if placed else []
    doubtful = [unit for unit in doubtful if not (is_lettered(unit.hex) or needs_no_line(truth, unit))]
    if not doubtful or (land.is_mapped(truth) and terrain.painted(truth).is_whole("numbered")):
        return Verdict(doubtful)
    hopeless = {unit.id for unit in Lines(truth, side, UMPIRE, hopeful=True).cut_off({u.hex for u in doubtful})}
    return Verdict([u for u in doubtful if u.id in hopeless], [u for u in doubtful if u.id not in hopeless])
