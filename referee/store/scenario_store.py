"""The owner's own scenarios, each kept as the text of its file."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import Session, select

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.game import Scenario
from referee.engine.words import natural
from referee.importers.forces.order_of_battle import MAX_UNITS
from referee.importers.scenarios import read_scenario, scenario_text
from referee.store.database import Database
from referee.store.schema import ScenarioRow


def put(session: Session, id: str, text: str) -> None:
    """Only a text that reads back is kept."""
    scenario = read_scenario(id, text.encode())
    session.merge(ScenarioRow(id=id, rules=scenario.game, title=scenario.title, units=len(scenario.units), text=text))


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
        id = secrets.token_hex(6)
        self.save(replace(scenario, id=id))
        return id

    def save(self, scenario: Scenario) -> None:
        text = scenario_text(scenario)
        with self._database.writing() as session:
            put(session, scenario.id, text)

    def save_forces(self, scenario: Scenario, units: Sequence[Values]) -> None:
        if len(units) > MAX_UNITS:
            raise Refusal(f"A scenario holds up to {MAX_UNITS:,} units.")
        self.save(replace(scenario, units=units))

    def set_deleted(self, id: str, deleted: bool) -> None:
        """Deleting only hides a scenario, so that it can be brought back."""
        with self._database.writing() as session:
            if row := session.get(ScenarioRow, id):
                row.deleted = deleted
