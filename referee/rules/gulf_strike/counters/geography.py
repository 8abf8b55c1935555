"""The two maps, the range between their hexes, and what the game remembers of a hex [Maps; Movement]."""

import re
from dataclasses import dataclass, replace
from typing import Any

from referee.engine import hexes
from referee.engine.actions.common import GRID
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, choice
from referee.engine.map import terrain
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.steps import Option
from referee.engine.things import Public, Thing
from referee.engine.words import slug
from referee.rules.strike.counters import bands

# The one grid on which N-11 touches M-10, M-10 touches L-10, and N-10 touches M-09 [Inter-Map Movement].
STRATEGIC_GRID = Option(
    replace(GRID.field, name="lettered_grid", label="The Strategic Map's stagger", default="0909-1109", hidden=True),
    "The map",
    fixed=True,
)
MAX_PATH = 60
INTERDICTION = 2
"""The MP that an Interdiction marker adds to its hex."""
TERRAINS = ("clear", "desert", "rough", "rough-desert", "swamp", "mountain", "impassable", "town", "city")
DIEGO_GARCIA, STRAITS = "S22", "J9"
is_strategic = hexes.is_lettered


@dataclass(frozen=True, kw_only=True)
class Site(Public):
    """A hex, which is its name."""

    kind = "site"

    terrain: str = ""
    holder: str = ""
    """The side whose ground units were in it last."""
    interdicted: bool = False
    airfield_hits: int = 0
    second_airfield_hits: int = 0
    raided_in: int = 0
    bridges: tuple[str, ...] = ()
    """The neighbours to which a Bridge marker joins it."""
    pressure: int = 0
    """Hits from the Ethiopian offensive of Scenario 5."""

    @property
    def hex(self) -> str:
        return self.name


@dataclass(frozen=True, kw_only=True)
class HiddenBridge(Thing):
    """A Bridge marker that hidden engineers built. Each side that knows of it has its own."""

    kind = "hidden-bridge"

    ends: tuple[str, ...] = ()


def site(world: World, hex: str) -> Site:
    found = world.select(Site).by_hex().get(hex)
    return found[0] if found else Site(name=hex)


def first_holder(world: World, hex: str) -> str:
    """The side that the map starts in control of it, if the game goes by that."""
    name = terrain.painted(world).labels["control"].get(hex) if terrain.knows(world, "control") else None
    return next((side for side in world.sides if slug(side) == name), "")


def holder(world: World, hex: str) -> str:
    """As far as everyone knows."""
    return site(world, hex).holder or first_holder(world, hex)


def mark(t: Table, hex: str, **values: Any) -> None:
    if hex and any(getattr(site(t, hex), name) != value for name, value in values.items()):
        t.change(site(t, hex), **values)


def terrain_of(world: World, hex: str) -> str:
    """As last entered, else as painted, else nothing. Terrain has no effect on the Strategic Map [Terrain]."""
    if not hex or is_strategic(hex):
        return ""
    return site(world, hex).terrain or painted_terrain(terrain.features(world, hex))


def painted_terrain(features: frozenset[str] | None) -> str:
    return next((each for each in reversed(TERRAINS) if each in (features or ())), "")


def assumed_terrain(world: World) -> str | None:
    """A form's default for an unpainted hex. A game that goes by its map takes none as clear."""
    return None if terrain.knows(world, "rivers") else "clear"


def terrain_field(world: World, hex: str, *, amendable: bool = True) -> Field:
    known = terrain_of(world, hex)
    default = known or (assumed_terrain(world) if hex and not is_strategic(hex) and is_land(world, hex) else "clear")
    return choice("terrain", "Terrain", TERRAINS, default=default, amendable=amendable, more=bool(known))


def is_sea(world: World, hex: str) -> bool:
    return "sea" in (terrain.features(world, hex) or ())


def is_land(world: World, hex: str) -> bool:
    """As far as the map is painted. Beyond its edge there is none."""
    return not hex or (not is_sea(world, hex) and terrain.on_map(world, hex) is not False)


def is_inland(world: World, hex: str) -> bool:
    painted = terrain.features(world, hex)
    return painted is not None and not painted & {"sea", "coast"}


def is_landlocked(world: World, hex: str) -> bool:
    """The painted map shows neither a port there nor any shore."""
    if not is_inland(world, hex) or "port" in (terrain.features(world, hex) or ()):
        return False
    return not any(is_sea(world, each) for each in around(world, hex))


def around(world: World, hex: str) -> list[str]:
    return hexes.neighbours(hex, world.grid(hex)) if hex else []


def reaches(world: World, a: str, b: str, reach: int) -> bool | None:
    """Whether `b` is within `reach` Operational Hexes; None if that cannot be told.

    On the Strategic Map a range counts for its whole band: 18 reaches two hexes [Detection].
    """
    span = bands.span(world, a, b)
    return None if span is None else bands.within(span, reach)


def turning_points(waypoints: str) -> list[str]:
    return [hexes.parse_hex(each) for each in re.findall(r"[A-Za-z][ -]?\d+|[^\s,;>]+", waypoints)]


def trace(world: World, start: str, waypoints: str) -> list[str]:
    """The hexes entered on the way through these waypoints. Between two on one map the way is straight."""
    path = []
    here = start
    for there in turning_points(waypoints):
        is_leg = here and is_strategic(here) == is_strategic(there)
        path += hexes.line(here, there, world.grid(here))[1:] if is_leg else [there]
        here = there
        if len(path) > MAX_PATH:
            raise Refusal(f"A path has at most {MAX_PATH} hexes.")
    return path
