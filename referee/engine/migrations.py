"""Bringing what an earlier release stored up to today's names."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.game import Game

FORMAT = 2
"""Of the store, exports, box files and scenario files alike."""
Stored = dict[str, Any]
Cells = dict[tuple[str, str, str], Any]


def _as_it_is(name: str, values: Stored) -> tuple[str, Stored]:
    return name, values


@dataclass(frozen=True)
class Migration:
    """One change of stored names. A title declares it; each function returns whatever it does not concern as it is."""

    to: int
    """The format that it leads to."""
    covers: tuple[str, ...] = ()
    """The lines of earlier manifests that it retires, without their title. They may hold wildcards."""
    thing: Callable[[str, Stored], tuple[str, Stored]] = _as_it_is
    """A thing's kind and stored values, or as many of them as one viewer was told."""
    sided: Callable[[str, Stored, Sequence[str]], tuple[str, Stored]] | None = None
    """In place of `thing`, where that needs the ids of the game's sides."""
    call: Callable[[str, Stored], tuple[str, Stored]] = _as_it_is
    """A step's id and arguments."""
    key: Callable[[str], str] = str
    """The key under which a die or an answer is kept."""
    cells: Callable[[Cells], Cells] = dict
    """The owner's box for this title, the catalogue included."""


def since(game: Game, format: int) -> list[Migration]:
    declared = game.hooks_of(Migration)
    return sorted((each for each in declared if each.to > format), key=lambda each: each.to)


def upgraded_cells(game: Game, format: int, cells: Cells) -> Cells:
    for migration in since(game, format):
        cells = migration.cells(dict(cells))
    return cells


def upgraded_position(
    game: Game, format: int, things: Iterable[Mapping[str, Any]], sides: Iterable[str] = ()
) -> list[Stored]:
    migrations = since(game, format)
    return [_in_position(migrations, thing, tuple(sides or game.sides)) for thing in things]


def upgraded_options(game: Game, format: int, options: Stored) -> Stored:
    return _thing(since(game, format), "settings", {"options": options}, ())[1].get("options") or {}


def upgraded_records(game: Game, format: int, records: Iterable[Stored]) -> Iterator[Stored]:
    """A fact holds only what changed, so each thing is folded, migrated whole, and told apart from its last self."""
    migrations = since(game, format)
    old: dict[tuple[str, str], Stored] = {}
    new: dict[tuple[str, str], Stored] = {}
    sides = list(game.sides)

    def upgraded(fact: Stored) -> Stored:
        if "kind" not in fact:
            return fact
        place = fact.get("to", ""), fact["id"]
        whole = old[place] = old.get(place, {}) | (fact["values"] or {})
        if fact["kind"] == "settings" and whole.get("sides"):
            sides[:] = whole["sides"]
        kind, now = _thing(migrations, fact["kind"], whole, sides)
        before = new.get(place, {})
        new[place] = now
        if fact["values"] is None:
            del old[place], new[place]
            return fact | {"kind": kind}
        values = {name: value for name, value in now.items() if name not in before or before[name] != value}
        values |= {name: getattr(game.kinds[kind].blank(), name) for name in before.keys() - now.keys()}
        return fact | {"kind": kind, "values": values}

    for record in records:
        yield record | {"facts": [upgraded(fact) for fact in record["facts"]]} if migrations else record


def _in_position(migrations: list[Migration], thing: Mapping[str, Any], sides: Sequence[str]) -> Stored:
    values = {name: value for name, value in thing.items() if name not in ("id", "kind")}
    kind, values = _thing(migrations, str(thing.get("kind")), values, sides)
    return {"id": thing.get("id"), "kind": kind, **values}


def _thing(migrations: list[Migration], kind: str, values: Stored, sides: Sequence[str]) -> tuple[str, Stored]:
    for migration in migrations:
        own = dict(values)
        kind, values = migration.sided(kind, own, sides) if migration.sided else migration.thing(kind, own)
        if kind == "deed":
            values = _deed(migration, values)
        elif kind == "question" and "key" in values:
            values["key"] = migration.key(values["key"])
        elif kind == "saved-position" and "things" in values:
            values["things"] = json.dumps(
                [_in_position([migration], each, sides) for each in json.loads(values["things"])]
            )
            settings = _thing([migration], "settings", {"options": json.loads(values["options"])}, sides)[1]
            values["options"] = json.dumps(settings["options"])
    return kind, values


def _deed(migration: Migration, deed: Stored) -> Stored:
    if "action" in deed:
        deed["action"], values = migration.call(deed["action"], dict(deed.get("values", {})))
        if "values" in deed:
            deed["values"] = values
    if "calls" in deed:
        deed["calls"] = [[*migration.call(step, dict(arguments)), side] for step, arguments, side in deed["calls"]]
    for name in deed.keys() & {"journal", "uses"}:
        deed[name] = {migration.key(key): value for key, value in deed[name].items()}
    return deed
