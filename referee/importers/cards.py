"""A title's printed data card as a sheet in its chart's own headings, which the chart importer then places."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from referee.engine.cards import ChartCard, Texts, chart_cards, grid_cards
from referee.engine.charts import Chart
from referee.engine.errors import Refusal, quoted
from referee.engine.game import Game
from referee.importers.cells import is_nothing, is_total
from referee.importers.grids import MAX_CHART_ROWS
from referee.importers.mapping import bare
from referee.importers.sheets import Rows, cell_at

_HEADER_WITHIN = 50
_LEAST_HEADINGS = 2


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


def _read(game: Game, card: ChartCard, rows: Rows) -> Card | None:
    at = max(range(min(len(rows), _HEADER_WITHIN)), key=lambda n: len(_columns(card, rows[n])), default=0)
    header = rows[at] if rows else []
    columns = _columns(card, header)
    if len(columns) < _LEAST_HEADINGS or len({*columns.values()}) < len(columns):
        return None
    body = {n: row for n, row in enumerate(rows) if n > at and _is_line(row, header)}
    names = _name_column(card, header, columns, list(body.values()))
    if names is None:
        return None
    found = Card(game, game.charts[card.chart])
    notes = [" ".join(filter(None, row)) for n, row in enumerate(rows) if n != at and n not in body and any(row)]
    lines: dict[int, tuple[str, Texts]] = {}
    first: dict[str, int] = {}
    for n, row in body.items():
        cells = {column: cell for c, column in columns.items() if (cell := cell_at(row, c))}
        name, cells = card.unpack(cell_at(row, names), cells, notes)
        if (earlier := first.setdefault(name.casefold(), n)) == n:
            lines[n] = name, cells
        elif lines[earlier][1] != cells:
            found.conflicts.append(f"Rows {earlier + 1} and {n + 1} differ, yet both are for {quoted(name)}. Keep one.")
    width = max(map(len, (header, *body.values())))
    added = [c for c in card.headings if c not in columns.values() and any(c in cells for _, cells in lines.values())]
    columns |= dict(enumerate(added, width))
    found.rows = [[] for _ in rows]
    found.rows[at] = [columns.get(c, cell_at(header, c)) for c in range(width + len(added))]
    found.rows[at][names] = found.chart.row_title
    for n, (name, cells) in lines.items():
        found.rows[n] = [
            cells.get(columns[c], "") if c in columns else cell_at(rows[n], c) for c in range(len(found.rows[at]))
        ]
        found.rows[n][names] = name
    found.merit = sum(name in found.chart.rows for name, _ in lines.values()), len(columns)
    is_named = found.merit[0] or (found.chart.open_rows and bare(header[names]) == bare(found.chart.row_title))
    is_mostly_known = len(columns) * 2 >= sum(map(bool, header))
    found.is_sure = is_mostly_known and bool(is_named or (found.chart.open_rows and len(columns) > 3))
    return found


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
