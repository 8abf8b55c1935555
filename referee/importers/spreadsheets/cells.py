"""Reading one cell, including what a spreadsheet made of it: odds as a date or a time, a hex without its zero."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Field
from referee.engine.words import listed

MAX_LISTED = 200
MAX_CELL_CHARACTERS = 2_000
UNSAVED = "#UNSAVED!"
TOO_LONG = "#LONG!"
"""A cell with no value to read keeps a mark in its text, as a spreadsheet's own errors do, wherever its row goes."""
_ERROR = re.compile(
    r"#(?:N/A|N/D|NV|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|VALORE?|RIF)!|¡\w+!"
    r"|(?:NAME|NOM|NOME|¿NOMBRE)\?)|Err:[0-9]{3}"
)
_MONTH_NAMES = (
    "jan|ene|gen",
    "feb|fév|fev",
    "mar|mär|mrz",
    "apr|avr|abr",
    "may|mai|mag",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aoû|ago",
    "sep|set",
    "oct|okt|ott",
    "nov",
    "dec|dez|déc|dic",
)
_NOTHING = {"-", "--", "–", "—", "n/a", "na", "null", "none"}


class Doubt(Refusal):
    """A cell that could mean several things, or probably means one."""

    def __init__(self, reason: str, readings: Sequence[str]) -> None:
        super().__init__(reason)
        self.readings = tuple(readings)


@dataclass(frozen=True)
class Date:
    """Two numbers that a spreadsheet took for a date. Which was typed first depends on its country."""

    month: int
    day: int
    year: int | None = None

    def pair(self, *, month_first: bool) -> tuple[int, int]:
        """No month has a day 0, so in every country 2/0 becomes February 2000."""
        if self.day == 0:
            return self.month, 0
        if self.year == 2000 and 1 in (self.month, self.day):
            return max(self.month, self.day), 0
        return (self.month, self.day) if month_first else (self.day, self.month)

    def readings(self, joint: str, *, with_year: bool = False) -> list[str]:
        both: list[tuple[int, ...]] = [self.pair(month_first=first) for first in (True, False)]
        if with_year and self.year:
            both = [(self.month, self.day, self.year % 100), (self.day, self.month, self.year % 100)]
        return list(dict.fromkeys(joint.join(map(str, each)) for each in both))


def as_date(text: str) -> Date | None:
    text = re.sub(r"[ t]0?0:00(:00)?$", "", text.casefold())
    if found := re.fullmatch(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})", text):
        return Date(int(found[2]), int(found[3]), int(found[1]))
    if found := re.fullmatch(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]((?:19|20)[0-9]{2})", text):
        return Date(int(found[1]), int(found[2]), int(found[3]))
    day = r"(?P<day>[0-9]{1,2})"
    name = r"(?P<name>[^\W\d]{3,4})\.?"
    if found := re.fullmatch(rf"{day}[-. /]+{name}", text) or re.fullmatch(rf"{name}[- /]{day}", text):
        months = (n for n, names in enumerate(_MONTH_NAMES, 1) if re.match(names, found["name"]))
        return next((Date(month, int(found["day"])) for month in months), None)
    return None


def as_odds(text: str) -> tuple[int, int] | None:
    """Odds written 3-1, 3:1 or 3 to 1, or turned into a time such as 03:01:00."""
    found = re.fullmatch(r"([0-9]{1,2}) ?(?:[-–−:/]|to) ?([0-9]{1,2})(?::00)?(?: ?am)?", text.casefold())
    return (int(found[1]), int(found[2])) if found else None


def is_nothing(text: str) -> bool:
    """A dash or the like, standing in for an empty cell."""
    return text.casefold() in _NOTHING


def fault_in(text: str) -> str:
    """Why a cell has no value to read, if it has none."""
    if text.startswith(UNSAVED):
        return "a formula has no saved value. Open the file in a spreadsheet and save it again, or type the value."
    if text.startswith(TOO_LONG):
        return f"a cell has more than {MAX_CELL_CHARACTERS:,} characters."
    return (
        f"the spreadsheet shows the error {text}. Mend its formula, or type the value."
        if _ERROR.fullmatch(text)
        else ""
    )


def is_total(text: str) -> bool:
    return bool(re.fullmatch(r"(sub|grand )?totals?:?|sum", text, re.IGNORECASE))


def without_exponent(text: str) -> str:
    return f"{Decimal(text):f}" if re.fullmatch(r"-?[0-9](\.[0-9]{1,9})?[eE]\+0[0-9]", text) else text


def read_cell(field: Field, text: str) -> Any:
    """The cell's value. One that a spreadsheet changed is restored if that is certain, and doubted if not."""
    if fault := fault_in(text):
        raise Refusal(fault)
    if field.type not in ("text", "lines"):
        text = without_exponent(unicodedata.normalize("NFKC", text))
    if field.type == "number" and field.high >= 1000 and re.fullmatch(r"[1-9][0-9]{0,2}[,.' \xa0][0-9]{3}", text):
        if text[-4:] in (",000", ".000"):
            raise Doubt(f"{quoted(text)} could be {text[:-4]} or {text[:-4]}000.", (f"{text[:-4]}000", text[:-4]))
        text = re.sub(r"\D", "", text)
    try:
        return field.read(text)
    except Refusal:
        readings = [each for each in _readings(field, text) if _fits(field, each)]
        if not readings:
            raise
    if len(readings) == 1 and field.type != "hex":
        return field.read(readings[0])
    raise Doubt(f"{quoted(text)} looks changed by a spreadsheet. Is it {listed(readings, 'or')}?", readings)


def _fits(field: Field, text: str) -> bool:
    try:
        field.read(text)
    except Refusal:
        return False
    return True


def _readings(field: Field, text: str) -> list[str]:
    date = as_date(text)
    if field.type == "hex":
        if date:
            return ["{:02}{:02}".format(*date.pair(month_first=first)) for first in (False, True)]
        if short := re.fullmatch(r"([0-9]{1,2})[.,]([0-9])", text):
            return [f"{short[1]:0>2}{short[2]}0", f"{short[1]:0>2}0{short[2]}"]
        return [text.zfill(4)] if text.isdecimal() else []
    if date:
        return [reading for joint in "/-" for reading in date.readings(joint)]
    if ":" in text and (odds := as_odds(text)):
        return [f"{odds[0]}{joint}{odds[1]}" for joint in ":-"]
    return []


def refusal_of(mistakes: Sequence[object]) -> Refusal:
    """One message that names them all."""
    rest = [f"… and {len(mistakes) - MAX_LISTED:,} more."] if len(mistakes) > MAX_LISTED else []
    return Refusal("\n".join([*map(str, mistakes[:MAX_LISTED]), *rest]))
