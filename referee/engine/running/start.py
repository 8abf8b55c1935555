"""Setting a game up from a scenario."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType

from referee.engine import events
from referee.engine.actions import amend, common, debrief, ending, messages, position, team, umpire, undo
from referee.engine.errors import Refusal
from referee.engine.forms.fields import choice, read_all
from referee.engine.game import Game, Scenario
from referee.engine.map import notes, survey, terrain
from referee.engine.play import board_list, consent, passing, table, turns
from referee.engine.play.table import StepContext, Table
from referee.engine.state import questions, world
from referee.engine.state.world import Settings
from referee.engine.steps import Step
from referee.engine.things import UMPIRE
from referee.engine.words import listed


@dataclass(frozen=True)
class Extra:
    """A key under a scenario's `[extras]`, and the step upon the start that reads it."""

    key: str
    step: Step[...]


ENGINE_MODULES: tuple[ModuleType, ...] = (
    amend,
    board_list,
    common,
    consent,
    debrief,
    ending,
    events,
    messages,
    notes,
    passing,
    position,
    questions,
    survey,
    table,
    team,
    terrain,
    turns,
    umpire,
    undo,
    world,
)
"""The things, steps, actions and events that every game has."""
ENGINE_HOOKS = (
    common.GRID,
    debrief.BY_HAND,
    notes.NOTES,
    turns.SEQUENCE,
    umpire.ENGINES_OWN,
    undo.NAMING_THE_ACTION,
    Extra("map", terrain.lay_out_map),
)


def check_sides(game: Game, sides: Mapping[str, str]) -> None:
    if sides and sides.keys() != game.sides.keys() and not game.any_sides:
        raise Refusal(
            f"The sides of {game.title} are {listed(game.sides)}, not {listed(sides)}. "
            f'To rename one, write a line like {next(iter(game.sides))} = "Blue" under [sides].'
        )


@dataclass(frozen=True)
class Setup:
    scenario: Scenario
    mode: str = "table"
    solo: bool = False
    seeded: bool = False
    title: str = ""
    computer: str = ""

    def __call__(self, t: Table) -> None:
        scenario = self.scenario
        game = t.game
        if self.mode not in game.modes:
            raise Refusal(f"{game.title} has no {self.mode} mode.")
        check_sides(game, scenario.sides)
        sides = dict(scenario.sides or game.sides)
        if self.computer and self.solo:
            raise Refusal("Play both sides yourself, or one against the computer, but not both.")
        opponent = choice("computer", "The computer's side", sides)
        t.add(
            Settings(
                name=self.title or scenario.title,
                sides=sides,
                mode=self.mode,
                solo=self.solo,
                computer=self.computer and read_all([opponent], {"computer": self.computer})["computer"],
                scenario=scenario.id if self.computer else "",
                practice=scenario.practice,
                seeded=self.seeded,
                about=scenario.about,
                options=read_all(list(game.options.values()), scenario.options),
            )
        )
        if self.seeded:
            t.announce("This game is seeded: whoever knows the seed can predict its dice.", style="notice")
        if scenario.practice:
            t.announce(
                "A practice game: its forces, and the chart values so marked, are not the game's.", style="aside"
            )
        if scenario.position:
            position.restore(t, scenario.position)
            return
        trial = Table(t, UMPIRE, StepContext()).after(t)
        for extra in game.hooks_of(Extra):
            # Tried here, since a refusal in a later step would only skip that step.
            extra.step.run(trial, dict(scenario.extras))
        t.add(turns.Turn(initiative=t.sides[0]))
        game.add_units(t, scenario.units)
        t.trigger(events.start, extras={**scenario.extras, terrain.ORIGIN: scenario.id})
        t.then(turns.enter_phase)
