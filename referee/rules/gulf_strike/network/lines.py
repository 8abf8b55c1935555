"""Each unit's Supply Line, as far as the app can tell it [Supply Networks].

Checks and previews trace by a side's own knowledge. Only `judging.py` and standing orders trace by the truth.
"""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from referee.engine.map.map_layers import SupplyLine
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View, World
from referee.engine.things import Id, Thing
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.selection import names, stacks
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.network.networks import Network
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.supply.supply_points import LINE, are_traced, provider
from referee.rules.gulf_strike.territory.going import Address, Lazy
from referee.rules.strike import ledger
from referee.rules.strike.blind.readiness import Requirement


class Line(NamedTuple):
    """The fields of a unit that a trace sets."""

    line: str = "source"
    depots: tuple[Id, ...] = ()
    source: str = ""


class Tracer:
    """One nation's lines. `together` units are about to draw at once, and may run their source dry."""

    def __init__(self, world: World, side: str, nation: str, together: int = 1, without: Collection[Id] = ()) -> None:
        self._world = world
        self._nation = nation
        self._enough = together * supply_points.dearest(world)
        self._stocks: Lazy[str, int] = Lazy(lambda pool: ledger.pool_of(world, side, pool).points)
        self._is_tracked = ledger.tracked(world)
        self._found: dict[tuple[str, str], Line | None] = {}
        self.sure = Network(world, side, nation, without=without)
        self.hopeful = Network(world, side, nation, is_hopeful=True, without=without)

    def _stock(self, unit: Unit, letter: str) -> int:
        """Up to what is enough."""
        if not self._is_tracked:
            return self._enough
        pool = supply_points.pool_for(self._world, unit.changed({"source": letter}) if letter else unit)
        return min(self._enough, self._stocks[pool])

    def letter(self, unit: Unit, network: Network) -> str | None:
        """Of the Soviet sources that it reaches: one that has enough, then its last, then the nearest."""

        def rank(letter: str) -> tuple[int, bool, int]:
            apart = min(self._world.distance(unit.hex, hex) or 0 for hex in network.sources[letter])
            return -self._stock(unit, letter), letter != unit.source, apart

        letters = sorted(network.sources, key=rank) if len(network.sources) > 1 else network.sources
        return next((letter for letter in letters if network.reaches(unit.hex, letter)), None)

    def _has_rule(self, hex: str) -> bool:
        """On the Strategic Map, the rulebook has a line only for the US on a coast."""
        return not geography.is_strategic(hex) or (self._nation == US and not geography.is_inland(self._world, hex))

    def _trace(self, unit: Unit) -> Line | None:
        sure = self.sure
        if self._nation == USSR and geography.is_strategic(unit.hex):
            return Line(source=unit.source)
        if not (unit.hex and sure.is_placed and self._has_rule(unit.hex)):
            return None
        if (letter := self.letter(unit, sure)) is not None:
            spare = sure.depots_for(unit.hex) if self._stock(unit, letter) < self._enough else []
            return Line("source", tuple(depot.id for depot in spare), letter or unit.source)
        if sure.has_stray_depots or (sure.has_doubts and self.letter(unit, self.hopeful) is not None):
            return None
        return Line("cut", tuple(depot.id for depot in sure.isolated_depots_for(unit.hex)), unit.source)

    def line(self, unit: Unit) -> Line | None:
        """None if the app cannot tell."""
        key = (unit.hex, unit.source)
        if key not in self._found:
            self._found[key] = self._trace(unit)
        return self._found[key]

    def missing(self, unit: Unit) -> tuple[Address, str] | None:
        """Where it cannot tell, a chart's cell that may help, and the side that would know it."""
        letter = self.letter(unit, self.hopeful) if unit.hex and self.sure.is_placed else None
        return None if letter is None else self.hopeful.missing_on(self.hopeful.line(unit.hex, letter))


def tracer(world: World, side: str, nation: str, together: int = 1) -> Tracer:
    return world.once((tracer, side, nation, together), lambda: Tracer(world, side, nation, together))


def is_overruled(world: World, unit: Unit) -> bool:
    """A line that is set holds through the Game-Turn's End Stage; one set in an End Stage, until the next begins."""
    return bool(unit.line_set_in) and clock.half_turn(world) <= unit.line_set_in + 1


def traced(world: World, unit: Unit) -> Unit:
    """The unit with the line that `world` gives it, or as it is where that is for its player to say."""
    if not are_traced(world) or is_overruled(world, unit) or supply_points.is_exempt(world, unit):
        return unit
    line = tracer(world, unit.side, provider(unit)).line(unit)
    return unit.changed(line._asdict()) if line else unit


def believed(known: World, unit: Unit) -> Unit:
    """For a check, by what its side knows. In a blind game's End Stage that takes in what it has just been told."""
    return unit if known.blind and unit.line == "cut" and in_phase(known, "end") else traced(known, unit)


def expected(t: Table, unit: Unit) -> Unit:
    return believed(t.known_to(unit.side), unit)


def cut_off_in(view: View, units: Collection[Unit], hexes: Collection[str]) -> list[str]:
    """Those of the hexes in which any of these units would have no line to a source, by what the seat knows."""
    if not are_traced(view):
        return []
    found = set()
    for unit in {provider(unit): unit for unit in units if not supply_points.is_exempt(view, unit)}.values():
        without = frozenset(each.id for each in units)
        moved = view.once((without, provider(unit)), partial(Tracer, view, unit.side, provider(unit), without=without))
        lines = {hex: moved.line(unit.changed({"hex": hex})) for hex in hexes}
        found |= {hex for hex, line in lines.items() if line and line.line == "cut"}
    return sorted(found)


def supply_line(view: View, thing: Thing) -> SupplyLine | None:
    """For the map."""
    if not (isinstance(thing, Unit) and thing.is_ground and thing.is_on_map and are_traced(view)):
        return None
    if supply_points.is_exempt(view, thing) or supply_points.needs_no_line(view, thing):
        return SupplyLine("It needs no Supply Line.")
    state = "cut" if thing.line == "cut" else "open"
    if is_overruled(view, thing):
        return SupplyLine(f"Its Supply Line is set by hand: {state}.")
    ours = tracer(view, thing.side, provider(thing))
    if not (line := ours.line(thing)):
        return SupplyLine(f"The app cannot trace its Supply Line, and takes it as {state}. Use “Set Supply Lines”.")
    if line.line == "cut":
        spare = f" It may expend {names(view.each(Unit, line.depots))}." if line.depots else ""
        text = f"Cut off: no Supply Source or functioning depot is within {LINE} armor MP.{spare}"
        return SupplyLine(text, pocket=ours.sure.pocket(thing.hex))
    if thing.line == "cut" and view.blind:
        return SupplyLine("Cut off when supply was last judged. You know of nothing that cuts its line now.")
    hexes = ours.sure.line(thing.hex, ours.letter(thing, ours.sure) or "")
    is_dry = not ledger.can_pay(view, thing.side, 1, supply_points.pool_for(view, traced(view, thing)))
    leads = f"Its Supply Line leads to {hexes[-1]}" if hexes[1:] else "It is in a Supply Source"
    return SupplyLine(f"{leads}, which has no Supply Points." if is_dry else f"{leads}.", hexes)


def _without_source(world: World, side: str) -> list[str]:
    """The side's nations in the ground war for which the app knows of no source to trace to."""
    if not (are_traced(world) and world.option("hidden_ground")):
        return []
    troops = (unit for hex, stack in stacks(world, side).items() if not geography.is_strategic(hex) for unit in stack)
    drawing = {provider(unit) for unit in troops if not supply_points.is_exempt(world, unit)}
    return [name or "yours" for name in sorted(drawing) if not Network(world, side, name).is_placed]


SOURCES = Requirement(
    "With hidden ground units, each nation's Supply Source",
    _without_source,
    "The host paints it. For the US, put the Supply Head in a port.",
)
