"""Where a straightened chart's rows and columns lie. It is kept as the picture's points."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from referee.engine.errors import Refusal
from referee.engine.map.alignment import Point

MAX_LINES = 90
"""Rows, and columns. A box file carries 200 points of a picture."""


def _are_edges(edges: Sequence[float]) -> bool:
    return len(edges) >= 3 and 0 <= edges[0] <= edges[1] and all(a < b <= 1 for a, b in pairwise(edges[1:]))


@dataclass(frozen=True)
class Ruling:
    """Edges, as fractions of the picture's height and width. The first band of each holds the card's headings."""

    rows: Sequence[float]
    columns: Sequence[float]
    is_turned: bool = False
    """The card's rows are the chart's columns."""

    def checked(self) -> Self:
        if max(len(self.rows), len(self.columns)) > MAX_LINES + 2:
            raise Refusal(f"A chart's picture may have up to {MAX_LINES} rows and {MAX_LINES} columns.")
        if not (_are_edges(self.rows) and _are_edges(self.columns)):
            raise Refusal("The lines must lie on the picture, each after the one before.")
        return self

    @property
    def points(self) -> list[Point]:
        turned = [("turned", 0.0, 0.0)] if self.is_turned else []
        return [*(("row", 0.0, y) for y in self.rows), *(("column", x, 0.0) for x in self.columns), *turned]

    @classmethod
    def from_points(cls, points: Sequence[Point]) -> Self:
        """A box file may bring a picture with none that make sense. It is then one cell, for the owner to rule."""
        rows = [y for name, _, y in points if name == "row"]
        columns = [x for name, x, _ in points if name == "column"]
        try:
            return cls(rows, columns, any(name == "turned" for name, _, _ in points)).checked()
        except Refusal:
            return cls([0, 0, 1], [0, 0, 1])
