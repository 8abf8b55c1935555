"""The owner's own scenarios, each kept as the text of its file."""

import json
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, islice

from sqlmodel import Session, select

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.game import Scenario
from referee.engine.words import natural
from referee.importers.forces.order_of_battle import MAX_UNITS
from referee.importers.scenarios import read_scenario, scenario_text
from referee.store.database import Database
from referee.store.schema import ScenarioRow, SettingRow

_editing = threading.Lock()


@contextmanager
def alone() -> Iterator[None]:
    """An edit reads a scenario and writes all of it back, so another must not come between."""
    with _editing:
        yield


def put(session: Session, id: str, text: str) -> None:
    """Only a text that reads back is kept."""
    scenario = read_scenario(id, text.encode())
    session.merge(ScenarioRow(id=id, rules=scenario.game, title=scenario.title, units=len(scenario.units), text=text))


def beside(rows: Sequence[ScenarioRow], scenario: Scenario) -> Scenario:
    """The same scenario among `rows`, if it is there. Otherwise it has a title and an id that none of them has."""
    kept = [row for row in rows if not row.deleted and row.rules == scenario.game]
    titles = (scenario.title if n == 1 else f"{scenario.title[:190]} {n}" for n in count(1))
    while True:
        titled = replace(scenario, title=next(titles))
        namesakes = {row.text: row.id for row in kept if row.title == titled.title}
        if not namesakes:
            return replace(titled, id=secrets.token_hex(6))
        if id := namesakes.get(scenario_text(titled)):
            return replace(titled, id=id)


def _removed(session: Session, scenario: str) -> SettingRow:
    name = f"removed-units:{scenario}"
    return session.get(SettingRow, name) or SettingRow(name=name, value="[]")


class ScenarioStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def rows(self) -> list[ScenarioRow]:
        """By title, the deleted ones too."""
        with self._database.reading() as session:
            return sorted(session.exec(select(ScenarioRow)), key=lambda row: natural(row.title))

    def find(self, id: str) -> Scenario | None:
        with self._database.reading() as session:
            row = session.get(ScenarioRow, id)
        return read_scenario(id, row.text.encode()) if row else None

    def add(self, scenario: Scenario) -> str:
        """Adding it again leaves no second copy."""
        return self.save(beside(self.rows(), scenario))

    def has_title(self, rules: str, title: str) -> bool:
        return any(
            (row.rules, row.title.casefold(), row.deleted) == (rules, title.casefold(), False) for row in self.rows()
        )

    def save(self, scenario: Scenario) -> str:
        if len(scenario.units) > MAX_UNITS:
            raise Refusal(f"A scenario holds up to {MAX_UNITS:,} units.")
        text = scenario_text(scenario)
        with self._database.writing() as session:
            put(session, scenario.id, text)
        return scenario.id

    def unit_ids(self, scenario: Scenario) -> list[int]:
        """A unit's id is its place among all that the scenario has ever had: new ones go last, so it never changes."""
        with self._database.reading() as session:
            removed = set(json.loads(_removed(session, scenario.id).value))
        return list(islice((id for id in count() if id not in removed), len(scenario.units)))

    def remove_unit(self, scenario: Scenario, id: int, left: Sequence[Values]) -> None:
        text = scenario_text(replace(scenario, units=left))
        with self._database.writing() as session:
            put(session, scenario.id, text)
            removed = _removed(session, scenario.id)
            removed.value = json.dumps([*json.loads(removed.value), id])
            session.add(removed)

    def set_deleted(self, id: str, deleted: bool) -> None:
        """Deleting only hides a scenario, so that it can be brought back."""
        with self._database.writing() as session:
            if row := session.get(ScenarioRow, id):
                row.deleted = deleted
