"""How a file would be read, for `referee check`: an order of battle, a chart or a scenario."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Values
from referee.engine.game import Game, Scenario
from referee.engine.words import count, listed
from referee.importers.charts.advice import advice
from referee.importers.charts.cards import recognised
from referee.importers.charts.entering import Target, nearest, place
from referee.importers.charts.grids import grids, is_chart_sized, transposed
from referee.importers.charts.placing import Placing
from referee.importers.charts.results import unknown_codes
from referee.importers.forces import misplaced, vetting
from referee.importers.forces.mapping import ImportTarget, best_layout, is_card_of_models
from referee.importers.forces.order_of_battle import read_whole, shown_rows
from referee.importers.forces.reading import Reading
from referee.importers.scenarios import BoxOf, no_box, read_joining, starting_points, take_scenario
from referee.importers.spreadsheets.cells import as_date, as_odds, refusal_of
from referee.importers.spreadsheets.exports import as_text
from referee.importers.spreadsheets.sheets import Rows, Sheets, decode, is_workbook, read_sheets
from referee.rules import games, odds_columns
from referee.rules.aids import charts_to_copy

Checked = tuple[dict[str, Any], str]


def check(data: bytes, game: Game | None, box_of: BoxOf = no_box, joining: Scenario | None = None) -> Checked:
    """The reading as JSON data and as text. With no title given, that of the title it suits best.

    An order of battle is tried in the scenario that it is `joining`, or else in an empty game.
    """
    if not is_workbook(data) and re.search(r"(?im)^[^\S\n]*+[\"']?game[\"']?[^\S\n]*+=", decode(data)):
        scenario, notes = take_scenario("", data, box_of)
        about = {"game": scenario.game, "title": scenario.title, "options": scenario.options, "warnings": notes}
        return _units(about, scenario.units, [f"Scenario: {scenario.title}", *notes])
    book = read_sheets(data)
    try:
        read, text = _sheets(book, game, box_of, joining)
    except Refusal as refusal:
        raise Refusal("\n".join([str(refusal), *book.unread])) from None
    return read | ({"unread": book.unread} if book.unread else {}), "\n".join([text, *book.unread])


def _sheets(sheets: Sheets, game: Game | None, box_of: BoxOf, joining: Scenario | None) -> Checked:
    titles = [game] if game else list(games().values())
    targets = [ImportTarget.forces(title, box=box_of(title)) for title in titles]
    charts = _each_sheet(sheets, partial(_card, titles))
    rest = {name: rows for name, rows in sheets.items() if name not in charts}
    orders = {name: rows for name, rows in rest.items() if _is_order(targets, rows)}
    table = _table_if_any if orders else _table
    charts |= _each_sheet({name: rest[name] for name in rest if name not in orders}, partial(table, titles))
    rest = {name: rows for name, rows in rest.items() if name not in charts}
    if charts and not orders:
        return _together(list(charts.items()), list(rest))
    if not any(best_layout(targets[0], rows).columns for rows in rest.values()) and not orders:
        raise Refusal(
            "Row 1: this is neither an order of battle, whose header names side, name and type, "
            "nor a chart with its headings above and beside its cells."
        )
    target = _suited(targets, rest)
    read = {name: rows for name, rows in rest.items() if len(best_layout(target, rows).columns) >= 2} or rest
    return _together(
        [("", _order(target, read, joining)), *charts.items()], [name for name in rest if name not in read]
    )


def _is_order(targets: Sequence[ImportTarget], rows: Rows) -> bool:
    headings = set(best_layout(targets[0], rows).columns.values())
    if len(headings & {"side", "name", "type"}) >= 2:
        return True
    return any(is_card_of_models(each, {"": rows}) for each in targets)


def _each_sheet(sheets: Sheets, read: Callable[[Rows], Checked | None]) -> dict[str, Checked]:
    found = {}
    for name, rows in sheets.items():
        try:
            if checked := read(rows):
                found[name] = checked
        except Refusal as refusal:
            raise Refusal(f"Sheet {quoted(name)}. {refusal}" if name else str(refusal)) from None
    return found


def _together(readings: Sequence[tuple[str, Checked]], unread: Sequence[str]) -> Checked:
    """The first reading, with those of a workbook's other sheets and the names of the sheets that have none."""
    (_, (data, text)), *others = readings
    texts = [text, *(f"Sheet {quoted(name)}. {each}" for name, (_, each) in others)]
    if others:
        data = data | {"other_sheets": [{"sheet": name, **each} for name, (each, _) in others]}
    if unread:
        data = data | {"unread_sheets": list(unread)}
        texts.append(f"Not read: sheet {listed(map(quoted, unread))}.")
    return data, "\n\n".join(texts)


def _units(about: dict[str, Any], units: Sequence[Values], notes: Sequence[str]) -> Checked:
    plain = [{name: None if value == "" else value for name, value in unit.items()} for unit in units]
    lines = (" · ".join(str(unit.get(name) or "–") for name in ("side", "name", "type", "hex")) for unit in plain)
    return {**about, "units": plain}, "\n".join([*lines, *notes])


def _suited(targets: Sequence[ImportTarget], sheets: Sheets) -> ImportTarget:
    def merit(target: ImportTarget) -> tuple[int, int, int]:
        """How many of the first rows' sides and types the title knows, then how many headings."""
        layouts = [(rows, best_layout(target, rows)) for rows in sheets.values()]
        known = sum(
            row[n].casefold() in dict(target.columns[name].choices)
            for rows, layout in layouts
            for n, name in layout.columns.items()
            if name in ("side", "type")
            for row in rows[:200]
            if n < len(row)
        )
        return known, sum(len(layout.columns) for _, layout in layouts), len(target.game.steps)

    return max(targets, key=merit)


def _passed_over(game: Game, reading: Reading) -> dict[str, Any]:
    skipped = [{"row": row, "why": why, **({"sheet": sheet} if sheet else {})} for (sheet, row), why in reading.skipped]
    return {"game": game.id, "skipped": skipped, "unused": [each.heading for each in reading.unused]}


def _order(target: ImportTarget, sheets: Sheets, scenario: Scenario | None) -> Checked:
    if is_card_of_models(target, sheets):
        return _models(ImportTarget.catalogue(target.game), sheets)
    scenario = scenario or starting_points()[target.game.id]
    reading, warnings = read_joining(scenario, sheets, target.box)
    vetting.try_adding(misplaced.bare_map(scenario, target.box), reading.units, scenario.units)
    about = _passed_over(target.game, reading) | {"warnings": warnings}
    return _units(about, reading.units, [*reading.left_out, *warnings])


def _models(target: ImportTarget, sheets: Sheets) -> Checked:
    reading = read_whole(target, sheets)
    columns, rows = shown_rows(target, reading.units)
    lines = ["\t".join(map(as_text, row)) for row in ([column.label for column in columns], *rows)]
    named = [{"name": unit[target.roster.key], **unit} for unit in reading.units]
    data, _ = _units(_passed_over(target.game, reading), named, ())
    title = f"Catalogue of {target.game.title}: {count(len(rows), 'entry', 'entries')}."
    return data, "\n".join([title, *lines, *reading.left_out])


def _is_scale(labels: Sequence[str]) -> bool:
    """Die rolls or odds."""
    return all(re.fullmatch(r"[+−-]?[0-9]+\+?", each) or as_odds(each) or as_date(each) for each in labels)


def _card(titles: Sequence[Game], rows: Rows) -> Checked | None:
    """A data card has a column of types or names, so it would otherwise pass for an order of battle."""
    if not is_chart_sized(rows):
        return None
    card = recognised(titles, rows) or recognised(titles, transposed(rows))
    if not card:
        return None
    return _chart(card.game.id, place(Target.of(charts_to_copy(card.game)[card.chart.id]), card.checked_rows()))


def _table(titles: Sequence[Game], rows: Rows) -> Checked | None:
    if not is_chart_sized(rows) or not (grid := next(grids(rows), None)):
        return None
    charts = {(title.id, id): chart for title in titles for id, chart in charts_to_copy(title).items()}
    found = nearest(charts, rows)
    if found is None:
        return None
    (game, _), placing = found
    is_mostly_valid = len(placing.values) * 2 > len(placing.texts)
    is_exact = placing.fit == 1 and all(edge.recognised or not edge.axis.is_open for edge in placing.edges)
    if placing.recognised > 1 and (is_exact or (placing.fit >= 0.5 and is_mostly_valid)):
        return _chart(game, placing.in_stated_order(rows))
    if len(set(grid.rows)) < len(grid.rows) or not (_is_scale(grid.rows) or _is_scale(grid.columns)):
        return None
    # Some other game's table: read as it stands, and held against the nearest of the main charts of results.
    coded = {key: c for key, c in charts.items() if c.essential and any(f.pattern for f in c.formats.values())}
    (game, _), placing = nearest(coded, rows) or found
    unknown = unknown_codes(placing.chart, grid)
    data = {"game": game, "chart": None, "nearest": placing.chart.id, "unknown_codes": unknown}
    lines = [
        "\t".join(each)
        for each in (["", *grid.columns], *([r, *c] for r, c in zip(grid.rows, grid.cells, strict=True)))
    ]
    lines.append(f"This table is none of the charts. The nearest is {placing.chart.title}.")
    if unknown:
        lines.append(f"Result codes unknown to it: {', '.join(unknown)}")
    return data | {"rows": grid.rows, "columns": grid.columns, "cells": grid.cells}, "\n".join(lines)


def _table_if_any(titles: Sequence[Game], rows: Rows) -> Checked | None:
    """Beside an order of battle, a sheet that only looks like a chart may be the owner's notes."""
    try:
        return _table(titles, rows)
    except Refusal:
        return None


def _chart(game: str, placing: Placing) -> Checked:
    if mistakes := [*placing.wrong_headings, *placing.wrong_cells]:
        raise refusal_of([f"Read as {placing.chart.title}.", *mistakes])
    chart = placing.chart
    values = chart.with_reaches(placing.values)
    rows, columns = chart.own_headings(values)
    if chart.headed_by:
        columns = sorted(placing.columns, key=odds_columns.rank)
    cells = [[values.get((row, column)) for column in columns] for row in rows]
    warnings = [*placing.notes, *(each.text for each in advice(chart, rows, columns, values))]
    lines = [f"{chart.title}: {count(len(values), 'cell')}.", "\t".join(("", *columns))]
    lines += [
        "\t".join("" if each is None else str(each) for each in (r, *c)) for r, c in zip(rows, cells, strict=True)
    ]
    data = {"game": game, "chart": chart.id, "rows": rows, "columns": columns, "cells": cells}
    return data | {"warnings": warnings}, "\n".join([*lines, *warnings])
