"""The field that holds a counter's nation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from referee.engine.forms.fields import Field
from referee.engine.words import bare


@dataclass(frozen=True)
class NationField(Field):
    """It is picked from a list. A file or a program may also give another word for one, such as "Kuwaiti"."""

    spellings: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, nations: Mapping[str, Sequence[str]]) -> Self:
        spellings = tuple((bare(word), name) for name, others in nations.items() for word in (name, *others))
        choices = tuple((name, name) for name in nations)
        return cls("nation", "Nation", "choice", choices, optional=True, spellings=spellings)

    def including(self, name: str) -> Self:
        """For a counter whose nation was typed, before there was a list."""
        return self if not name or self.takes(name) else replace(self, choices=(*self.choices, (name, name)))

    def read(self, raw: Any) -> Any:
        if isinstance(raw, str) and not self.takes(raw):
            raw = dict(self.spellings).get(bare(raw), raw)
        return super().read(raw) or ""
