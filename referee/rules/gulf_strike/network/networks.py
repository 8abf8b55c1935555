"""A nation's Supply Network: its sources, and the depots that relay from them [Supply Networks]."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import inf

from referee.engine.map import terrain, tracing
from referee.engine.map.tracing import SLACK, Ways
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.pieces import US
from referee.rules.gulf_strike.counters.selection import in_play, stacks
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.network import sea_lines
from referee.rules.gulf_strike.supply import source_hexes, supply_points
from referee.rules.gulf_strike.supply.supply_points import LINE
from referee.rules.gulf_strike.territory import control
from referee.rules.gulf_strike.territory.going import ROAD, Address, Gait, Ground, Lazy
from referee.rules.gulf_strike.territory.zones import UNKNOWN, Zones


class Network:
    """By what `world` holds. What is not known is closed to it, unless it is hopeful.

    It is searched from the sources outwards. A hex that is closed is reached but not passed, since a unit that stood
    there would open it. The units `without` are left out, to see what would come of moving them.
    """

    def __init__(
        self, world: World, side: str, nation: str, *, is_hopeful: bool = False, without: Collection[Id] = ()
    ) -> None:
        self._world = world
        self._side = side
        self._nation = nation
        self._is_hopeful = is_hopeful
        self._without = without
        self._ground = Ground(world, side)
        self._zones = Zones(self._ground, side)
        self._friends = stacks(world, side)
        # A line is what armor without engineers could drive in Movement to Contact.
        armor = Unit(side=side, type="ground", role="armor", nation=nation)
        self._gait = Gait(self._ground, armor, [armor], guesses_cells=is_hopeful, guesses_terrain=is_hopeful)
        self._entries = Lazy(self._entry)
        self._from_depot: Lazy[str, Ways] = Lazy(lambda hex: self._search([hex], {}))
        self._relays: dict[str, list[Ways]] = {}
        self._least: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._unlinked: dict[str, set[str]] = {}
        supplies = in_play(world, side).having(lambda unit: unit.is_supply)
        ours = [unit for unit in supplies if supply_points.provider(unit) == nation or unit.type == "supply-head"]
        self.depots = [unit for unit in ours if unit.type == "depot" and unit.hex]
        self._heads = [unit.hex for unit in ours if unit.type == "supply-head" and nation == US]
        self._hexes = source_hexes.of_nation(world, side, nation)
        has_head = nation == US and world.select(Unit, side).having(lambda unit: unit.type == "supply-head")
        self.is_placed = bool(self._hexes or has_head) and "" not in self._heads
        """The app knows where its sources are."""
        self.has_stray_depots = any(unit.type == "depot" and not unit.hex for unit in ours)

    @cached_property
    def sources(self) -> dict[str, list[str]]:
        """Those that work, by their Soviet letter. A source is occupied by the side that was in it last."""
        found = nations.nation(self._world, self._nation, self._side)
        if supply_points.lacks_head(self._world, self._side, self._nation) or (found and found.source == "occupied"):
            return {}
        by_letter = {"": list(self._heads)} if self._heads else {}
        for hex, letter in self._hexes.items():
            is_lost = control.holder(self._world, hex, self._side) == self._world.enemy(self._side)
            if hex in self._friends or not is_lost:
                by_letter.setdefault(letter, []).append(hex)
        return by_letter

    def is_cut(self, hex: str) -> bool:
        """By the enemy or his Zone of Control. A friendly unit in the hex negates the zone [Zones of Control]."""
        if hex in self._zones.stacks:
            return True
        kinds = self._zones.is_beside(hex) and self._zones.kinds[hex]
        if not kinds or (self._is_hopeful and kinds == {UNKNOWN}):
            return False
        return all(unit.id in self._without for unit in self._friends.get(hex, ()))

    def is_surrounded(self, hex: str) -> bool:
        """The enemy closes every way out of it."""
        entries = self._gait.entries
        ways_out = [there for there, crossed in self._ground.exits(hex) if entries[there][crossed] < inf]
        return bool(ways_out) and not geography.is_strategic(hex) and all(map(self.is_cut, ways_out))

    def _entry(self, hex: str) -> Sequence[float]:
        """Nothing if no line may enter it."""
        return () if self.is_cut(hex) else self._gait.entries[hex]

    def _search(self, starts: Collection[str], least: dict[str, float]) -> Ways:
        """It leaves out the hexes that are no nearer than they are in `least`, and adds the others to that."""
        least.update(dict.fromkeys(starts, 0))
        entries, exits = self._entries, self._ground.exits
        entries.update(dict.fromkeys(filter(geography.is_strategic, starts), ()))

        def steps(hex: str) -> Iterator[tuple[str, float]]:
            so_far, costs = least[hex], entries[hex]
            for before, crossed in exits(hex) if costs else ():
                if (total := so_far + costs[crossed]) < least.get(before, LINE + SLACK):
                    least[before] = total
                    yield before, costs[crossed]

        return tracing.cheapest(starts, steps)

    @cached_property
    def _by_sea(self) -> Ways:
        heads = self._heads if self.sources else []
        return sea_lines.search(self._world, self._side, heads, is_hopeful=self._is_hopeful) if heads else Ways()

    def _is_beach(self, hex: str) -> bool:
        """Whether the sea line reaches this coast. Between the maps, a hopeful one does if nobody knows the way."""
        painted = terrain.features(self._world, hex) if self._heads else frozenset()
        if not ("coast" in painted if painted is not None else self._is_hopeful):
            return False
        is_across = all(geography.is_strategic(head) != geography.is_strategic(hex) for head in self._heads)
        is_unknown = self._is_hopeful and is_across and not sea_lines.are_maps_joined(self._world)
        return hex in self._by_sea.costs or (is_unknown and bool(self._by_sea.before))

    def _is_port(self, hex: str) -> bool:
        ports = self._world.select(Unit, self._side).having(lambda unit: unit.type == "port").by_hex()
        if hex in ports:
            return not any(port.lost for port in ports[hex])
        return "port" in (terrain.features(self._world, hex) or (["port"] if self._is_hopeful else []))

    def _extend(self, letter: str) -> bool:
        """Search on from the depots that were last reached, or else from those in ports. Whether there were any."""
        relays, unlinked = self._relays[letter], self._unlinked[letter]
        linked = unlinked & relays[-1].costs.keys()
        if not linked and not letter:
            linked = {hex for hex in unlinked if self._heads and self._is_port(hex) and self._is_beach(hex)}
        if linked:
            unlinked -= linked
            relays.append(self._search(linked, self._least[letter]))
        return bool(linked)

    def _relay_to(self, hex: str, letter: str) -> Ways | None:
        """The search that is the fewest depots from the source, of those that reach the hex."""
        if letter not in self._relays:
            self._relays[letter] = [self._search(self.sources[letter], self._least[letter])]
            self._unlinked[letter] = {depot.hex for depot in self.depots} - set(self.sources[letter])
        relays = self._relays[letter]
        for ways in relays:
            if hex in ways.costs:
                return ways
        while self._extend(letter):
            if hex in relays[-1].costs:
                return relays[-1]
        return None

    def reaches(self, hex: str, letter: str) -> bool:
        return self._relay_to(hex, letter) is not None or (not letter and self._is_beach(hex))

    def line(self, hex: str, letter: str) -> list[str]:
        """From a hex that it `reaches` to the source, through each depot that relays it."""
        path = [hex]
        while path[-1] not in self.sources[letter]:
            ways = self._relay_to(path[-1], letter)
            is_by_land = ways is not None and path[-1] in ways.before
            before = ways.before if ways and is_by_land else self._by_sea.before
            while path[-1] in before:
                path.append(before[path[-1]])
            if not is_by_land:
                break
        return path

    def depots_for(self, hex: str) -> list[Unit]:
        """Those to which a line leads from the hex."""
        return [depot for depot in self.depots if hex in self._from_depot[depot.hex].costs]

    def isolated_depots_for(self, hex: str) -> list[Unit]:
        return [depot for depot in self._isolated if hex in self._from_depot[depot.hex].costs]

    @cached_property
    def _isolated(self) -> list[Unit]:
        return [depot for depot in self.depots if not any(self.reaches(depot.hex, each) for each in self.sources)]

    def pocket(self, hex: str) -> list[str]:
        """As far as a line from the hex gets."""

        def steps(here: str) -> Iterable[tuple[str, float]]:
            exits = self._ground.exits(here)
            return ((there, self._gait.entries[there][crossed]) for there, crossed in exits if not self.is_cut(there))

        return [hex] if geography.is_strategic(hex) else sorted(tracing.cheapest([hex], steps, LINE).costs)

    @property
    def has_doubts(self) -> bool:
        """Whether its searches so far may have met anything that is not known."""
        return bool(self._gait.unknown or self._zones.missing or self._heads)

    def missing_on(self, line: Sequence[str]) -> tuple[Address, str] | None:
        """A cell that would tell more of this hopeful line, and the side to ask. None if a hex of it is unpainted."""
        cells = []
        for here, there in pairwise(line):
            if geography.is_strategic(there) or geography.is_sea(self._world, there):
                break
            row = "road" if self._ground.hexside(here, there) == ROAD else self._ground.terrain(there)
            if not row:
                return None
            if cell := self._gait.missing(row):
                cells.append((cell, self._side))
            if there not in self._friends and UNKNOWN in self._zones.kinds[there]:
                cells.append((self._zones.missing[there], self._world.enemy(self._side)))
        return next(iter(cells), None)
