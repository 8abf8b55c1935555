"""What a title declares of its printed data cards, so that the importers read them in the cards' own words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from referee.engine.game import Game

Texts = dict[str, str]
"""One line of a card: what is written in each cell that holds anything, by the name of its column."""


@dataclass(frozen=True)
class UnitCard:
    """A card with a line for each model of unit."""

    unpack: Callable[[Texts], Texts] = dict
    """Gives each value to its own column, where the card prints several in one cell or leaves one implied."""
    numbered: Sequence[str] = ()
    """Columns that hold a list, which the card may spread under headings such as "AAA1" and "AAA2"."""
    literal: Sequence[str] = ()
    """Columns in which "NA" is a value, and not an empty cell."""


@dataclass(frozen=True)
class ChartCard:
    """A card with a line for each row of a chart, under other headings than the chart's."""

    chart: str
    names: Sequence[str]
    """Headings of the column that names each line."""
    headings: Mapping[str, Sequence[str]]
    """For each of the chart's columns, the card's headings for it."""
    unpack: Callable[[str, Texts, Sequence[str]], tuple[str, Texts]]
    """From a line's name, its cells and the notes around the card: the chart's row, and its cells."""


@dataclass(frozen=True)
class GridCard:
    """A card whose headings are all its owner's, so that only the words around them tell what it is."""

    chart: str
    read: Callable[[list[list[str]]], list[list[str]] | None]
    """A sheet as that chart's rows under its columns; None if it does not say that it is this card."""


def unit_card(game: Game) -> UnitCard:
    return game.hook(UnitCard) or UnitCard()


def chart_cards(game: Game) -> dict[str, ChartCard]:
    return {card.chart: card for card in game.hooks_of(ChartCard)}


def grid_cards(game: Game) -> dict[str, GridCard]:
    return {card.chart: card for card in game.hooks_of(GridCard)}
