"""A JSON file of records as sheets: each record a row, and each of its values a cell."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from referee.engine.errors import Refusal
from referee.importers.spreadsheets.rows import MAX_COLUMNS, Allowance, Rows, too_many

NAME = "name"
"""The heading of the column that holds the keys of records kept by name."""
_DEEPEST = 6
_MAX_PARTS = 2_000_000
_LONGEST_PARENT = 60
_Path = tuple[str, ...]


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a name given twice loses nothing."""


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*+(```\w*+\s*+|//.*+\s*+)?(\{\s*["“\'}]|\[\s*[\[{])', text))


def read_records(text: str) -> Iterator[tuple[str, Rows]]:
    """Each list of records, or set of records by name. What the file says of itself stands above the header."""
    # Counted beforehand, since parsing takes thirty times the text's memory.
    if text.count("[") + text.count("{") + text.count(":") > _MAX_PARTS:
        raise too_many(_MAX_PARTS, "lists, objects and keys")
    Allowance().spend(cells=text.count(","))
    try:
        # The fence comes with a file that was passed on in a chat.
        file = json.loads(re.sub(r"\A\s*```\w*|```\Z", "", text.rstrip()), object_pairs_hook=_Object)
    except json.JSONDecodeError as error:
        where = f"Line {error.lineno}, character {error.colno}"
        raise Refusal(
            f"{where}: this JSON cannot be read ({error.msg}). Check its commas, quotes and comments."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("This JSON is nested too deeply, or holds too long a number.") from None
    about = [[f"{key.lstrip('_')}: {value}"] for key, value in _remarks(file)]
    names = Counter[str]()
    for path, rows in _tables(file, ()):
        name = _joined(path)
        names[name] += 1
        yield name if names[name] == 1 else f"{name} ({names[name]})", [*about, *rows]
    if not names:
        raise Refusal("This JSON holds no records. Give a list of objects, or an object with one for each name.")


def _joined(path: _Path) -> str:
    """Parents' keys are cut short, since each of their children repeats them."""
    return " ".join([*(key[:_LONGEST_PARENT] for key in path[:-1]), *path[-1:]])


def _remarks(file: Any) -> list[tuple[str, str]]:
    return [(key, value) for key, value in file if isinstance(value, str)] if isinstance(file, _Object) else []


def _is_record(value: Any) -> bool:
    return isinstance(value, _Object) and any(not isinstance(each, list) for key, each in value if key[:1] != "_")


def _tables(value: Any, path: _Path) -> Iterator[tuple[_Path, Rows]]:
    if not isinstance(value, list) or not value or len(path) > _DEEPEST:
        return
    Allowance().spend(rows=len(value))
    if isinstance(value, _Object):
        members = [(key, each) for key, each in value if key[:1] != "_"]
        if named := [(key, each) for key, each in members if _is_record(each)]:
            yield path, _rows([_cells(each, ()) for _, each in named], [key for key, _ in named])
        for key, each in members:
            if not _is_record(each):
                yield from _tables(each, (*path, key))
    elif all(isinstance(each, _Object) for each in value):
        yield path, _rows([_cells(each, ()) for each in value], [])
    elif all(type(each) is list for each in value):
        yield path, [[_text(cell) for cell in row] for row in value]
    elif any(isinstance(each, _Object) for each in value):
        stray = next(n for n, each in enumerate(value, 1) if not isinstance(each, _Object))
        raise Refusal(f"Entry {stray} of {' '.join(path) or 'the list'} is not an object, as the others are.")


def _cells(record: _Object, path: _Path) -> dict[_Path, str]:
    cells: dict[_Path, str] = {}
    for key, value in record:
        if (*path, key) in cells:
            raise Refusal(f"One record of this JSON gives “{key[:40]}” twice.")
        if isinstance(value, _Object) and len(path) < _DEEPEST:
            cells |= _cells(value, (*path, key))
        else:
            cells[*path, key] = _text(value)
    return cells


def _text(value: Any, depth: int = 0) -> str:
    if depth > _DEEPEST:
        raise Refusal("This JSON is nested too deeply.")
    if isinstance(value, list | tuple):
        return ", ".join(filter(None, (_text(each, depth + 1) for each in value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _rows(records: list[dict[_Path, str]], names: list[str]) -> Rows:
    """A nested value is headed by its own key, and by its parents' too only if another has that key."""
    paths = list(dict.fromkeys(path for record in records for path in record))
    if len(paths) > MAX_COLUMNS:
        raise Refusal(f"The records of this JSON have too many different keys: more than {MAX_COLUMNS}.")
    Allowance().spend(rows=len(records), cells=len(paths) * len(records))
    uses = Counter(path[-1] for path in paths)
    header = [path[-1] if uses[path[-1]] == 1 else _joined(path) for path in paths]
    rows = [[record.get(path, "") for path in paths] for record in records]
    if not names:
        return [header, *rows]
    first = "key" if NAME in map(str.casefold, header) else NAME
    return [[first, *header], *([name, *row] for name, row in zip(names, rows, strict=True))]
