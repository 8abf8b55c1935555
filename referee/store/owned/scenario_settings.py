"""A scenario's settings as fields: its title, the names of its sides, and its options."""

from dataclasses import replace

from referee.engine.forms.fields import Field, Values, text
from referee.engine.game import Scenario
from referee.engine.map import terrain
from referee.importers.scenarios import ABOUT, TITLE
from referee.rules import game_named
from referee.store.game_store import GameStore
from referee.store.owned import maps


def option_fields(store: GameStore, scenario: Scenario) -> list[Field]:
    game = game_named(scenario.game)
    defaults = dict(scenario.options)
    sheet = terrain.read(game, maps.text(store, game.id)).sheets.get("numbered")
    if sheet and not scenario.extras.get("map"):
        defaults.setdefault("grid", sheet.grid)
    return [
        replace(each.field, default=defaults.get(name, each.field.default), more=True, section=each.group)
        for name, each in game.declared_options.items()
    ]


def settings_fields(store: GameStore, scenario: Scenario) -> list[Field]:
    game = game_named(scenario.game)
    sides = (scenario.sides or game.sides).items()
    options = option_fields(store, scenario)
    return [
        replace(TITLE, default=scenario.title),
        ABOUT,
        *(replace(f, more=False, section="") for f in options if game.declared_options[f.name].fixed),
        *(text(f"side:{id}", f"Name of the side “{id}”", default=name, more=True) for id, name in sides),
        *(f for f in options if not game.declared_options[f.name].fixed),
    ]


def with_settings(scenario: Scenario, values: Values) -> Scenario:
    game = game_named(scenario.game)
    sides = {id: values[f"side:{id}"] for id in scenario.sides or game.sides}
    options = {name: values[name] for name, declared in game.options.items() if values[name] != declared.read(None)}
    sides = {} if sides == game.sides else sides
    return replace(scenario, title=values["title"], about=values["about"], sides=sides, options=options)
