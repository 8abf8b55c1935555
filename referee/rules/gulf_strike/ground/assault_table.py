"""The Combat Resolution Table, and chemical shifts [Ground-Ground Combat; Chemical Warfare]."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import flag, number
from referee.engine.migrations import Cells, Migration
from referee.engine.play.declare import procedure
from referee.engine.play.table import Table
from referee.engine.words import count, signed
from referee.rules import odds_columns
from referee.rules.aids import HEADINGS
from referee.rules.strike.track import Modifiers, modified

RULE = "Ground-Ground Combat"
COLUMNS, RESULTS = "assault-columns", "assault-results"


def column(headings: Sequence[str], attack: int, defense: int) -> int:
    """The ratio's column at 1-2 or less and at 2-1 or more, else the differential's. Fractions favor the defender."""
    ratio = Fraction(attack, defense)
    if Fraction(1, 2) < ratio < 2:
        part = odds_columns.DIFFERENTIAL
        value = Fraction(attack - defense)
    else:
        part = odds_columns.HIGH if ratio > 1 else odds_columns.LOW
        value = ratio
    scale = {n: least for n, (of, least) in enumerate(map(odds_columns.rank, headings)) if of == part}
    return max((n for n, least in scale.items() if least <= value), default=min(scale, default=0))


def _headings(t: Table) -> list[str]:
    return odds_columns.from_text(t.chart(COLUMNS, *HEADINGS))


def _result(t: Table, row: str, heading: str) -> str:
    """A missing cell is asked for with the rest of its row, under this game's headings."""
    headings = _headings(t)

    def key(each: str) -> str | None:
        """A cell that was typed in a game of format 1 is still kept by its column's number."""
        return next((k for k in (odds_columns.place_of(headings, each), each) if t.cell(RESULTS, row, k)), None)

    empty = (each for each in headings if each != heading and not key(each))
    return str(t.chart(RESULTS, row, key(heading) or heading, rest=empty))


def _under_headings(cells: Cells) -> Cells:
    """Columns past the last heading were never read."""
    headings = odds_columns.from_text(cells.get((COLUMNS, *HEADINGS), ""))
    if not headings:
        return cells
    results = {(row, column): cells.pop((id, row, column)) for id, row, column in list(cells) if id == RESULTS}
    moved = odds_columns.under_headings(results, headings)
    return cells | {(RESULTS, row, column): value for (row, column), value in moved.items() if column in headings}


OWN_HEADINGS = Migration(2, covers=(f"column {RESULTS}.*",), cells=_under_headings)


def shifted(t: Table, attack: int, defense: int, shifts: Modifiers) -> tuple[int, str]:
    """The final column, and its working."""
    headings = _headings(t)
    first = column(headings, attack, defense)
    final = min(max(first + sum(by for by, _ in shifts), 0), len(headings) - 1)
    moved = "".join(f", {abs(by)} {'right' if by > 0 else 'left'} for {why}" for by, why in shifts if by)
    ends = f": column {headings[final]}" if moved else ""
    return final, f"{attack} against {defense} is column {headings[first]}{moved}{ends}."


def final_heading(t: Table, attack: int, defense: int, shifts: Modifiers) -> str:
    return _headings(t)[shifted(t, attack, defense, shifts)[0]]


def fight(
    t: Table, attack: int, defense: int, shifts: Modifiers, additions: Modifiers, who: str = "", subject: str = ""
) -> tuple[str, int, int]:
    """The final column, then the attacker's Hits and the defender's. `who` names the two sides for a real die."""
    final, working = shifted(t, attack, defense, shifts)
    t.say(working, RULE, "working")
    heading = _headings(t)[final]
    added = sum(by for by, _ in additions)
    prompt = ", ".join(filter(None, (who, f"column {heading}", f"{signed(added)} to the die" if added else "")))
    prompt += "; high favors the attacker"
    total, working = modified(t.roll(D10, "assault", subject=subject, prompt=prompt), additions)
    row = min(max(total, 1), D10.sides)
    t.say(f"The assault {working}.", RULE, "working")
    cell = _result(t, str(row), heading)
    attacker, defender = (int(each.strip().replace("-", "0")) for each in cell.split("/"))
    t.say(
        f"Column {heading}, die {row}: {count(attacker, 'Hit')} on the attacker, {defender} on the defender.",
        RULE,
        "result",
    )
    return heading, attacker, defender


@procedure(
    "assault",
    "Ground assault",
    [RULE],
    number("attack", "Modified attack strength", 1, 999),
    number("defense", "Modified defense strength", 1, 999),
    number("shifts", "Columns to the right", -20, 20, default=0),
    number("drm", "Added to the die", 0, 20, default=0, help="2 for each artillery unit and successful strike."),
)
def assault(t: Table, attack: int, defense: int, shifts: int, drm: int) -> dict[str, Any]:
    heading, attacker, defender = fight(t, attack, defense, [(shifts, "shifts")], [(drm, "support")])
    return {"column": heading, "attacker_hits": attacker, "defender_hits": defender}


def chemical_shifts(elapsed: int, us_only: bool) -> int:
    if elapsed <= 2:
        return 5
    if us_only:
        return 0
    if elapsed <= 5:
        return 3
    return 1


@procedure(
    "chemical",
    "Chemical shift",
    ["Chemical Warfare"],
    number("turns", "Game-Turns since first use", default=0),
    flag("us_only", "Only US units defend"),
)
def chemical(t: Table, turns: int, us_only: bool) -> dict[str, Any]:
    t.say(
        f"{count(chemical_shifts(turns, us_only), 'column')} to the right. One user takes a Hit first.",
        "Chemical Warfare",
    )
    return {"shifts": chemical_shifts(turns, us_only)}
