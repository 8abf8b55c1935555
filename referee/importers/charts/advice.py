"""Warnings about a chart as entered. They never stop it being saved: the owner has the box, and we do not."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from referee.engine.words import count, listed
from referee.rules.aids import AidChart, Place, is_numeral

_FALLING, _NO_TREND, _RISING = -1, 0, 1


@dataclass(frozen=True)
class Advice:
    text: str
    places: tuple[Place, ...]


def same_value(a: Any, b: Any) -> bool:
    """2R, 2r and "2 R" are one result."""
    return re.sub(r"\s", "", str(a)).casefold() == re.sub(r"\s", "", str(b)).casefold()


def advice(chart: AidChart, rows: Sequence[str], columns: Sequence[str], entered: Mapping[Place, Any]) -> list[Advice]:
    values = {place: cell.value for place, cell in chart.known.items()} | dict(entered)
    return [
        *_contradictions(chart, entered),
        *_gaps(chart, rows, chart.wanted(rows, columns, values.get), values, entered),
        *_past_reach(chart, values, entered),
        *_trend(chart, rows, columns, values, entered),
    ]


def _named(chart: AidChart, place: Place) -> str:
    return f"{chart.row_title.capitalize()} {place[0]}, {chart.column_title.lower()} {place[1]}"


def _contradictions(chart: AidChart, entered: Mapping[Place, Any]) -> Iterator[Advice]:
    for place, cell in chart.known.items():
        if place in entered and not same_value(entered[place], cell.value):
            verb = "prints" if cell.source == "printed" else "implies"
            text = f"you have {entered[place]}, but the rulebook {verb} {cell.value} [{cell.rule}]."
            yield Advice(f"{_named(chart, place)}: {text}", (place,))


def _past_reach(chart: AidChart, values: Mapping[Place, Any], entered: Mapping[Place, Any]) -> Iterator[Advice]:
    for (row, column), value in entered.items():
        reach = values.get((row, chart.reach))
        if value and reach is not None and is_numeral(column) and int(column) > reach:
            text = f"this is never read, since the row's {chart.reach} is {reach}."
            yield Advice(f"{_named(chart, (row, column))}: {text}", ((row, column),))


def _gaps(
    chart: AidChart,
    rows: Sequence[str],
    places: Sequence[Place],
    values: Mapping[Place, Any],
    entered: Mapping[Place, Any],
) -> Iterator[Advice]:
    """Empty cells before the last one entered, in reading order. Those after it are only still to do."""
    last = max((n for n, place in enumerate(places) if place in entered), default=0)
    begun = {row for row, _ in entered}
    empty = [place for place in places[:last] if place not in values]
    for row in rows:
        if row in begun and (gap := tuple(place for place in empty if place[0] == row)):
            which = listed(column for _, column in gap) if len(gap) <= 5 else count(len(gap), "cell")
            yield Advice(f"{chart.row_title.capitalize()} {row} has a gap: {which}.", gap)
    if passed := list(dict.fromkeys(row for row, _ in empty if row not in begun)):
        which = listed(passed) if len(passed) <= 5 else f"{passed[0]} and {len(passed) - 1} more"
        yield Advice(f"A gap: nothing is entered for {chart.row_title} {which}.", ())


def _amount(value: Any) -> int | None:
    found = re.match(r"-?[0-9]+", str(value))
    return int(found[0]) if found else None


def _trend(
    chart: AidChart,
    rows: Sequence[str],
    columns: Sequence[str],
    values: Mapping[Place, Any],
    entered: Mapping[Place, Any],
) -> Iterator[Advice]:
    """Against the chart's stated trend; where it states none, against that of a long run of practice values."""
    if all(map(is_numeral, rows)):
        rows = sorted(rows, key=int)
    across = [[(row, column) for column in columns] for row in rows]
    down = [[(row, column) for row in rows] for column in columns]
    if chart.trend:
        lines = down if "down" in chart.trend else across
        stated = _RISING if "rising" in chart.trend else _FALLING
        runs = [(line, stated) for line in lines]
    elif len(rows) >= 6 and all(_amount(row) is not None for row in rows):
        runs = [(line, _direction(chart, line)) for line in down]
    else:
        return
    for line, direction in runs:
        amounts = [(place, n) for place in line if place in values and (n := _amount(values[place])) is not None]
        for (before, a), (after, b) in pairwise(amounts):
            is_against = (direction == _RISING and b < a) or (direction == _FALLING and b > a)
            if is_against and (before in entered or after in entered):
                usual = "rise" if direction == _RISING else "fall"
                text = f"{values[after]} follows {values[before]}, though values usually {usual}."
                yield Advice(f"{_named(chart, after)}: {text}", (after,))


def _direction(chart: AidChart, line: Sequence[Place]) -> int:
    amounts = [n for place in line if (n := _amount(chart.practice.get(place))) is not None]
    if len(set(amounts)) <= 2:
        return _NO_TREND
    if amounts == sorted(amounts):
        return _RISING
    if amounts == sorted(amounts, reverse=True):
        return _FALLING
    return _NO_TREND
