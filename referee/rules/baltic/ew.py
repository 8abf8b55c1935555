"""EW ratings, which are labels: they mean what the headings of the owner's Naval EW Attack Table say [35.84]."""

import re
from collections.abc import Sequence

from referee.engine.fields import Field, text
from referee.engine.table import Table

CHART = "ew-attack"
_UNRATED = ("", "0", "no", "none", "na", "nil")


def rating_field(name: str, label: str) -> Field:
    return text(
        name, label, optional=True, pattern=r"[A-Z]{1,4}[+-]?|[0-9]|[-–—]", help="A letter or digit, as printed."
    )


def _meaning(label: str) -> str:
    """The same for "b", "EW B" and "Ship EW: B", and empty for every way to say that there is no rating."""
    label = re.sub(r"\b(ew|ship|missile|asm|ssm|naval|unit|rating)\b|[\s/:.]", "", label.casefold()).lstrip("-–—")
    return "" if label in _UNRATED else label


def _heading(rating: str, headings: Sequence[str], other: str) -> str:
    """The table's heading for a rating, or else the one under which its cell is to be asked for."""
    found = [each for each in headings if _meaning(each) == _meaning(rating)]
    if _meaning(rating):
        return found[0] if found else rating.upper()
    is_lettered = any(_meaning(each).isalpha() for each in (other, *headings))
    return max(found, key=lambda each: each != "0", default="None" if is_lettered else "0")


def attack_modifier(t: Table, missile: str, ship: str, private: str = "") -> int:
    rows, columns = t.headings(CHART, private)
    return int(t.chart(CHART, _heading(missile, rows, ship), _heading(ship, columns, missile), private=private))
