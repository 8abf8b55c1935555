"""VASSAL's one way of joining fields. A backslash escapes the separator, and nothing else."""

import re
from functools import lru_cache

from referee.importers.vassal import limits

ESCAPE = "\x1b"


def _unquoted(field: str) -> str:
    return field[1:-1] if len(field) > 1 and field[0] == field[-1] == "'" else field


def split(text: str, separator: str) -> list[str]:
    fields = re.split(rf"{separator}(?<!\\{separator})", text)
    return [_unquoted(field.replace(f"\\{separator}", separator)) for field in fields]


def nested(text: str) -> list[str]:
    """The fields of pairs within pairs, outermost first.

    A tab that parts the nth pair has n backslashes before it. Counting them spares unescaping the rest n times over.
    """
    limits.TRAITS.check(text.count("\t"))
    parts = text.split("\t")
    fields: list[str] = []
    field = ""
    for n in range(len(parts) - 1):
        if fields and not field and parts[n].startswith("'") and parts[-1].endswith("'"):
            parts[n], parts[-1] = parts[n][1:], parts[-1][:-1]
        bare = parts[n].rstrip("\\")
        beyond = len(parts[n]) - len(bare) - len(fields)
        if beyond > 0:
            field += bare + "\\" * (beyond - 1) + "\t"
        else:
            fields.append(_unquoted(field + bare))
            field = ""
    return [*fields, _unquoted(field + parts[-1])]


def commands(text: str) -> list[str]:
    """Those of a saved game, however they are nested. None begins with a quote, so each such quote is of a level."""
    limits.COMMANDS.check(text.count(ESCAPE))
    found = []
    quotes = 0
    for part in text.split(ESCAPE):
        command = part.lstrip("'")
        quotes += len(part) - len(command)
        ending = command[len(command.rstrip("\\'")) :]
        closed = min(quotes, ending.count("'"))
        quotes -= closed
        found.append(command.rstrip("\\'" if closed else "\\"))
    return found


def at(fields: list[str], index: int) -> str:
    """Older versions wrote fewer fields."""
    return fields[index] if index < len(fields) else ""


def whole(text: str | None, default: int = 0) -> int:
    found = re.match(r"\s*(-?[0-9]{1,9})", text or "")
    return int(found[1]) if found else default


@lru_cache(maxsize=1024)
def plain(text: str | None) -> str:
    """A name as one short line that can be printed."""
    return " ".join("".join(c if c.isprintable() else " " for c in (text or "")[:150]).split())
