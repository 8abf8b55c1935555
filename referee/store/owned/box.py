"""Changing the owner's box. Games read it live and store only results, so a change alters nothing already played."""

import hashlib
import json
import threading
from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session, select

from referee.engine.actions.common import shown
from referee.engine.errors import Refusal, UnknownName
from referee.engine.game import Game
from referee.engine.map.terrain import BOX_KEY as MAP
from referee.engine.state.world import TypedCell
from referee.engine.things import TABLE, frozen
from referee.engine.words import count
from referee.importers.boxfile import Contents, Key
from referee.importers.scenarios import read_scenario, scenario_text
from referee.rules import game_named, games
from referee.store.game_store import GameStore
from referee.store.owned import box_pictures, scenario_store
from referee.store.schema import BoxCellRow

Changes = Mapping[Key, Any]
"""New values by chart, row and column. None takes a value out."""
_NAMED_CELLS = 6
_writing = threading.Lock()


def differences(store: GameStore, rules: str, changes: Changes) -> dict[Key, Any]:
    box = store.box(rules)
    return {key: value for key, value in changes.items() if frozen(box.get(key)) != frozen(value)}


@dataclass(frozen=True)
class Clash:
    """A value of the owner's, and another that is offered in its place."""

    rules: str
    key: Key
    mine: Any
    theirs: Any

    @property
    def seal(self) -> str:
        """Stands for exactly these two values, so that only what was shown is replaced."""
        return hashlib.sha256(json.dumps([self.rules, self.key, self.mine, self.theirs]).encode()).hexdigest()[:16]

    @property
    def is_map(self) -> bool:
        return self.key == MAP

    @property
    def place(self) -> str:
        chart, row, column = self.key
        declared = game_named(self.rules).charts.get(chart)
        return "The painted map" if self.is_map else f"{declared.title if declared else 'Catalogue'}: {row}, {column}"


def clashes(store: GameStore, rules: str, offered: Changes) -> list[Clash]:
    box = store.box(rules)
    return [
        Clash(rules, key, box[key], value) for key, value in differences(store, rules, offered).items() if key in box
    ]


def agreed(store: GameStore, rules: str, offered: Changes, seals: Container[str]) -> dict[Key, Any]:
    """What the box lacks, and what its owner has seen and chosen in place of their own."""
    declined = {clash.key for clash in clashes(store, rules, offered) if clash.seal not in seals}
    return {key: value for key, value in offered.items() if key not in declined}


def place_scenarios(store: GameStore, offered: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The id that each has here, and the texts of those that the box lacks. None takes another's id or title."""
    rows = scenario_store.ScenarioStore(store.database).rows()
    ids = {row.id for row in rows}
    twins = {row.text: row.id for row in rows if not row.deleted}
    homes, new = {}, {}
    for id, text in offered.items():
        if text in twins:
            homes[id] = twins[text]
            continue
        scenario = read_scenario(id, text.encode())
        placed = scenario_store.beside(rows, scenario)
        homes[id] = placed.id if ids & {id, placed.id} else id
        if placed.id not in ids:
            new[homes[id]] = text if placed.title == scenario.title else scenario_text(placed)
    return homes, new


def _store(session: Session, rules: str, changes: Changes) -> None:
    standing = {
        (r.chart, r.row, r.column): r for r in session.exec(select(BoxCellRow).where(BoxCellRow.rules == rules))
    }
    for (chart, row, column), value in changes.items():
        if value is None:
            session.delete(standing[chart, row, column])
        elif stored := standing.get((chart, row, column)):
            stored.value = json.dumps(value)
        else:
            session.add(BoxCellRow(rules=rules, chart=chart, row=row, column=column, value=json.dumps(value)))


def _notice(game: Game, changes: Changes) -> str:
    """Nothing for the catalogue: units in play have their own copy of their ratings."""
    by_chart: defaultdict[str, list[str]] = defaultdict(list)
    for (chart, row, column), value in changes.items():
        if chart in game.charts:
            by_chart[chart].append(f"{row}, {column} is {'taken out' if value is None else f'now {shown(value)}'}")
    parts = [
        f"{game.charts[chart].title} ({'; '.join(cells) if len(cells) <= _NAMED_CELLS else count(len(cells), 'cell')})"
        for chart, cells in by_chart.items()
    ]
    if MAP in changes:
        parts.append("the painted map")
    after = "Results in the log stand, and so do cells typed in this game."
    return f"The host changed the box: {', '.join(parts)}. {after}" if parts else ""


def restore_box(store: GameStore, titles: Mapping[str, Contents], also: Callable[[Session], None] | None = None) -> int:
    """Store all of it and whatever `also` adds, or none; then tell the games. Returns how many cells changed."""
    # Deleted games too: they can be brought back.
    playing = store.games()
    with _writing:
        changed = {rules: differences(store, rules, contents.cells) for rules, contents in titles.items()}
        with store.database.writing() as session:
            for rules, contents in titles.items():
                _store(session, rules, changed[rules])
                for id, text in contents.scenarios.items():
                    scenario_store.put(session, id, text)
                box_pictures.put(session, rules, contents.pictures)
            if also:
                also(session)
        for rules, changes in changed.items():
            box = store.box(rules)
            box.update({key: value for key, value in changes.items() if value is not None})
            for key in (key for key, value in changes.items() if value is None):
                del box[key]
    notices = {rules: _notice(game_named(rules), changes) for rules, changes in changed.items()}
    for row in playing:
        if notice := notices.get(row.rules):
            # A game from a newer release cannot be opened, and must not keep the others from being told.
            with suppress(UnknownName):
                store.open(row.id).announce_new_charts(notice)
    return sum(map(len, changed.values()))


def write_box(store: GameStore, rules: str, changes: Changes) -> int:
    return restore_box(store, {rules: Contents(dict(changes))})


def whole_box(store: GameStore) -> dict[str, Contents]:
    kept = [row for row in scenario_store.ScenarioStore(store.database).rows() if not row.deleted]
    whole = {}
    for id in games():
        scenarios = {row.id: row.text for row in kept if row.rules == id}
        whole[id] = Contents(dict(store.box(id)), scenarios, box_pictures.albums(store.database, id, scenarios))
    return whole


def typed_cells(store: GameStore, game: str) -> dict[Key, Any]:
    """The cells typed openly in one game that the box lacks or has otherwise. A side's private ones stay its own."""
    try:
        open_game = store.open(game)
    except Refusal:
        return {}
    with open_game.lock:
        typed = {(cell.name, cell.row, cell.column): cell.value for cell in open_game.view(TABLE).all(TypedCell)}
    return differences(
        store, open_game.game.id, {key: value for key, value in typed.items() if key[0] in open_game.game.charts}
    )
