"""A title: its things and steps, its order of play and its hooks, gathered in one place."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, ModuleType
from typing import Any, TypeVar

from referee.engine.charts import Chart
from referee.engine.forms.fields import Field, Fields, Values
from referee.engine.steps import Action, Display, Event, Gauge, Menu, Option, Phase, Procedure, Step, Upon, begins, ends
from referee.engine.things import AnyWorld, Thing
from referee.engine.timetable import Row

H = TypeVar("H")
ENGINE = "referee.engine."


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
    """Tables of the title's own, for its steps upon the start."""
    position: Sequence[Values] = ()
    """Every thing of a saved position, which takes the place of the set-up."""


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    title: str
    sides: Mapping[str, str]
    modules: Sequence[ModuleType]
    """The things, steps and events that are declared in or imported into these belong to the game."""
    hooks: Sequence[object]
    """Its options, displays, map layers and the rest, each of a class that the engine or shared rules define."""
    charts: Mapping[str, Chart]
    phases: Sequence[Phase]
    timetable: Sequence[Row]
    order_of_play: Sequence[Upon]
    unit_columns: Fields
    """An order of battle's columns, but for `side`."""
    add_units: Callable[[AnyWorld, Sequence[Values]], None]
    menu: Menu = field(default_factory=Menu)
    modes: tuple[str, ...] = ("table",)
    red: str = ""
    """The second side is drawn in red, unless the first has this in its name."""
    any_sides: bool = False
    """Its rules name no side, so a scenario may give them other ids."""

    def __post_init__(self) -> None:
        self._check_events()
        self._check_steps()
        self._check_timetable()

    def _check_timetable(self) -> None:
        """Each of the title's own actions of play has one row, so that none is left free by an oversight."""
        listed = Counter(action.id for row in self.timetable for action in row.actions)
        for action in self.actions.values():
            is_bound = action.is_play and not action.run.__module__.startswith(ENGINE)
            if listed[action.id] != is_bound:
                raise ValueError(f"{self.id}'s timetable has {listed[action.id]} rows for {action.id}.")
        named = {stage for row in self.timetable for window in row.windows for stage in window.stages}
        for stage in named.difference(self._stages):
            raise ValueError(f"{self.id}'s timetable names the stage {stage}, which no phase has.")

    @property
    def _stages(self) -> list[str]:
        return [stage for phase in self.phases for stage in (phase.id, *phase.tags)]

    def _check_events(self) -> None:
        stages = self._stages
        declared = set(self._declared(Event))
        for event in declared - self.steps_upon.keys():
            raise ValueError(f"{self.id}'s order of play does not say what follows “{event.name}”.")
        for event in self.steps_upon.keys() - declared - {*map(begins, stages), *map(ends, stages)}:
            raise ValueError(f"Nothing in {self.id} brings about “{event.name}”.")
        if len(self.steps_upon) < len(self.order_of_play):
            raise ValueError(f"{self.id}'s order of play lists an event twice.")

    def _check_steps(self) -> None:
        """A step is reached as an action, from the order of play, or from code that names it."""
        reached = {*self.actions, *(step.id for upon in self.order_of_play for step in upon.steps)}
        named = {name for member in self._members for name in _names_used(member)}
        for step in self.steps.values():
            if step.id not in reached and step.run.__name__ not in named:
                raise ValueError(f"Nothing in {self.id} reaches the step {step.id}.")

    @cached_property
    def _members(self) -> list[Any]:
        return list({id(member): member for module in self.modules for member in vars(module).values()}.values())

    def _declared(self, cls: type[H]) -> list[H]:
        return [member for member in self._members if isinstance(member, cls)]

    def hooks_of(self, cls: type[H]) -> list[H]:
        return [hook for hook in self.hooks if isinstance(hook, cls)]

    def hook(self, cls: type[H]) -> H | None:
        """Of a kind of which a title has at most one."""
        return next(iter(self.hooks_of(cls)), None)

    def _by_id(self, declared: Sequence[H], id_of: Callable[[H], str]) -> dict[str, H]:
        found: dict[str, H] = {}
        for each in declared:
            if found.setdefault(id_of(each), each) is not each:
                raise ValueError(f"{self.id} declares {id_of(each)} twice.")
        return found

    @cached_property
    def steps(self) -> dict[str, Step[...]]:
        return self._by_id(self._declared(Step), lambda step: step.id)

    @cached_property
    def steps_upon(self) -> dict[Event[...], tuple[Step[...], ...]]:
        return {upon.event: upon.steps for upon in self.order_of_play}

    @cached_property
    def actions(self) -> dict[str, Action[...]]:
        """In the order of the menus."""
        placed = {action.id for action in (*self.menu.first, *self.menu.last)}
        rest = [step for id, step in sorted(self.steps.items()) if isinstance(step, Action) and id not in placed]
        return {action.id: action for action in (*self.menu.first, *rest, *self.menu.last)}

    @cached_property
    def timetable_rows(self) -> dict[str, Row]:
        return {action.id: row for row in self.timetable for action in row.actions}

    @cached_property
    def procedures(self) -> dict[str, Procedure]:
        return self._by_id(self.hooks_of(Procedure), lambda procedure: procedure.id)

    @cached_property
    def displays(self) -> dict[str, Display]:
        return self._by_id(self.hooks_of(Display), lambda display: display.id)

    @cached_property
    def declared_options(self) -> dict[str, Option]:
        return self._by_id(self.hooks_of(Option), lambda option: option.field.name)

    @cached_property
    def options(self) -> dict[str, Field]:
        return {name: option.field for name, option in self.declared_options.items()}

    @cached_property
    def gauges(self) -> list[Gauge]:
        return self.hooks_of(Gauge)

    @cached_property
    def kinds(self) -> dict[str, type[Thing]]:
        """The class for each kind of thing. A title's subclass stands in for the shared class it extends."""
        kinds: dict[str, type[Thing]] = {}
        found = [each for each in self._declared(type) if issubclass(each, Thing)]
        for cls in sorted(found, key=lambda cls: (cls.kind, -len(cls.__mro__))):
            if cls.kind and not issubclass(kinds.setdefault(cls.kind, cls), cls):
                raise ValueError(f"{self.id} declares the kind {cls.kind} twice.")
        return kinds


def _names_used(member: Any) -> Iterator[str]:
    """The globals and attributes that a function or a step names, within its inner functions too."""
    function = member.run if isinstance(member, Step) else getattr(member, "__wrapped__", member)
    code = function if isinstance(function, CodeType) else getattr(function, "__code__", None)
    if isinstance(code, CodeType):
        yield from code.co_names
        for inner in code.co_consts:
            yield from _names_used(inner)
