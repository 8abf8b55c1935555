"""The part of the importer's preview in which its user says how one sheet is read."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flask import request

from referee.engine.errors import Refusal
from referee.importers.forces import mapping
from referee.importers.forces.mapping import PACKED, ImportTarget, Layout
from referee.importers.forces.reading import Mistake
from referee.importers.spreadsheets.cells import as_date, is_nothing, read_cell
from referee.importers.spreadsheets.sheets import Rows, cell_at, letter

MAX_QUERIES = 60
MAX_PARTS = 8
UNANSWERED = "?"
"""Begins the value of a column that is asked about. The rest is the guess."""


def _key(column: str, text: str) -> str:
    """A browser rewrites line ends in what it sends, and JSON has none."""
    return json.dumps([column, text])


@dataclass(frozen=True)
class Query:
    """A text in the sheet that its user may say how to read."""

    column: str
    text: str
    label: str
    answer: str
    options: Sequence[tuple[str, str]]
    """With none, the answer is typed."""
    rows: Sequence[int] = ()
    reason: str = ""

    @property
    def key(self) -> str:
        return _key(self.column, self.text)

    @property
    def id(self) -> str:
        """The same however many others come and go, so that what is being typed stays with its question."""
        return hashlib.sha256(self.key.encode()).hexdigest()[:12]


class SheetForm:
    def __init__(self, target: ImportTarget, index: int, name: str, title: str, rows: Rows) -> None:
        """The `title` is its name, or empty if it is the only sheet that is read."""
        self.target = target
        self.index = index
        self.name = name
        self.title = title
        self.rows = rows
        self.prefix = f"in:{index}:" if index else "in:"
        self.layout = self._posted_layout()
        self._add_parts()
        self._add_words()

    def _posted_layout(self) -> Layout:
        """As its user left it; guessed afresh for another header row."""
        form = request.form
        header = form.get(f"{self.prefix}header", type=int)
        header = None if header is None else max(0, min(header, len(self.rows))) - 1
        if header is None or header != form.get(f"{self.prefix}header-was", type=int):
            return mapping.guess_layout(self.target, self.rows, header)
        chosen = {n: form.get(f"{self.prefix}column:{n}", "") for n in range(mapping.width_of(self.rows))}
        known = {*self.target.columns, PACKED}
        columns = {n: name for n, name in chosen.items() if name in known}
        guesses = {n: name.removeprefix(UNANSWERED) for n, name in chosen.items() if name.startswith(UNANSWERED)}
        asked = {n: name for n, name in guesses.items() if name in known.difference(columns.values())}
        return Layout(header, columns, previewed=True, asked=asked)

    def _distinct(self, index: int) -> list[str]:
        header = self.rows[self.layout.header] if self.layout.header >= 0 else None
        cells = (cell_at(row, index) for row in self.rows[self.layout.header + 1 :] if row != header)
        return [cell for cell in dict.fromkeys(cells) if cell and not is_nothing(cell)]

    def _add_parts(self) -> None:
        layout = self.layout
        for index in [n for n, name in layout.columns.items() if name == PACKED]:
            sizes = {len(mapping.split_packed(cell)) for cell in self._distinct(index) if not as_date(cell)}
            for size in sorted(size for size in sizes or {3} if size <= MAX_PARTS):
                chosen = request.form.getlist(f"{self.prefix}parts:{index}:{size}")
                if len(chosen) == size:
                    layout.parts[index, size] = tuple(name if name in self.target.columns else "" for name in chosen)
                layout.parts.setdefault((index, size), mapping.guess_parts(self.target, size))

    def _add_words(self) -> None:
        layout = self.layout
        keys, meanings = (request.form.getlist(f"{self.prefix}{name}") for name in ("word", "means"))
        answers = dict(zip(keys, meanings, strict=False))
        for key, answer in answers.items():
            try:
                column, text = map(str, json.loads(key))
            except (ValueError, TypeError, RecursionError):
                continue
            is_in_use = not text or column in layout.columns.values() or column.startswith(PACKED) or layout.parts
            if answer.strip() and is_in_use:
                layout.words[column, text] = answer.strip()
        for (column, text), guess in self._guessed_words().items():
            if guess and _key(column, text) not in answers:
                layout.words[column, text] = guess

    def _guessed_words(self) -> dict[tuple[str, str], str]:
        guesses = {("side", ""): mapping.side_of_sheet(self.target, self.name)}
        for index, name in self.layout.columns.items():
            if name == PACKED or self.target.columns[name].type != "choice":
                continue
            for word in self._distinct(index)[:MAX_QUERIES]:
                try:
                    read_cell(self.target.columns[name], word)
                except Refusal:
                    # Iran is a letter from Iraq, and Australia near Austria, so no nation is guessed.
                    guesses[name, word] = "" if name == "nation" else mapping.suggestion(self.target, name, word)
        return guesses

    @property
    def columns(self) -> list[dict[str, Any]]:
        """The sheet's columns that hold anything."""
        header = self.rows[self.layout.header] if self.layout.header >= 0 else []
        found = []
        for n in range(mapping.width_of(self.rows)):
            cells = list(dict.fromkeys(mapping.samples(self.rows, self.layout.header, n)))
            if cells or n in self.layout.columns or cell_at(header, n):
                shapes = [(size, names) for (at, size), names in sorted(self.layout.parts.items()) if at == n]
                heading = cell_at(header, n) or f"Column {letter(n)}"
                found.append({"index": n, "heading": heading, "samples": ", ".join(cells[:4]), "shapes": shapes})
        return found

    def queries(self, mistakes: Sequence[Mistake], lacking: Mapping[str, Sequence[int]]) -> list[Query]:
        """What has been answered or guessed, what is still wrong, and where rows are `lacking` a value."""
        wrong: defaultdict[tuple[str, str], list[Mistake]] = defaultdict(list)
        for mistake in mistakes:
            if mistake.column:
                wrong[mistake.column, mistake.text].append(mistake)
        unanswered = [key for key in wrong if key not in self.layout.words][:MAX_QUERIES]
        keys = {*self.layout.words, *unanswered, *((column, "") for column in lacking)}
        return [
            self._query(*key, wrong.get(key, ()), () if key[1] else lacking.get(key[0], ())) for key in sorted(keys)
        ]

    def _query(self, column: str, text: str, mistakes: Sequence[Mistake], lacking: Sequence[int]) -> Query:
        declared = self.target.columns.get(column)
        first = mistakes[0] if mistakes else None
        options = declared.choices if declared and declared.type == "choice" else ()
        return Query(
            column,
            text,
            declared.label if declared else "Ratings",
            self.layout.words.get((column, text), ""),
            options or [(each, each) for each in (first.readings if first else ())],
            [*(mistake.place.row for mistake in mistakes), *lacking],
            first.reason if first and text and not options else "",
        )
