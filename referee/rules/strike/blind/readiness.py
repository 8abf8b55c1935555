"""The check before a blind game with no umpire, so that no question need arise in mid-move."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from referee.engine.actions.umpire import Umpire
from referee.engine.map import placement, survey, terrain
from referee.engine.play.declare import Panel, action, display
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Public
from referee.engine.words import count, listed
from referee.rules import aids
from referee.rules.strike.counters.forces import Forces
from referee.rules.strike.counters.units import Unit, where

SHOWN = 6
_in_play = Forces(Unit).in_play


@dataclass(frozen=True)
class Requirement:
    """Something that must be known first. `missing` may read the map, the charts, the options and that side's units."""

    title: str
    missing: Callable[[World, str], Iterable[str]]
    remedy: str


@dataclass(frozen=True, kw_only=True)
class Ready(Public):
    kind = "ready"
    in_position = False


def _map_gaps(world: World, side: str) -> list[str]:
    blank = terrain.unpainted(world)
    return ["no map is painted"] if blank is None else blank


def _chart_gaps(world: World, side: str) -> Iterable[str]:
    for chart in aids.charts_to_copy(world.game).values():
        if chart.essential and (gaps := aids.missing(world, chart, side)):
            yield f"{count(gaps, 'cell')} of the {chart.title}"


def _unplaced(world: World, side: str) -> list[str]:
    needing = (u for u in _in_play(world, side) if u.type not in ("ground", "ewda") and not u.is_from_off_map)
    return [unit.name for unit in needing if not where(world, unit)]


def _misplaced(world: World, side: str) -> list[str]:
    """By the map alone, so that the list does not depend on the enemy. Aircraft are where their base is."""
    placed = ((unit, where(world, unit)) for unit in _in_play(world, side) if not unit.base or unit.marker)
    return [
        f"{unit.name} in {hex}"
        for unit, hex in placed
        if placement.fault(world, hex) or unit.cannot_be_in(terrain.features(world, hex) or frozenset())
    ]


def _unrated(world: World, side: str) -> list[str]:
    return [unit.name for unit in _in_play(world, side) if (unit.is_air or unit.is_naval) and unit.limit is None]


def hides_troops(world: World) -> bool:
    """Players can then trace nothing for themselves, since they do not know what is in the way."""
    return bool(world.option("hidden_ground"))


def _layer_gaps(world: World, side: str) -> list[str]:
    return [
        title.lower() for each, title in survey.TITLES.items() if hides_troops(world) and not terrain.knows(world, each)
    ]


def troops_needed(needs_no_hex: Callable[[World, Any], object]) -> Requirement:
    def unready(world: World, side: str) -> list[str]:
        troops = (unit for unit in _in_play(world, side) if unit.type == "ground" and hides_troops(world))
        return [unit.name for unit in troops if unit.ma is None or not (unit.hex or needs_no_hex(world, unit))]

    return Requirement("With hidden ground units, their hexes and MA", unready, "Use “Correct a unit”.")


MAP = Requirement("The map's sea, coast, cities and sectors", _map_gaps, "The host paints them, once for all games.")
CHARTS = Requirement("The charts", _chart_gaps, "The host fills them in, once for all games.")
POSITIONS = Requirement("Your units' hexes", _unplaced, "Use “Put a unit in a hex”.")
TERRAIN = Requirement(
    "Hexes that suit your units", _misplaced, "Each is off the map or on the wrong terrain: put it elsewhere."
)
RATINGS = Requirement("Your units' ratings", _unrated, "Use “Correct a unit”: each needs its Hit Capacity.")
LAYERS = Requirement(
    "With hidden ground units, the map's other layers",
    _layer_gaps,
    "The host paints them and marks them complete. Then use “Choose what the app traces”.",
)


def gaps(world: World, side: str) -> list[tuple[Requirement, str]]:
    """Each requirement, with what it lacks in a few words."""
    found = []
    for each in world.game.hooks_of(Requirement):
        names = list(each.missing(world, side))
        shown = names[:SHOWN]
        if len(names) > SHOWN:
            shown.append(f"{len(names) - SHOWN} more")
        found.append((each, listed(shown)))
    return found


def awaited(world: World) -> list[str]:
    """The sides that have yet to pass the check. An umpire can answer in mid-move, and a practice game has it all."""
    if not world.blind or world.settings.practice or world.settings.solo or world.one(Umpire).seated:
        return []
    return [side for side in world.sides if not world.one(Ready, side).id]


def require(t: Table) -> None:
    late = listed(map(t.side_name, awaited(t)))
    t.require(not late, f"With no umpire, both sides pass the readiness check first. Still to do so: {late}.", "")


def _is_due(view: View) -> bool:
    return view.viewer in awaited(view)


@action(
    "declare-ready",
    "Pass the readiness check",
    group="Double-blind",
    when=_is_due,
    now=_is_due,
    undo="free",
    verb="Check",
    help="With no umpire, the app must know the map, the charts and your units before anything moves.",
)
def declare_ready(t: Table) -> None:
    lacking = [f"{each.title}: {names}. {each.remedy}" for each, names in gaps(t, t.side) if names]
    t.require(not lacking, f"Not ready. {' '.join(lacking)}", "")
    t.add(Ready(side=t.side))
    t.announce(f"{t.side_name(t.side)} is ready.")


@display("readiness", "Readiness check", when=lambda view: view.blind and view.is_side)
def readiness(view: View) -> list[Panel]:
    rows = [
        (each.title, f"Not yet: {names}. {each.remedy}" if names else "Known")
        for each, names in gaps(view, view.viewer)
    ]
    return [Panel("Before a game with no umpire", ("Needed", "State"), rows, "It never depends on the enemy's forces.")]
