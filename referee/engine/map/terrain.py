"""What is in a hex. A game uses the map that came with its scenario, or else the one in the owner's box."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from referee.engine import hexes
from referee.engine.errors import Refusal, quoted
from referee.engine.game import Game
from referee.engine.map import map_text, painting
from referee.engine.map.painting import LAYERS, MapOwner, MapWord, Painting
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Public
from referee.engine.words import listed, slug

BOX_KEY = ("map", "", "")
"""Where a title's painted map is kept in the owner's box, as text."""
ORIGIN = "scenario"
"""The key under which the start's extras give the scenario's id."""


class HexesOnly:
    """The hook of a title whose rules go by none of the `LAYERS`, so that its painter does not offer them."""


@dataclass(frozen=True, kw_only=True)
class ScenarioMap(Public):
    """A game's copy of its scenario's map. Its name is that scenario's id, by which its scans are found."""

    kind = "scenario-map"

    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Survey(Public):
    """The map's layers that this game goes by. It begins with those that are complete, and gains none unasked."""

    kind = "survey"

    layers: tuple[str, ...] = ()


@step("lay-out-map")
def lay_out_map(t: Table, extras: dict[str, Any]) -> None:
    if not isinstance(text := extras.get("map", ""), str):
        raise Refusal("The scenario's map must be text.")
    if text.strip():
        tidy = read_own(t.game, text, t.sides, t.option("grid")).text()
        t.add(ScenarioMap(name=extras.get(ORIGIN, ""), text=tidy))
    if layers := complete_layers(t):
        t.add(Survey(layers=tuple(layers)))


@cache
def _words(game: Game) -> tuple[MapWord, ...]:
    return tuple(game.hooks_of(MapWord))


def owners(game: Game, kind: str, sides: Iterable[str] = ()) -> list[str]:
    """The names that a `supply` or `control` line may have."""
    others = game.hooks_of(MapOwner) if kind == "supply" else []
    return [*(sides or game.sides), *(owner.name for owner in others)]


def read(game: Game, text: str, sides: Iterable[str] = (), grid: str = hexes.DEFAULT_GRID) -> Painting:
    """A map as it is given. `grid` is for an area that names none."""
    found = map_text.read(text, _words(game), grid)
    for (kind, name), line in found.first_lines.items():
        known = owners(game, kind, sides)
        if name not in map(slug, known):
            raise Refusal(f"The map, line {line}: {quoted(name)} is not one of {listed(known, 'or')}.")
    return found


def read_own(game: Game, text: str, sides: Iterable[str], grid: str) -> Painting:
    """A scenario's map. Unless it says which layers are complete, those are that it has a line of."""
    found = read(game, text, sides, grid)
    return replace(found, complete=frozenset(found.begun)) if found.complete is None else found


def has_own_map(world: World) -> bool:
    return bool(world.all(ScenarioMap))


def text_of(world: World) -> str:
    return world.one(ScenarioMap).text if has_own_map(world) else str(world.box.get(BOX_KEY, ""))


def painted(world: World) -> Painting:
    return map_text.read(text_of(world), _words(world.game), hexes.DEFAULT_GRID)


def complete_layers(world: World) -> list[str]:
    """None of a map that was painted on another grid than the game's."""
    found = painted(world)
    is_true = all(sheet.grid == world.grid(sheet.low) for name, sheet in found.sheets.items() if name == "numbered")
    return [layer for layer in LAYERS if is_true and layer in (found.complete or ())]


def knows(world: World, *layers: str) -> bool:
    """Whether the game goes by all these layers. What is not painted on one is then not there."""
    in_use = world.one(Survey).layers
    return bool(in_use) and set(layers) <= set(in_use).intersection(complete_layers(world))


def between(world: World, a: str, b: str) -> frozenset[str]:
    """What is painted along or across a hexside. Ask `knows` first."""
    return painted(world).hexsides.get(painting.hexside(a, b), frozenset())


def sources(world: World, owner: str) -> list[str]:
    """The hexes that are painted as supply sources of a side, or of a `MapOwner`."""
    return [hex for hex, name in painted(world).labels["supply"].items() if name == slug(owner)]


def features(world: World, hex: str) -> frozenset[str] | None:
    """None if the hex is not painted. Otherwise `sea` alone, or `land` and one other of `painting.GROUNDS`.

    Either may have some of `Painting.extras`. Land that ships can enter has `coast`.
    """
    return painted(world).features.get(hex)


def sector(world: World, hex: str) -> str:
    """The name of the hex's air defense sector, or nothing."""
    return painted(world).labels["sector"].get(hex, "")


def zone(world: World, hex: str) -> str:
    """The name of the hex's sea zone, or nothing."""
    return painted(world).labels["zone"].get(hex, "")


def on_map(world: World, hex: str) -> bool | None:
    """None if the size of the hex's map is not known."""
    return painted(world).holds(hex)


def unpainted(world: World) -> list[str] | None:
    """The hexes that have yet to be painted; None if there is no map at all."""
    found = painted(world)
    every = (hex for sheet in found.sheets.values() for hex in painting.block(sheet.low, sheet.high))
    return [hex for hex in every if hex not in found.features] if found.sheets else None
