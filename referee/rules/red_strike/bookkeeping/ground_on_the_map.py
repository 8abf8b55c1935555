"""Reach, lines of supply and the front, as a seat's map shows them: by that seat's knowledge alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from referee.engine.map import terrain
from referee.engine.map.map_layers import Layer, Moves, SupplyLine
from referee.engine.map.painting import GROUNDS, RIVERS
from referee.engine.map.tracing import Ways
from referee.engine.play import holds, timing
from referee.engine.state.world import View, World
from referee.engine.things import Thing
from referee.engine.words import count, listed
from referee.rules.red_strike.battlefield import control, land
from referee.rules.red_strike.counters.ground_counters import SUPPLY_STATES
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import marching, movement
from referee.rules.red_strike.ground.going import Going
from referee.rules.red_strike.ground.marching import move_ground
from referee.rules.red_strike.theatre import supply_lines
from referee.rules.red_strike.theatre.supply_lines import Lines
from referee.rules.strike.blind import readiness


def _why_still(view: View, units: Sequence[Unit]) -> str:
    ids = [unit.id for unit in units]
    if hold := next(filter(None, map(holds.held(view, move_ground).get, ids)), None):
        return holds.reason(view, hold)
    if objection := timing.objection(view, units[0].side, move_ground.id, {"units": ids}):
        return objection.reason
    if aboard := listed(unit.name for unit in units if unit.aboard):
        return f"{aboard} is aboard a transport."  # [11.4]
    return movement.why_moved(view, units)


def _why_unknown(view: View, units: Sequence[Unit]) -> str:
    if not land.is_mapped(view):
        return "The app does not have this map's rivers, so count the MP yourself."
    if unplaced := listed(unit.name for unit in units if not unit.hex):
        return f"The app has no hex for {unplaced}."
    unrated = listed(unit.name for unit in units if unit.ma is None)
    return f"The app has no Movement Allowance for {unrated}." if unrated else ""


def _gaps(view: View, going: Going) -> str:
    gaps = [f"the cost of {listed(sorted(going.missing))}"] if going.missing else []
    if going.is_partial:
        gaps.append("the unpainted hexes" if terrain.knows(view, "roads") else "the roads")
    return f"It may get farther: the app lacks {listed(gaps)}." if gaps else ""


def _cut_off(view: View, units: Sequence[Unit], ways: Ways) -> list[str]:
    if not (supply_lines.is_traced(view) and ways.before):
        return []
    lines = Lines(view, units[0].side, view.viewer, moving=units, hopeful=True)

    def has_line(hex: str) -> bool:
        behind = [*ways.to(hex)[-2::-1], units[0].hex]
        return all(lines.reach(unit, hex, behind) for unit in units)

    return [hex for hex in ways.before if not has_line(hex)]


def _moves(view: View, things: Sequence[Thing]) -> Moves | None:
    units = [each for each in things if isinstance(each, Unit) and each.type == "ground" and each.is_on_map]
    if len(units) < len(things) or not move_ground.when(view):
        return None
    if reason := _why_still(view, units):
        return Moves(note=reason)
    ids = [unit.id for unit in units]
    moves = Moves(action=move_ground.id, fields=lambda hex: {"units": ids, "hex": hex})
    if reason := _why_unknown(view, units):
        return replace(moves, note=reason)
    going = Going(view, units)
    ways = going.ways()
    if marching.comrades(view, units):
        moves = replace(moves, formation=units[0].formation, together={"together": True})
    return replace(
        moves, ways=ways, left=going.left, note=_gaps(view, going), cut_off=lambda: _cut_off(view, units, ways)
    )


def _unmoved(view: View) -> Iterable[Unit]:
    return marching.unmoved(view) if move_ground.when(view) else ()


def _supply_line(view: View, unit: Thing) -> SupplyLine | None:
    if not (isinstance(unit, Unit) and supply_lines.is_traceable(view, unit)):
        return None
    state = "Cut off, and out of supply in 1 GT" if unit.supply == "warned" else SUPPLY_STATES[unit.supply]
    if supply_lines.needs_no_line(view, unit):
        return SupplyLine(f"{state}. It needs no line in this turn.")
    lines = Lines(view, unit.side, view.viewer)
    if (line := lines.of(unit)) and unit.supply != "in":
        # The line that it knows of would be read as the place where hidden units have cut it.
        return SupplyLine(f"{state}. Nothing that you know of cuts it off now.", () if view.blind else line)
    if line:
        return SupplyLine(f"{state}, by a line of {count(len(line) - 1, 'hex', 'hexes')} to {line[-1]}.", line)
    if Lines(view, unit.side, view.viewer, hopeful=True).of(unit):
        return SupplyLine(f"{state}. The map does not tell whether it has a line.")
    outlook = ", but it is cut off now" if unit.supply == "in" else ""
    return SupplyLine(f"{state}{outlook}. No line gets out of the outlined hexes.", pocket=lines.pocket(unit))


def _control(view: View) -> Mapping[str, str]:
    return control.Front(view, view.viewer).holders() if control.is_known(view) else {}


TRACING = Layer(
    "tracing",
    moves=_moves,
    move_actions=(move_ground.id, marching.march.id),
    unmoved=_unmoved,
    supply_line=_supply_line,
    control=_control,
)


def _missing_costs(world: World, side: str) -> Iterable[str]:
    """Of what is on the map, wherever the side's units are."""
    painted = terrain.painted(world)
    grounds = (each for each in GROUNDS if each not in ("sea", "impassable") and painted.hexes_with(each))
    rows = (*grounds, *(river for river in RIVERS if river in painted.by_side_word()))
    return [row for row in rows if readiness.hides_troops(world) and not world.cell(land.CHART, row, land.COLUMN, side)]


COSTS = readiness.Requirement(
    "With hidden ground units, the MP for each terrain", _missing_costs, "The host fills them in, once for all games."
)
