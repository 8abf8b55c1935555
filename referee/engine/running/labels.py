"""A field's units in the words of one view."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import Any

from referee.engine.forms.fields import Choices
from referee.engine.forms.unit_fields import Selected
from referee.engine.state.world import View
from referee.engine.things import Thing


class Labelled(Choices):
    """Those of a field's things that a viewer knows. A card is made only for a label that is read."""

    def __init__(self, view: View, choices: Sequence[tuple[str, str]]) -> None:
        self._view = view
        self._choices = choices

    @cached_property
    def _notes(self) -> dict[str, str]:
        return dict(self._choices)

    @cached_property
    def _things(self) -> dict[str, Thing]:
        if isinstance(self._choices, Selected):
            return {thing.id: thing for thing in self._choices.listed}
        return {id: thing for id in self._notes if (thing := self._view.lookup(id))}

    def label(self, id: str) -> str:
        thing = self._things[id]
        card = thing.card(self._view)
        note = self._choices.note(thing) if isinstance(self._choices, Selected) else self._notes[id]
        return "\n".join(filter(None, (card.title, note or card.detail)))

    def aside(self, id: str) -> str:
        """Why it is an unlikely choice, if it is."""
        return self._choices.aside(self._things[id]) if isinstance(self._choices, Selected) else ""

    def placed(self) -> Iterator[tuple[Thing, tuple[str, ...]]]:
        """Each with the headings above it, of which the first is its side if the list has several."""
        is_mixed = len({thing.side for thing in self._things.values()} - {""}) > 1
        for thing in self._things.values():
            side = (self._view.side_name(thing.side),) if is_mixed and thing.side else ()
            yield thing, (*side, *thing.headings(self._view))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return ((id, self.label(id)) for id in self._things)

    def __len__(self) -> int:
        return len(self._things)

    def has(self, value: str) -> bool:
        return value in self._things

    def without(self, values: Container[str]) -> Choices:
        return Labelled(self._view, [each for each in self._choices if each[0] not in values])
