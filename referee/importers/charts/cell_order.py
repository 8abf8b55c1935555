"""Whose result comes first in a cell such as 1/2, where a sheet's corner or a note says."""

import re

from referee.engine.errors import Refusal
from referee.importers.spreadsheets.cells import TOO_LONG
from referee.importers.spreadsheets.sheets import Rows

_ATTACKER = r"\b(?:a|att?k?r?|attack\w*)\b"
_DEFENDER = r"\b(?:d|def|defen\w*)\b"
# With the words that may stand around it, as in "Defender's Hits / Attacker's Hits" or "hits on def./hits on att.".
_SLASH = r"(?:['’]s)?\.?(?: \w+){0,2} ?[/\\] ?(?:\w+ ){0,3}"
# "The defender's Hits come first", "the defender's, then the attacker's", "left of the slash is the defender's".
_HINTS_AT_DEFENDER_FIRST = (
    r"\bdef(?:ender)?(?:['’]s)?(?: \w+){0,2} (?:first|before)\b"
    r"|\bdefender\b[^.]{0,40}\bthen\b[^.]{0,20}\battacker"
    r"|\b(?:(?:first|left) (?:number|figure|result)|(?:left of|before) (?:the )?slash)"
    r"(?:(?!attacker)[^.;]){0,40}\bdefender"
)
_LONGEST_NOTE = 1_000


def _row_saying(pattern: str, rows: Rows) -> int | None:
    """The number of the first row in which some cell says it."""
    for number, row in enumerate(rows, 1):
        if any(re.search(pattern, " ".join(cell[:_LONGEST_NOTE].casefold().split())) for cell in row if cell):
            return number
    return None


def is_defender_first(rows: Rows) -> bool:
    """Only Def/Att and the like are taken at their word. A sheet that leaves a doubt is refused."""
    if unread := _row_saying(f"^{TOO_LONG.casefold()}", rows):
        raise Refusal(f"Row {unread} has a cell that is too long to read, and may tell whose result comes first.")
    defender_first = _row_saying(_DEFENDER + _SLASH + _ATTACKER, rows)
    attacker_first = _row_saying(_ATTACKER + _SLASH + _DEFENDER, rows)
    if defender_first and attacker_first:
        raise Refusal(
            f"Row {defender_first} says Defender/Attacker, and row {attacker_first} says Attacker/Defender. "
            "Keep only the one that tells whose result comes first in a cell."
        )
    if defender_first or attacker_first:
        return bool(defender_first)
    if hint := _row_saying(_HINTS_AT_DEFENDER_FIRST, rows):
        raise Refusal(
            f"Row {hint} may mean that the defender's result comes first in a cell. "
            "Write Def/Att in the table's corner if it does, or Att/Def if it does not."
        )
    return False


def is_month_first(rows: Rows) -> bool | None:
    """How a sheet says that its results became dates: 1/2 is 2 January with the month first."""
    says_month, says_day = (bool(_row_saying(rf"\b{unit} first\b", rows)) for unit in ("month", "day"))
    return None if says_month == says_day else says_month


def exchanged(result: str) -> str:
    """1/2 as 2/1."""
    first, _, second = result.partition("/")
    return f"{second.strip()}/{first.strip()}"
