"""Adding, changing and removing one unit of a scenario's forces. Each gives the forces as they would then be."""

from collections.abc import Sequence

from referee.engine.charts import Box
from referee.engine.errors import Invalid, Refusal, quoted
from referee.engine.forms.fields import Values
from referee.engine.game import Scenario
from referee.engine.words import slug
from referee.importers.forces import misplaced, vetting
from referee.importers.forces.mapping import ImportTarget


def _key(unit: Values, column: str = "name") -> tuple[str, str]:
    return unit["side"], slug(unit[column] or "")


def _referring(target: ImportTarget, units: Sequence[Values], index: int) -> list[tuple[int, str]]:
    """Each unit that names this one, as its aircraft name a base, and the column in which it does."""
    key = _key(units[index])
    namesakes = [n for n, unit in enumerate(units) if _key(unit) == key]

    def is_meant(column: str) -> bool:
        """Among units of one name: a base before other types, and a first counter before its upgrade."""
        return index == max(namesakes, key=lambda n: (units[n]["type"] == column, not units[n][column], n))

    columns = filter(is_meant, (*target.roster.refers, *target.roster.succeeds))
    return [(n, c) for c in columns for n, unit in enumerate(units) if n != index and _key(unit, c) == key]


def _check_references(target: ImportTarget, unit: Values, was: Values) -> None:
    for column in (*target.roster.refers, *target.roster.succeeds):
        is_new = unit[column] and (unit["side"], unit[column]) != (was.get("side"), was.get(column))
        if is_new and _key(unit, column) not in (target.present or ()):
            raise Invalid({column: f"Its side has no unit named {quoted(unit[column])}. Add that one first."})


def _check_unused(target: ImportTarget, units: Sequence[Values], index: int) -> None:
    if referring := _referring(target, units, index):
        n, column = referring[0]
        how = "replaces it" if column in target.roster.succeeds else f"has it as its {column}"
        raise Refusal(f"{units[n]['name']} {how}. Change that first.")


def with_added(target: ImportTarget, units: Sequence[Values], unit: Values, copies: int) -> list[Values]:
    """Several copies are numbered."""
    _check_references(target, unit, {})
    if copies == 1:
        return [*units, unit]
    return [*units, *({**unit, "name": f"{unit['name'][:190]} {n + 1}"} for n in range(copies))]


def with_changed(target: ImportTarget, units: Sequence[Values], index: int, unit: Values) -> list[Values]:
    """The units that name it follow a change of its name."""
    _check_references(target, unit, units[index])
    if unit["side"] != units[index]["side"]:
        _check_unused(target, units, index)
    changed = list(units)
    for n, column in _referring(target, units, index):
        changed[n] = {**changed[n], column: unit["name"]}
    changed[index] = unit
    return changed


def without(target: ImportTarget, units: Sequence[Values], index: int) -> list[Values]:
    _check_unused(target, units, index)
    return [*units[:index], *units[index + 1 :]]


def _hex_doubt(scenario: Scenario, box: Box, units: Sequence[Values], index: int | None) -> str:
    unit = units[-1 if index is None else index]
    if index is not None and all(unit[name] == scenario.units[index][name] for name in ("side", "type", "hex")):
        return ""
    others = [each for each in units if each is not unit]
    return misplaced.faults(misplaced.bare_map(scenario, box), [unit], others).get(0, "")


def _name_doubt(target: ImportTarget, before: Sequence[Values], units: Sequence[Values], index: int | None) -> str:
    """An upgrade may have the name of the counter that it replaces."""
    if index is not None and _key(units[index]) == _key(before[index]):
        return ""
    taken = set(map(_key, before))
    for unit in units[len(before) :] if index is None else [units[index]]:
        if _key(unit) in taken and all(_key(unit, column) != _key(unit) for column in target.roster.succeeds):
            return f"Its side already has a unit named {quoted(unit['name'])}."
    return ""


def _other_doubts(target: ImportTarget, scenario: Scenario, units: Sequence[Values], index: int | None) -> list[str]:
    """What an import would ask of this row. One that could not start is refused."""
    unit = units[-1 if index is None else index]
    known = misplaced.bare_map(scenario, target.box)
    named = {_key(unit, column) for column in target.roster.refers}
    vetting.try_adding(known, [unit], [each for each in units if each is not unit and _key(each) in named])
    earlier = set() if index is None else set(vetting.unsuited(known, [scenario.units[index]]))
    return [each.reason for each in vetting.unsuited(known, [unit]) if each not in earlier]


def question(target: ImportTarget, scenario: Scenario, units: Sequence[Values], index: int | None) -> None:
    """All that is doubtful in what is added (no `index`) or changed, since one answer takes it all."""
    doubts = [_name_doubt(target, scenario.units, units, index), _hex_doubt(scenario, target.box, units, index)]
    doubts += _other_doubts(target, scenario, units, index)
    if any(doubts):
        raise Refusal(" ".join(filter(None, doubts)), overridable=True)
