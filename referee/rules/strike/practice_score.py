"""A score of ours, for a scenario that has no victory conditions from a rulebook.

The scenario gives it under `[extras.score]`. Each title's victory code has it counted at the end of the last turn.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values, number, read_all
from referee.engine.hexes import parse_hex
from referee.engine.map import placement, terrain
from referee.engine.play.declare import Panel, display, step
from referee.engine.play.table import Table
from referee.engine.running.start import Extra
from referee.engine.state.world import View, World
from referee.engine.things import Public, Thing
from referee.engine.words import count, listed, titled
from referee.rules.strike.counters.units import Unit

OURS = "The scoring is ours, not the game's."
MOST_POINTS = 99
Holder = Callable[[World, str], str]
"""The side that holds a hex."""


@dataclass(frozen=True, kw_only=True)
class Goals(Public):
    """What earns points, for either side. A game with no such score has none: its `id` is empty."""

    kind = "goals"

    hit: int = 0
    """For each hit that an enemy unit has at the end, or had when it was lost."""
    loss: int = 0
    losses: Mapping[str, int] = field(default_factory=dict)
    """In place of `loss`, by a unit's role or else its type."""
    hexes: Mapping[str, int] = field(default_factory=dict)
    cargo: int = 0
    """For a convoy that unloads all that it set out with."""

    def for_loss_of(self, unit: Unit) -> int:
        return self.losses.get(unit.role, self.losses.get(unit.type, self.loss))


@dataclass(frozen=True, kw_only=True)
class Earned(Thing):
    """One line of a side's final count. Its name says what for."""

    kind = "earned"

    points: int = 0
    secret: bool = False

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return None if self.secret else self


def _points(given: Mapping[str, Any]) -> dict[str, int]:
    return read_all([number(key, f"The score's “{key}”", 0, MOST_POINTS) for key in given], given)


def _table(score: Mapping[str, Any], key: str, example: str) -> dict[str, int]:
    if not isinstance(given := score.get(key, {}), dict):
        raise Refusal(f"The score's {key} must be a table, such as {key} = {{ {example} }}.")
    return _points(given)


def _read(t: Table, score: object) -> Goals:
    if not isinstance(score, dict):
        raise Refusal("The scenario's score must be a table, under [extras.score].")
    plain, tables = ("hit", "loss", "cargo"), ("losses", "hexes")
    if unknown := [key for key in score if key not in (*plain, *tables)]:
        raise Refusal(f"The score's “{unknown[0]}” is not understood. It takes {listed((*plain, *tables))}.")
    losses = _table(score, "losses", "carrier = 10")
    kinds = {value for each in t.game.unit_columns if each.name in ("type", "role") for value, _ in each.choices}
    if unknown := [key for key in losses if key not in kinds]:
        raise Refusal(f"The score's losses name “{unknown[0]}”, which is no type or role of unit.")
    hexes = {parse_hex(hex): points for hex, points in _table(score, "hexes", "1718 = 5").items()}
    for hex in hexes:
        if fault := placement.fault(t, hex):
            raise Refusal(f"The score's hex {fault}")
    return Goals(losses=losses, hexes=hexes).changed(_points({key: score[key] for key in plain if key in score}))


@step("set-goals")
def set_goals(t: Table, extras: Values) -> None:
    if "score" in extras:
        t.add(_read(t, extras["score"]))


EXTRA = Extra("score", set_goals)


def _place(world: World, hex: str) -> str:
    return f"{terrain.painted(world).labels['name'].get(hex, '')} {hex}".strip()


def lines(world: World, side: str, holder: Holder) -> dict[str, int]:
    """What a side would earn if the game ended now."""
    goals = world.one(Goals)
    enemies = [unit for unit in world.all(Unit, world.enemy(side)) if not unit.is_false]
    hits = sum(unit.damage for unit in enemies)
    lost = [unit for unit in enemies if unit.lost]
    earned = {
        f"{count(hits, 'hit')} on the enemy": hits * goals.hit,
        f"{count(len(lost), 'enemy unit')} eliminated": sum(map(goals.for_loss_of, lost)),
        **{f"{_place(world, hex)} held": points for hex, points in goals.hexes.items() if holder(world, hex) == side},
    }
    return {reason: points for reason, points in earned.items() if points}


def counted(world: World, side: str) -> int:
    """Nothing until the game has ended."""
    return sum(each.points for each in world.all(Earned, side))


def _read_out(t: Table) -> None:
    for side in t.sides:
        if earned := [f"{each.points} for {each.name}" for each in t.all(Earned, side)]:
            t.announce(f"By our score, {t.side_name(side)} earns {listed(earned)}.", style="result")


def count_up(t: Table, holder: Holder) -> None:
    """In a blind game the count tells of hidden losses, and so waits until the result is accepted."""
    for side in t.sides:
        for reason, points in lines(t, side, holder).items():
            t.add(Earned(side=side, name=reason, points=points, secret=t.blind))
    if not t.blind:
        _read_out(t)


@step("show-the-count")
def show_count(t: Table) -> None:
    if secrets := [each for each in t.all(Earned) if each.secret]:
        for each in secrets:
            t.change(each, secret=False)
        _read_out(t)


@step("drop-the-count")
def drop_count(t: Table) -> None:
    for each in t.all(Earned):
        t.remove(each)


@display("score", "The score (ours)", when=lambda view: bool(view.one(Goals).id))
def score_display(view: View) -> list[Panel]:
    goals = view.one(Goals)
    worth = {
        "Each hit on an enemy unit, unless repaired": goals.hit,
        "Each enemy unit eliminated": goals.loss,
        **{f"… or if it is: {titled(kind)}": points for kind, points in goals.losses.items()},
        **{f"Holding {_place(view, hex)} at the end": points for hex, points in goals.hexes.items()},
        "Each convoy unloaded, less its share of cargo lost": goals.cargo,
    }
    note = f"{OURS} It is counted at the end of turn {view.option('last_turn')}."
    panels = [Panel("Either side earns", ("For", "Points"), [row for row in worth.items() if row[1]], note)]
    for side in view.sides:
        if rows := [(each.name, each.points) for each in view.all(Earned, side)]:
            panels.append(Panel(f"{view.side_name(side)}: {counted(view, side)}", ("For", "Points"), rows))
    return panels
