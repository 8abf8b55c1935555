"""Adding, changing and removing one unit of a scenario's forces. Each gives the forces as they would then be."""

from collections.abc import Sequence

from referee.engine.charts import Box
from referee.engine.errors import Invalid, Refusal, quoted
from referee.engine.forms.fields import Values
from referee.engine.game import Scenario
from referee.engine.words import slug
from referee.importers.forces import misplaced
from referee.importers.forces.mapping import ImportTarget


def _referring(target: ImportTarget, units: Sequence[Values], to: Values) -> list[tuple[int, str]]:
    """Each unit that names this one, as its aircraft name a base, and the column in which it does."""
    own = ((n, unit) for n, unit in enumerate(units) if unit["side"] == to["side"])
    return [(n, column) for n, unit in own for column in target.roster.refers if slug(unit[column]) == slug(to["name"])]


def _check_references(target: ImportTarget, unit: Values) -> None:
    for column in target.roster.refers:
        if unit[column] and (unit["side"], slug(unit[column])) not in (target.present or ()):
            raise Invalid({column: f"Its side has no unit named {quoted(unit[column])}. Add that one first."})


def with_added(target: ImportTarget, units: Sequence[Values], unit: Values, copies: int) -> list[Values]:
    """Several copies are numbered."""
    _check_references(target, unit)
    if copies == 1:
        return [*units, unit]
    return [*units, *({**unit, "name": f"{unit['name'][:190]} {n + 1}"} for n in range(copies))]


def with_changed(target: ImportTarget, units: Sequence[Values], index: int, unit: Values) -> list[Values]:
    """The units that name it follow a change of its name."""
    _check_references(target, unit)
    changed = list(units)
    for n, column in _referring(target, units, units[index]):
        changed[n] = {**changed[n], column: unit["name"]}
    changed[index] = unit
    return changed


def without(target: ImportTarget, units: Sequence[Values], index: int) -> list[Values]:
    if referring := _referring(target, units, units[index]):
        n, column = referring[0]
        raise Refusal(f"{units[n]['name']} has it as its {column}. Change that first.")
    return [*units[:index], *units[index + 1 :]]


def check_hex(scenario: Scenario, box: Box, units: Sequence[Values], index: int | None) -> None:
    """Of the unit that is added (no `index`) or changed, unless it stays where it was as what it was."""
    unit = units[-1 if index is None else index]
    if index is not None and all(unit[name] == scenario.units[index][name] for name in ("side", "type", "hex")):
        return
    others = [each for each in units if each is not unit]
    if reason := misplaced.faults(misplaced.bare_map(scenario, box), [unit], others).get(0):
        raise Refusal(reason, overridable=True)
