"""Charts: data whose every cell says where it came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from referee.engine.forms.fields import Field
from referee.engine.things import frozen
from referee.engine.words import natural

Source = Literal["printed", "derived", "owner", "practice"]
Box = Mapping[tuple[str, str, str], Any]
"""The owner's cells for one title, by chart, row and column."""


@dataclass(frozen=True)
class Cell:
    value: Any
    source: Source
    rule: str = ""


@dataclass(frozen=True)
class Chart:
    id: str
    title: str
    where: str
    """Where in the box it is printed."""
    needed_for: str
    rules: tuple[str, ...]
    row_title: str
    column_title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    formats: Mapping[str, Field]
    """What a cell may hold, by column; "*" stands for every other column."""
    known: Mapping[tuple[str, str], Cell] = field(default_factory=dict)
    """Printed and derived cells."""
    practice: Mapping[tuple[str, str], Any] = field(default_factory=dict)
    open_rows: bool = False
    """The owner adds rows, such as one per missile."""
    open_columns: bool = False
    """The columns are headed as on the owner's card. `columns` are then only those that the book or practice has."""
    essential: bool = False
    """A first real game needs it."""
    trend: str = ""
    """How values usually run: "rising" or "falling", then "across" or "down"."""
    note: str = ""

    @classmethod
    def from_data(cls, id: str, data: Mapping[str, Any]) -> Self:
        """A chart from its file, whose layout is in docs/architecture.md."""
        columns = tuple(map(str, data["columns"]))
        known = {}
        for entry in data.get("known", ()):
            cells = (
                zip(columns, entry["values"], strict=True) if "values" in entry else [(entry["column"], entry["value"])]
            )
            for column, value in cells:
                known[str(entry["row"]), str(column)] = Cell(value, entry["source"], entry["rule"])
        formats = {"*": data["cell"], **data.get("cells", {})}
        return cls(
            id=id,
            rules=tuple(data["rules"]),
            rows=tuple(map(str, data["rows"])),
            columns=columns,
            formats={column: Field(name="", label="", **frozen(spec)) for column, spec in formats.items()},
            known=known,
            practice={
                (row, column): value
                for row, values in data.get("practice", {}).items()
                for column, value in zip(columns, values, strict=True)
            },
            **{key: data[key] for key in ("title", "where", "needed_for", "row_title", "column_title")},
            **{key: data[key] for key in ("open_rows", "open_columns", "essential", "trend", "note") if key in data},
        )

    def headings(self, filled: Iterable[tuple[str, str]]) -> tuple[list[str], list[str]]:
        """Its rows and columns: the declared ones, then any others that the owner has `filled` in."""
        places = sorted(filled, key=lambda place: (natural(place[0]), natural(place[1])))
        rows = [row for row, _ in places] if self.open_rows else []
        columns = [column for _, column in places] if self.open_columns else []
        return list(dict.fromkeys((*self.rows, *rows))), list(dict.fromkeys((*self.columns, *columns)))

    def cell_field(self, column: str, **changes: Any) -> Field:
        """The field that reads a cell of this column."""
        named = {"name": f"cell:{column}", "label": f"{self.column_title} {column}".strip(), **changes}
        return replace(self.formats.get(column, self.formats["*"]), **named)

    def cell(self, row: str, column: str, box: Box, *, practice: bool) -> Cell | None:
        if (self.id, row, column) in box:
            return Cell(box[self.id, row, column], "owner")
        if (row, column) in self.known:
            return self.known[row, column]
        if practice and (row, column) in self.practice:
            return Cell(self.practice[row, column], "practice")
        return None
