"""What is in a hex. A game uses the map that came with its scenario, or else the one in the owner's box."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.game import Game
from referee.engine.map import painting
from referee.engine.map.painting import MapWord, Painting
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Public

BOX_KEY = ("map", "", "")
"""Where a title's painted map is kept in the owner's box, as text."""


@dataclass(frozen=True, kw_only=True)
class ScenarioMap(Public):
    kind = "scenario-map"

    text: str = ""


@step("lay-out-map")
def lay_out_map(t: Table, extras: dict[str, Any]) -> None:
    if not isinstance(text := extras.get("map", ""), str):
        raise Refusal("The scenario's map must be text.")
    if text.strip():
        t.add(ScenarioMap(text=read(t.game, text).text()))


@cache
def _words(game: Game) -> tuple[MapWord, ...]:
    return tuple(game.hooks_of(MapWord))


def read(game: Game, text: str) -> Painting:
    return painting.read(text, _words(game))


def has_own_map(world: World) -> bool:
    return bool(world.all(ScenarioMap))


def text_of(world: World) -> str:
    return world.one(ScenarioMap).text or str(world.box.get(BOX_KEY, ""))


def painted(world: World) -> Painting:
    return read(world.game, text_of(world))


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
