"""The moments at which the rulebook judges supply. The truth decides, and the owner learns only the outcome."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.counters.nations import Nation
from referee.rules.gulf_strike.counters.selection import hearers, in_play, names
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.network.lines import Line
from referee.rules.gulf_strike.supply import source_hexes, supply_points
from referee.rules.gulf_strike.supply.supply_points import RULE, are_traced, provider


def verdicts(world: World, units: Iterable[Unit], together: int = 1) -> Iterator[tuple[Unit, Line | None]]:
    """The line of each that needs one and has not been set by hand; None where the app cannot tell."""
    by_nation = defaultdict(list)
    for unit in units:
        by_nation[unit.side, unit.nation].append(unit)
    turn = clock.turn(world)
    for first, *others in by_nation.values():
        if supply_points.is_exempt(world, first) or supply_points.is_yet_to_come(world, first):
            continue
        tracer = lines.tracer(world, first.side, provider(first), together)
        for unit in (first, *others):
            if not (unit.line_set_in and lines.is_overruled(world, unit)):
                yield unit, Line(source=unit.source) if unit.beached_in == turn else tracer.line(unit)


def _ask_for_cell(t: Table, unit: Unit, together: int) -> None:
    if missing := lines.tracer(t, unit.side, provider(unit), together).missing(unit):
        cell, knower = missing
        t.chart(*cell, private=knower if t.blind else "")


def _judge(t: Table, units: Sequence[Unit], together: int) -> tuple[list[Unit], list[Unit]]:
    """Note each line, and say which are open again. Those that are newly cut, and those of which it cannot tell."""
    found = list(verdicts(t, units, together))
    doubtful = [unit for unit, line in found if not line and unit.hex]
    for unit in doubtful:
        _ask_for_cell(t, unit, together)
    changed = [(unit, line) for unit, line in found if line and line != (unit.line, unit.depots, unit.source)]
    for unit, line in changed:
        t.change(unit, **line._asdict(), is_traced=True)
    relieved = [unit for unit, line in changed if unit.line == "cut" != line.line]
    _tell(t, "Supply Line open again", relieved)
    return [unit for unit, line in changed if line.line == "cut" != unit.line], doubtful


def _tell(t: Table, what: str, units: Sequence[Unit]) -> None:
    for side in t.sides:
        if ours := [unit for unit in units if unit.side == side]:
            t.tell(side if t.blind else hearers(t, ours), f"{what}: {names(ours)}.", RULE, "result")


def judge(t: Table, units: Sequence[Unit]) -> list[Unit]:
    """The units with their lines as they now are. They are about to draw together."""
    if not are_traced(t):
        return list(units)
    _tell(t, "Cut off", _judge(t, units, len(units))[0])
    return [t.fresh(unit) for unit in units]


def foreseen(view: View, units: Sequence[Unit]) -> list[Unit]:
    """What `judge` would make of them by the seat's knowledge, for a preview."""
    found = verdicts(view, units, len(units)) if are_traced(view) else ()
    return [unit.changed(line._asdict()) for unit, line in found if line]


def _troops(world: World, side: str) -> list[Unit]:
    return in_play(world, side).having(lambda unit: unit.is_ground).by_name()


def _note_sieges(t: Table, side: str) -> None:
    """A country's one source has no income while it is surrounded."""
    for nation in t.all(Nation, side):
        network = lines.tracer(t, side, nation.name).hopeful
        hexes = network.sources.get("")
        if hexes and source_hexes.has_one_source(nation.name):
            state = "surrounded" if all(map(network.is_surrounded, hexes)) else "functioning"
            nations.change_source(t, nation, state, is_traced=True)


@step("trace-supply", rules=[RULE])
def trace_supply(t: Table) -> None:
    """As the End Stage begins, so that players can repair, and overrule the app before it deals out Hits."""
    for side in t.sides if are_traced(t) else ():
        t.then_as(side, report_lines)


@step("report-supply-lines", rules=[RULE])
def report_lines(t: Table) -> None:
    _, doubtful = _judge(t, _troops(t, t.side), 1)
    _note_sieges(t, t.side)
    _tell(t, "Cut off", [unit for unit in _troops(t, t.side) if unit.line == "cut"])
    if doubtful:
        t.tell(t.side, f"The app cannot trace for {names(doubtful)}. Set their Supply Lines.", RULE, "notice")


@step("trace-supply-again", rules=[RULE])
def trace_again(t: Table) -> None:
    """The End Stage's bridges, depots and cargo count."""
    for side in t.sides if are_traced(t) else ():
        t.then_as(side, amend_lines)


@step("amend-supply-lines", rules=[RULE])
def amend_lines(t: Table) -> None:
    _tell(t, "Cut off", _judge(t, _troops(t, t.side), 1)[0])
