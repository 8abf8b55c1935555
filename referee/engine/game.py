"""A title: everything that its modules declare, gathered in one place."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from referee.engine.charts import Chart, TypedCell
from referee.engine.declare import Action, Display, Gauge, Option, Procedure, Step
from referee.engine.fields import Field, Fields, Values
from referee.engine.things import Thing
from referee.engine.world import Settings

if TYPE_CHECKING:
    from referee.engine.table import Table
    from referee.engine.turns import Phase

D = TypeVar("D")


@dataclass(frozen=True)
class Scenario:
    id: str
    game: str
    title: str
    about: str = ""
    practice: bool = False
    sides: Mapping[str, str] = field(default_factory=dict)
    """Empty for the title's usual sides."""
    options: Values = field(default_factory=dict)
    units: Sequence[Values] = ()
    """Rows already read by the title's `unit_columns`."""
    extras: Values = field(default_factory=dict)
    """Tables of the title's own, for its steps on the "start" event."""
    position: Sequence[Values] = ()
    """Every thing of a saved position, which takes the place of the set-up."""


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    title: str
    sides: Mapping[str, str]
    modules: Sequence[ModuleType]
    """Whatever is declared in or imported into these belongs to the game."""
    charts: Mapping[str, Chart]
    phases: Sequence["Phase"]
    unit_columns: Fields
    """An order of battle's columns, but for `side`."""
    add_units: Callable[["Table", Sequence[Values]], None]
    modes: tuple[str, ...] = ("table",)
    red: str = ""
    """The second side is drawn in red, unless the first has this in its name."""

    def _members(self) -> Iterable[Any]:
        return {id(member): member for module in self.modules for member in vars(module).values()}.values()

    def declared(self, cls: type[D], key: Callable[[D], str]) -> dict[str, D]:
        found: dict[str, D] = {}
        for member in self._members():
            if isinstance(member, cls) and found.setdefault(key(member), member) is not member:
                raise ValueError(f"{self.id} declares {key(member)} twice.")
        return found

    @cached_property
    def steps(self) -> dict[str, Step[...]]:
        steps = self.declared(Step, lambda step: step.id)
        return dict(sorted(steps.items(), key=lambda each: (each[1].order, each[0])))

    @cached_property
    def actions(self) -> dict[str, Action[...]]:
        return {id: step for id, step in self.steps.items() if isinstance(step, Action)}

    @cached_property
    def procedures(self) -> dict[str, Procedure]:
        return self.declared(Procedure, lambda procedure: procedure.id)

    @cached_property
    def displays(self) -> dict[str, Display]:
        return self.declared(Display, lambda display: display.id)

    @cached_property
    def declared_options(self) -> dict[str, Option]:
        return self.declared(Option, lambda option: option.field.name)

    @cached_property
    def options(self) -> dict[str, Field]:
        return {name: option.field for name, option in self.declared_options.items()}

    @cached_property
    def gauges(self) -> list[Gauge]:
        return [member for member in self._members() if isinstance(member, Gauge)]

    @cached_property
    def kinds(self) -> dict[str, type[Thing]]:
        """The class for each kind of thing. A title's subclass stands in for the shared class it extends."""
        kinds: dict[str, type[Thing]] = {}
        found = [c for c in (Settings, TypedCell, *self._members()) if isinstance(c, type) and issubclass(c, Thing)]
        for cls in sorted(found, key=lambda cls: (cls.kind, -len(cls.__mro__))):
            if cls.kind and not issubclass(kinds.setdefault(cls.kind, cls), cls):
                raise ValueError(f"{self.id} declares the kind {cls.kind} twice.")
        return kinds
