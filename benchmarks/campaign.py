"""A practice scenario with its forces copied up to the size of a campaign."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice

from referee.engine.forms.fields import Values
from referee.engine.game import Scenario
from referee.importers.scenarios import shipped


def enlarged(id: str, units: int, extra: Sequence[Values] = ()) -> Scenario:
    practice = shipped()[id]
    copies = ({**row, "name": f"{row['name']} {n}"} for n in count() for row in practice.units)
    rows = [*practice.units, *extra]
    return replace(practice, units=[*rows, *islice(copies, units - len(rows))])
