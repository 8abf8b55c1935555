"""The owner's catalogue of models and classes, which is kept as cells of the box."""

from collections.abc import Iterable, Sequence
from typing import Any

from referee.engine.catalogue import CATALOGUE, models
from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.fields import Values
from referee.engine.game import Scenario
from referee.engine.words import slug
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import blank_unit
from referee.importers.spreadsheets.exports import as_text
from referee.store.game_store import GameStore
from referee.store.owned.box import write_box

MAX_MODELS = 2_000


def entries(store: GameStore, target: ImportTarget) -> dict[str, dict[str, Any]]:
    found = models(store.box(target.game.id))
    return {name: {**blank_unit(target), **values, target.roster.key: name} for name, values in found.items()}


def keep_models(
    store: GameStore, target: ImportTarget, counters: Iterable[Values], *, replacing: bool, without: str = ""
) -> int:
    """Enter the first counter of each model, and take out the model named `without`. Returns how many went in."""
    key = target.roster.key
    blank = blank_unit(target)
    standing = {slug(name): name for name in entries(store, target)}
    new = {slug(each[key]): each for each in reversed(list(counters)) if each.get(key)}
    new = {id: each for id, each in new.items() if replacing or id not in standing}
    if len(standing | new) > MAX_MODELS:
        raise Refusal(f"A catalogue holds up to {MAX_MODELS:,} entries.")
    columns = [name for name in blank if name != key]
    gone = [without, *(standing[id] for id in new if id in standing)]
    changes: dict[tuple[str, str, str], Any] = {(CATALOGUE, name, column): None for name in gone for column in columns}
    for each in new.values():
        changes |= {(CATALOGUE, each[key], c): each[c] for c in columns if each.get(c, blank[c]) != blank[c]}
    write_box(store, target.game.id, changes)
    return len(new)


def save_model(store: GameStore, target: ImportTarget, values: Values, was: str) -> None:
    """Enter one model, in place of the one named `was`."""
    key = target.roster.key
    if slug(values[key]) in {slug(other) for other in entries(store, target) if other != was}:
        raise Invalid({key: f"The catalogue already has {values[key]}."})
    keep_models(store, target, [values], replacing=True, without=was)


def remove_model(store: GameStore, target: ImportTarget, name: str) -> None:
    keep_models(store, target, [], replacing=True, without=name)


def real_counters(scenario: Scenario) -> Sequence[Values]:
    """A scenario's counters, if they may go into the catalogue."""
    if scenario.practice:
        raise Refusal("These ratings are practice values, not the game's, so they stay out of your catalogue.")
    return scenario.units


def at_odds(target: ImportTarget, counters: Iterable[Values]) -> list[str]:
    """The names that come more than once, with values that differ."""
    key = target.roster.key
    first = dict[str, Values]()
    return list(dict.fromkeys(each[key] for each in counters if first.setdefault(slug(each[key]), each) != each))


def replaced(store: GameStore, target: ImportTarget, counters: Sequence[Values]) -> list[str]:
    """For each entry that these counters would change, the owner's values and theirs."""
    key = target.roster.key
    new = {slug(each[key]): each for each in reversed(counters)}
    said = []
    for name, entry in entries(store, target).items():
        theirs = new.get(slug(name), entry)
        changes = [
            f"{column.label} {as_text(entry[id])} becomes {as_text(theirs.get(id)) or 'empty'}"
            for id, column in target.columns.items()
            if id != key and as_text(entry[id]) not in (as_text(theirs.get(id)), as_text(column.default))
        ]
        if changes:
            said.append(f"{name}: {', '.join(changes)}.")
    return said
