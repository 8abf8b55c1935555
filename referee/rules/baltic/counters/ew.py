"""EW ratings, which are labels: they mean what the headings of the owner's Naval EW Attack Table say [35.84]."""

import re
from collections.abc import Iterable

from referee.engine.cards import GridCard
from referee.engine.forms.fields import Field, text
from referee.engine.play.table import Table

CHART = "ew-attack"
_Rows = list[list[str]]
_MISSILE, _SHIP = r"missile|asm|ssm|attack(er|ing)", r"ship|naval unit|target|defend"
_UNRATED = ("", "0", "no", "none", "na", "nil")


def rating_field(name: str, label: str) -> Field:
    return text(
        name, label, optional=True, pattern=r"[A-Z][+-]?|[0-9]|None|NA|[-–—]", help="A letter or digit, as printed."
    )


def _meaning(label: str) -> str:
    """The same for "b", "EW B" and "Ship EW: B", and empty for every way to say that there is no rating."""
    label = re.sub(r"\b(ew|ship|missile|asm|ssm|naval|unit|rating)\b|[\s/:.]", "", label.casefold()).lstrip("-–—")
    return "" if label in _UNRATED else label


def _heading(rating: str, headings: Iterable[str], unrated: str) -> str:
    """The owner's heading for a rating, or else the one under which its cell is looked for and asked."""
    found = (each for each in headings if _meaning(each) == _meaning(rating))
    return next(found, rating.upper() if _meaning(rating) else unrated)


def attack_modifier(t: Table, missile: str, ship: str, private: str = "") -> int:
    filled = sorted(t.owners_cells(CHART, private))
    unrated = "None" if any(_meaning(each).isalpha() for each in (missile, ship)) else "0"
    row = _heading(missile, (row for row, _ in filled), unrated)
    column = _heading(ship, (column for _, column in filled), unrated)
    return int(t.chart(CHART, row, column, private=private))


def _are_ratings(labels: list[str]) -> bool:
    meanings = [_meaning(label) for label in labels]
    is_each_one = all(
        label and re.fullmatch(r"[a-z]?[+-]?|[0-9]", each) for label, each in zip(labels, meanings, strict=True)
    )
    return is_each_one and 1 < len(labels) == len(set(meanings))


def _axis_named(words: str) -> str:
    """Whichever of the two these words name first."""
    found = re.search(f"({_MISSILE})|{_SHIP}", words, re.IGNORECASE)
    if not found:
        return ""
    return _MISSILE if found[1] else _SHIP


def _titled_table(lines: _Rows, at: int) -> tuple[_Rows, str, str] | None:
    """If this line heads a full table of ratings: that table, the words down its side and those above it."""
    header = lines[at]
    body = [line for line in lines[at + 1 :] if len(line) > 1]
    width = len(body[-1]) - 1 if body else 0
    if not width or len(header) - width not in (0, 1) or any(len(line) <= width for line in body):
        return None
    across = header[-width:]
    down = [line[-width - 1] for line in body]
    beside = [cell for line in body for cell in line[: -width - 1]]
    if not (_are_ratings(across) and _are_ratings(down) and all(map(_axis_named, beside))):
        return None
    above = [cell for line in reversed(lines[:at]) for cell in line]
    table = [["", *across], *(line[-width - 1 :] for line in body)]
    return table, " ".join((*header[:-width], *beside, *down)), " ".join((*across, *above))


def _as_chart(rows: _Rows) -> _Rows | None:
    """The table with a row for each missile's rating, whichever way round its titles say that it is."""
    lines = [[cell for cell in row if cell] for row in rows]
    found = next(filter(None, (_titled_table(lines, at) for at in range(min(len(lines), 10)))), None)
    if not found:
        return None
    table, side, top = found
    words = f"{side} {top}".casefold()
    if not (re.search(r"\bew\b", words) or (re.search(_MISSILE, words) and re.search(_SHIP, words))):
        return None
    down = _axis_named(side) or {_MISSILE: _SHIP, _SHIP: _MISSILE}.get(_axis_named(top))
    table[0][0] = "missile EW" if down else ""
    return [list(line) for line in zip(*table, strict=True)] if down == _SHIP else table


CARD = GridCard(CHART, _as_chart)
