"""A field's choices as they are drawn: what is picked or likely first, and the rest in folds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from referee.engine.forms.fields import Field
from referee.engine.running.labels import Labelled
from referee.engine.words import natural
from referee.web.folds import DRAWN_WHOLE, MOST_LINES, Fold, Row, folded, unfolded

ROOM = 10
"""The lines that a list of units takes at most, unless its headings alone are more."""
LIKELY = 3
MOST_CHIPS, LONGEST_CHIP = 40, 16
MOST_TITLES = 26
"""Choices of one line each that fit two screens."""


@dataclass(frozen=True)
class Choice:
    value: str
    title: str
    note: str
    checked: bool


@dataclass(frozen=True)
class Picker:
    field: Field
    picked: Collection[str]
    search: str = ""
    kept_first: Sequence[str] | None = None
    """What stood first before, if no row is to move under its user's thumb."""
    unfold: str = ""
    """The key of a fold that has been asked for."""
    can_fetch: bool = False

    @cached_property
    def _labels(self) -> dict[str, str]:
        return dict(self.field.choices)

    def _label(self, value: str) -> str:
        choices = self.field.choices
        return choices.label(value) if isinstance(choices, Labelled) else self._labels[value]

    def choice(self, value: str) -> Choice:
        title, _, note = self._label(value).partition("\n")
        return Choice(value, title, note, value in self.picked)

    @cached_property
    def _rows(self) -> list[Row]:
        choices = self.field.choices
        if isinstance(choices, Labelled):
            rows = [Row(thing.id, thing.name or self.choice(thing.id).title, at) for thing, at in choices.placed()]
        else:
            rows = [Row(value, label.partition("\n")[0]) for value, label in choices]
            # A fold is named by its first and last row, which says nothing unless they are in order.
            rows = sorted(rows, key=lambda row: natural(row.title)) if len(rows) > self._flat else rows
        return [row for row in rows if row.value in self.picked or self._matches(row)] if self.search else rows

    def _aside(self, row: Row) -> str:
        choices = self.field.choices
        return choices.aside(row.value) if isinstance(choices, Labelled) else ""

    def _matches(self, row: Row) -> bool:
        return self.search.strip().casefold() in "\n".join((self._label(row.value), *row.headings)).casefold()

    @cached_property
    def are_chips(self) -> bool:
        if self.field.picks_things or len(self.field.choices) > MOST_CHIPS:
            return False
        return all(len(label) <= LONGEST_CHIP and "\n" not in label for _, label in self.field.choices)

    @cached_property
    def _flat(self) -> int:
        """So many rows are not worth folding."""
        if self.field.picks_things:
            return ROOM
        if self.are_chips:
            return MOST_CHIPS
        return MOST_LINES if any("\n" in label for _, label in self.field.choices) else MOST_TITLES

    @cached_property
    def _by_aside(self) -> dict[str, list[Row]]:
        parts: dict[str, list[Row]] = {"": []}
        for row in self._rows:
            parts.setdefault("" if self.search else self._aside(row), []).append(row)
        return parts

    @cached_property
    def first(self) -> list[str]:
        """What is picked, if there is much else; or the head of a long list that its form has ranked."""
        if self.kept_first is not None:
            return [row.value for row in self._rows if row.value in self.kept_first]
        picked = [row.value for row in self._rows if row.value in self.picked]
        if self.are_chips or len(picked) > ROOM:
            return []
        if picked:
            return picked if len(self._rows) > len(picked) + LIKELY or len(self._by_aside) > 1 else []
        likely = self._by_aside[""]
        names = [natural(row.title) for row in likely]
        is_ranked = self.field.picks_things and len(likely) > ROOM and names != sorted(names)
        return [row.value for row in likely[:LIKELY]] if is_ranked else []

    @cached_property
    def rest(self) -> Fold:
        """All but the first. What its form has set aside comes last, under the reason."""
        top, *asides = (
            folded([row for row in rows if row.value not in self.first], reason, flat=self._flat)
            for reason, rows in self._by_aside.items()
        )
        top.lines += [each for each in asides if each.rows]
        top.rows = [row for row in self._rows if row.value not in self.first]
        return top

    @property
    def hides_the_rest(self) -> bool:
        """Once the likely answer is picked, the others are a tap away."""
        if self.search or self.unfold or self.count_picked(self.rest):
            return False
        return any(value in self.picked for value in self.first)

    def count_picked(self, fold: Fold) -> int:
        return sum(row.value in self.picked for row in fold.rows) if self.picked else 0

    @cached_property
    def _open(self) -> set[str]:
        likely = [fold for fold in self.rest.folds if fold.title not in self._by_aside]
        room = (MOST_LINES if self.search else ROOM) - len(self.first) - len(self.rest.lines)
        return {*unfolded(likely, room), *(fold.key for fold in self.rest.way_to(self.unfold))}

    def is_open(self, fold: Fold) -> bool:
        is_being_picked = self.kept_first is not None and 0 < self.count_picked(fold) < len(fold.rows)
        return fold.key in self._open or is_being_picked

    def is_drawn(self, fold: Fold) -> bool:
        """What is picked is always drawn, or it would not be sent."""
        if not self.can_fetch or len(self._rows) <= DRAWN_WHOLE or fold.key in self._open:
            return True
        return self.count_picked(fold) > 0 or self._is_within_asked(fold)

    def _is_within_asked(self, fold: Fold) -> bool:
        asked = self.rest.way_to(self.unfold)[-1:]
        return any(len(each.rows) <= DRAWN_WHOLE and each.way_to(fold.key) for each in asked)

    def can_tick(self, fold: Fold) -> bool:
        """Whether all that is under it may be picked at once."""
        return self.field.many and 1 < len(fold.rows) <= self.field.high and fold.title not in self._by_aside
