"""The owner's painted maps: one of each title in the box for all its games, and a scenario's own."""

import hashlib
from dataclasses import replace
from functools import lru_cache

from referee.engine import hexes
from referee.engine.errors import Refusal, quoted
from referee.engine.game import Scenario
from referee.engine.map import terrain
from referee.engine.map.painting import LAYERS, OWNED, SHEETS, Painting
from referee.engine.things import TABLE
from referee.engine.words import slug
from referee.importers.scenarios import read_scenario, scenario_text
from referee.rules import game_named
from referee.store.game_store import GameStore
from referee.store.owned import scans, scenario_store
from referee.store.owned.box import write_box
from referee.store.schema import ScenarioRow

_NAMED_CLASHES = 5
_TICKS = {"tick": frozenset.union, "untick": frozenset.difference}
"""Strokes that change one layer, where a `complete` line would also undo what another tab has ticked."""
# Every stroke needs its scenario, which may have thousands of units.
_read_scenario = lru_cache(maxsize=2)(read_scenario)


def scenario_of(store: GameStore, rules: str, scenario: str | None) -> Scenario:
    """One of the owner's. For the box's map, an empty one."""
    if scenario is None:
        return Scenario(rules, rules, game_named(rules).title)
    with store.database.reading() as session:
        row = session.get(ScenarioRow, scenario)
    if not row or row.rules != rules:
        raise Refusal("There is no such scenario.")
    return _read_scenario(scenario, row.text.encode())


def _grid(scenario: Scenario) -> str:
    return str(scenario.options.get("grid", hexes.DEFAULT_GRID))


def _own_map(scenario: Scenario) -> Painting:
    if not (written := scenario.extras.get("map")):
        raise Refusal(f"{quoted(scenario.title)} uses the box's map now. Give it one of its own in the builder.")
    return terrain.read_own(game_named(scenario.game), str(written), scenario.sides, _grid(scenario))


def _own_text(painted: Painting) -> str:
    """With no `complete` line, a layer of a scenario's map would be complete as soon as it was begun."""
    tidy = painted.text()
    return tidy if "\ncomplete:" in f"\n{tidy}" else f"{tidy}complete:\n"


def text(store: GameStore, rules: str, scenario: str | None = None) -> str:
    if scenario is None:
        return str(store.box(rules).get(terrain.BOX_KEY, ""))
    return _own_text(_own_map(scenario_of(store, rules, scenario)))


def painted_over(owner: Scenario, base: str, strokes: str = "") -> Painting:
    """A stroke is a line of a map's text, or one of the `_TICKS`, like "tick: rivers"."""
    lines = [line.partition(": ") for line in strokes.splitlines()]
    ticks = [(word, layer) for word, _, layer in lines if word in _TICKS and layer in LAYERS]
    rest = ("".join(line) for line in lines if (line[0], line[2]) not in ticks)
    found = terrain.read(game_named(owner.game), "\n".join([base, *rest]), owner.sides)
    complete = found.complete or frozenset()
    for word, layer in ticks:
        complete = _TICKS[word](complete, [layer])
    return replace(found, complete=complete)


def _contents(painted: Painting) -> dict[str, set[str]]:
    """What is in each hex and on each hexside, how each sheet lies, and which layers are ticked."""
    found = {hex: set(words - {"land"}) for hex, words in painted.features.items()}
    for kind, names in painted.labels.items():
        for hex, name in names.items():
            found.setdefault(hex, set()).add(f"{kind} {name}")
    found |= {"/".join(side): set(words) for side, words in painted.hexsides.items()}
    for layer in LAYERS:
        found[f"The {layer} layer"] = {"complete" if layer in (painted.complete or ()) else "not complete"}
    for name, sheet in painted.sheets.items():
        found[f"The {name} map"] = {f"{sheet.low}-{sheet.high}", f"running {sheet.runs}", f"grid {sheet.grid}"}
    return found


def overpainted(owner: Scenario, was: str, saved: str, strokes: str) -> list[str]:
    """What has been saved since the map was `was` and these strokes would take away, with what they put there."""
    old, now, mine = (_contents(painted_over(owner, *each)) for each in ([was], [saved], [saved, strokes]))
    lost = [place for place in sorted(now) if now[place] - old.get(place, set()) - mine.get(place, set())]
    said = [
        f"{place} is now {', '.join(sorted(now[place]))}; yours is {', '.join(sorted(mine.get(place) or ['blank']))}."
        for place in lost[:_NAMED_CLASHES]
    ]
    return [*said, f"And {len(lost) - len(said):,} more."] if len(lost) > len(said) else said


def _on_grid_of(scenario: Scenario, painted: Painting) -> Scenario:
    """A game goes by no layer of a map that was painted on another grid than its option's."""
    sheet = painted.sheets.get("numbered")
    if not sheet or sheet.grid == _grid(scenario):
        return scenario
    return replace(scenario, options={**scenario.options, "grid": sheet.grid})


def _with_map(scenario: Scenario, painted: Painting) -> str:
    """The scenario's file."""
    extras = {**scenario.extras, "map": _own_text(painted)}
    return scenario_text(_on_grid_of(replace(scenario, extras=extras), painted))


@scenario_store.alone()
def paint(store: GameStore, rules: str, strokes: str, scenario: str | None = None) -> None:
    """Paint over the map as it now is, so that two painters lose nothing of each other's."""
    owner = scenario_of(store, rules, scenario)
    painted = painted_over(owner, text(store, rules, scenario), strokes)
    # What is kept must be readable again, and tidying can lengthen it.
    painted_over(owner, _own_text(painted))
    if scenario is None:
        write_box(store, rules, {terrain.BOX_KEY: painted.text() or None})
    else:
        with store.database.writing() as session:
            scenario_store.put(session, scenario, _with_map(owner, painted))


def _for_sides_of(scenario: Scenario, painted: Painting) -> tuple[Painting, list[str]]:
    """Less the sources and control of sides that the scenario does not have, and those sides."""
    labels, complete, strangers = dict(painted.labels), set(painted.complete or ()), set()
    for kind in OWNED:
        known = set(map(slug, terrain.owners(game_named(scenario.game), kind, scenario.sides)))
        if unknown := set(labels[kind].values()) - known:
            labels[kind] = {hex: name for hex, name in labels[kind].items() if name in known}
            complete -= {layer for layer, words in LAYERS.items() if kind in words}
            strangers |= unknown
    return replace(painted, labels=labels, complete=frozenset(complete)), sorted(strangers)


@scenario_store.alone()
def begin(store: GameStore, rules: str, scenario: str, source: Scenario | None) -> list[str]:
    """Give a scenario a copy of another's map and scans, or a blank map. Gives the sides that were left out.

    A source with no map of its own stands for the box.
    """
    owner = scenario_of(store, rules, scenario)
    if owner.position:
        raise Refusal("A saved position holds its own map, which cannot be changed.")
    if owner.extras.get("map"):
        raise Refusal("This scenario has a map of its own already.")
    if source and source.extras.get("map"):
        original, shelf = _own_map(source), scans.shelf_for(rules, source.id)
    elif source:
        original, shelf = painted_over(source, text(store, rules)), scans.shelf_for(rules)
    else:
        original, shelf = Painting(), ""
    painted, strangers = _for_sides_of(owner, original)
    with store.database.writing() as session:
        scenario_store.put(session, scenario, _with_map(owner, painted))
        scans.copy(session, shelf, scans.shelf_for(rules, scenario))
    return strangers


def seal(store: GameStore, owner: Scenario) -> str:
    """Stands for a scenario's painting and scans as they now are."""
    shelf = scans.shelf_for(owner.game, owner.id)
    held = [owner.extras.get("map"), *(scans.find(store.database, shelf, sheet) for sheet in SHEETS)]
    return hashlib.sha256(repr(held).encode()).hexdigest()[:16]


@scenario_store.alone()
def discard(store: GameStore, rules: str, scenario: str, was: str) -> None:
    """Put a scenario back on the box's map, if its own still has the seal that its owner was asked about."""
    owner = scenario_of(store, rules, scenario)
    if seal(store, owner) != was:
        raise Refusal("Nothing is deleted: the map has changed since you opened this page. Look at it first.")
    bare = replace(owner, extras={key: value for key, value in owner.extras.items() if key != "map"})
    boxed = terrain.read(game_named(rules), text(store, rules))
    with store.database.writing() as session:
        scenario_store.put(session, scenario, scenario_text(_on_grid_of(bare, boxed)))
        scans.clear(session, scans.shelf_for(rules, scenario))


def tell_games(store: GameStore, rules: str, shelf: str, notice: str) -> None:
    """Tell the games that show the scans of that shelf."""
    for open_game in (store.open(row.id) for row in store.games() if row.rules == rules):
        with open_game.lock:
            if scans.shelf_of(open_game.view(TABLE)) == shelf:
                open_game.announce(notice)
