"""A title's printed data card as a sheet in its chart's own headings, which the chart importer then places."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from referee.engine.cards import ChartCard, Texts, chart_cards, grid_cards
from referee.engine.charts import Chart
from referee.engine.errors import Refusal, quoted
from referee.engine.game import Game
from referee.engine.words import bare
from referee.importers.charts.grids import MAX_CHART_ROWS
from referee.importers.spreadsheets.cells import is_nothing, is_total
from referee.importers.spreadsheets.sheets import Rows, cell_at

_HEADER_WITHIN = 50
_LEAST_HEADINGS = 2
_Named = dict[int, tuple[str, Texts]]
"""Lines by their row in the sheet, each as its name and its cells."""


@dataclass
class Card:
    """A sheet read as a chart's card. Cells keep their places, so that a mistake is where it is said to be."""

    game: Game
    chart: Chart
    rows: Rows = field(default_factory=list)
    merit: tuple[int, int] = (0, 0)
    """How many of its lines are rows of the chart, and how many of its headings are known."""
    is_sure: bool = False
    """It could be nothing else."""
    conflicts: list[str] = field(default_factory=list)

    def checked_rows(self) -> Rows:
        if self.conflicts:
            raise Refusal("\n".join(self.conflicts))
        return self.rows


def _columns(card: ChartCard, header: list[str]) -> dict[int, str]:
    known = {bare(each): column for column, others in card.headings.items() for each in (*others, column)}
    return {n: known[bare(heading)] for n, heading in enumerate(header) if bare(heading) in known}


def _name_column(card: ChartCard, header: list[str], columns: dict[int, str], body: Rows) -> int | None:
    others = [n for n in range(len(header)) if n not in columns and any(cell_at(row, n) for row in body)]
    return next((n for n in others if bare(header[n]) in map(bare, card.names)), others[0] if others else None)


def _is_line(row: list[str], header: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    is_header = [cell.casefold() for cell in filled] == [cell.casefold() for cell in header if cell]
    return len(filled) > 1 and not (is_header or is_total(filled[0]) or all(map(is_nothing, filled)))


def _lines(card: ChartCard, named: _Named, notes: list[str]) -> tuple[_Named, list[str]]:
    """The lines in the chart's words, each name once; and those that come again with other values."""
    lines: _Named = {}
    first: dict[str, int] = {}
    conflicts = []
    for n, (label, written) in named.items():
        name, cells = card.unpack(" ".join(label.split()), written, notes)
        if (earlier := first.setdefault(name.casefold(), n)) == n:
            lines[n] = name, cells
        elif lines[earlier][1] != cells:
            conflicts.append(f"Rows {earlier + 1} and {n + 1} differ, yet both are for {quoted(name)}. Keep one.")
    return lines, conflicts


def _rewritten(rows: Rows, at: int, names: int, columns: dict[int, str], lines: _Named, corner: str) -> Rows:
    """What the chart has no column for stays as it is, to be asked about. What was unpacked goes on the right."""
    width = max(len(rows[n]) for n in (at, *lines))
    added = dict.fromkeys(column for _, cells in lines.values() for column in cells if column not in columns.values())
    placed = columns | dict(enumerate(added, width))
    order = list(range(width + len(added)))
    if any(rows[at][:names]):
        order[0] = names
        order[names] = 0
    headings = {column: column for column in placed.values()}
    sheet: Rows = [[] for _ in rows]
    for n, (name, cells) in {at: (corner, headings), **lines}.items():
        texts = {c: cells.get(column, "") for c, column in placed.items()} | {names: name}
        sheet[n] = [texts.get(c, cell_at(rows[n], c)) for c in order]
    return sheet


def _table_above(rows: Rows, at: int) -> list[str]:
    """A title or an upper tier of headings may stand above the header. A table there would be lost."""
    least = max(3, sum(map(bool, rows[at])) / 2)
    wide = [n + 1 for n, row in enumerate(rows[:at]) if sum(map(bool, row)) >= least]
    if len(wide) < 2:
        return []
    return [f"Rows {wide[0]} to {wide[-1]} are one table, and row {at + 1} heads another. Bring in one at a time."]


def _tables_below(card: ChartCard, body: dict[int, list[str]], known: int) -> list[str]:
    """Their cells would be read under the first header."""
    headers = (n for n, row in body.items() if len(set(_columns(card, row).values())) > max(1, known / 2))
    return [f"Row {n + 1} heads another table, with other headings. Bring in one at a time." for n in headers]


def _read(game: Game, card: ChartCard, rows: Rows) -> Card | None:
    at = max(range(min(len(rows), _HEADER_WITHIN)), key=lambda n: len(_columns(card, rows[n])), default=0)
    header = rows[at] if rows else []
    columns = _columns(card, header)
    if len(columns) < _LEAST_HEADINGS or len({*columns.values()}) < len(columns):
        return None
    body = {n: row for n, row in enumerate(rows) if n > at and _is_line(row, header)}
    if (names := _name_column(card, header, columns, list(body.values()))) is None:
        return None
    notes = [" ".join(filter(None, row)) for n, row in enumerate(rows) if n != at and n not in body and any(row)]
    written = {
        n: (cell_at(row, names), {column: cell for c, column in columns.items() if (cell := cell_at(row, c))})
        for n, row in body.items()
    }
    chart = game.charts[card.chart]
    lines, conflicts = _lines(card, written, notes)
    known = sum(name in chart.rows for name, _ in lines.values())
    is_headed_so = chart.open_rows and (bare(header[names]) == bare(chart.row_title) or len(columns) > 3)
    is_sure = len(columns) * 2 >= sum(map(bool, header)) and bool(known or is_headed_so)
    if is_sure:
        conflicts += _table_above(rows, at) + _tables_below(card, body, len(columns))
    sheet = _rewritten(rows, at, names, columns, lines, chart.row_title)
    return Card(game, chart, sheet, (known, len(columns)), is_sure, conflicts)


def _readings(game: Game, rows: Rows) -> Iterator[Card]:
    if len(rows) > MAX_CHART_ROWS:
        return
    yield from filter(None, (_read(game, card, rows) for card in chart_cards(game).values()))
    for card in grid_cards(game).values():
        if found := card.read(rows):
            yield Card(game, game.charts[card.chart], found, is_sure=True)


def in_own_headings(game: Game, chart: Chart, rows: Rows) -> Rows:
    """The sheet as it is, unless it is this chart's card."""
    return next((card.checked_rows() for card in _readings(game, rows) if card.chart.id == chart.id), rows)


def recognised(titles: Iterable[Game], rows: Rows) -> Card | None:
    """The card that a sheet is, if it is any title's."""
    found = (card for game in titles for card in _readings(game, rows) if card.is_sure)
    return max(found, key=lambda card: card.merit, default=None)
