"""A whole game as one JSON Lines file: a header, then one record a line, each with a running checksum."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.migrations import FORMAT
from referee.store.database import SQLITE_HEADER

MAX_BYTES = 500_000_000
_MARK = "referee-game"


class Damaged(Refusal):
    """An export that is not whole."""


@dataclass(frozen=True)
class Archive:
    rules: str
    format: int
    records: Sequence[dict[str, Any]]
    title: str = ""


def _summed(before: str, entry: dict[str, Any]) -> str:
    """Over the entry's meaning and not its bytes, so that changed line ends or spacing do no harm."""
    try:
        return hashlib.sha256((before + json.dumps(entry, sort_keys=True)).encode()).hexdigest()[:32]
    except RecursionError:
        raise Damaged("An entry is nested too deeply.") from None


def write(rules: str, title: str, payloads: Sequence[str]) -> Iterator[bytes]:
    """The file's lines. The game's secret is not among them."""
    header = {"file": _MARK, "format": FORMAT, "rules": rules, "title": title, "entries": len(payloads)}
    records = ({"entry": n, **json.loads(payload)} for n, payload in enumerate(payloads, 1))
    total = ""
    for entries in ([header], records):
        for entry in entries:
            total = _summed(total, entry)
            line = json.dumps({**entry, "sum": total}, ensure_ascii=False, separators=(",", ":"))
            # Half a surrogate pair, which a stored key may hold, comes out as its JSON escape.
            yield f"{line}\n".encode(errors="backslashreplace")


def _parsed(line: bytes) -> dict[str, Any] | None:
    try:
        entry = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) else None


def read(lines: Iterable[bytes]) -> Archive:
    """The game in a file, or `Damaged` naming the first bad entry."""
    filled = (line for line in lines if line.strip())
    first = next(filled, b"")
    if first.startswith(SQLITE_HEADER):
        raise Damaged(
            "That is a backup of everything. It goes in under “Back up or restore everything”, or by “referee restore”."
        )
    header = _parsed(first)
    if not header or header.get("file") != _MARK:
        raise Damaged("Line 1 is not the header of a whole game exported by Referee.")
    total = header.pop("sum", None)
    if total != _summed("", header):
        if isinstance(header.get("format"), int) and header["format"] > FORMAT:
            raise Damaged("The header (line 1) has been changed, or is from a newer version of Referee.")
        raise Damaged("The header (line 1) has been changed.")
    if header.get("format") not in range(1, FORMAT + 1):
        raise Refusal("This game was exported by a newer version of Referee.")
    records: list[dict[str, Any]] = []
    for number, line in enumerate(filled, 1):
        entry = _parsed(line)
        place = f"Entry {number} (line {number + 1})"
        if entry is None:
            raise Damaged(f"{place} cannot be read: it is damaged or cut short.")
        if entry.get("entry") != number:
            raise Damaged(f"{place} is missing or out of order.")
        stated = entry.pop("sum", None)
        if stated != (total := _summed(total, entry)):
            raise Damaged(f"{place} has been changed.")
        records.append(entry)
    if len(records) != header.get("entries"):
        raise Damaged(f"Entry {len(records) + 1} of {header.get('entries')} is missing: the file is cut short.")
    return Archive(str(header.get("rules")), header["format"], records, str(header.get("title", "")))
