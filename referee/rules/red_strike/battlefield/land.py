"""What the painted map means to ground units: its costs, rivers and bridges [1.4.1.2, 11.1, 11.1.7, 30.1]."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.engine.map import painting, terrain
from referee.engine.map.painting import GROUNDS, LINKS, RIVERS, MapWord, Painting
from referee.engine.state.world import World
from referee.engine.things import Public

NEUTRAL = MapWord("neutral", "Neutral country")
WEST_BERLIN = MapWord("west-berlin", "West Berlin")
CHART, COLUMN = "movement", "MP"
_NOTHING: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class FallenBridges(Public):
    kind = "fallen-bridges"

    hexes: tuple[str, ...] = ()
    """Every bridge on a side of these is destroyed [30.1]."""


def is_mapped(world: World) -> bool:
    """Whether the app knows what lies between two hexes."""
    return terrain.knows(world, "rivers")


def with_pontoons(river: str) -> str:
    return f"{river} with pontoons"


def is_prohibited(world: World, side: str, row: str) -> bool:
    """By the owner's chart. One whose cost is missing is not."""
    cell = world.cell(CHART, row, COLUMN, side)
    return cell is not None and str(cell.value).upper() == "P"


def ground_in(painted: Painting, hex: str) -> str:
    """Nothing if it is not painted."""
    return next(iter(painted.features.get(hex, _NOTHING).intersection(GROUNDS)), "")


def between(painted: Painting, here: str, there: str, fallen: Iterable[str] = ()) -> frozenset[str]:
    """What is on a hexside, less a road or railroad whose bridge is down."""
    found = painted.hexsides.get(painting.hexside(here, there), _NOTHING)
    is_down = found and not found.isdisjoint(RIVERS) and any(hex in (here, there) for hex in fallen)
    return found.difference(LINKS) if is_down else found


def is_closed(painted: Painting, hex: str) -> bool:
    """To every ground unit, road or no road [1.4.1.2]."""
    return not painted.features.get(hex, _NOTHING).isdisjoint(("sea", NEUTRAL.word))


def river_crossed(world: World, hex: str, origins: Iterable[str]) -> str:
    """The kind of river that every attack on a hex crosses, if they all cross one [15.5.3.2]."""
    crossed = [terrain.between(world, origin, hex) for origin in origins] if is_mapped(world) else []
    return next((river for river in RIVERS if crossed and all(river in each for each in crossed)), "")


def is_in_west_berlin(world: World, hex: str) -> bool:
    return WEST_BERLIN.word in (terrain.features(world, hex) or ())
