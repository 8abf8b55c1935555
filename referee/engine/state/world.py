"""Collections of things: the truth, and each seat's view of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar, cast

from referee.engine import hexes
from referee.engine.charts import Box, Cell
from referee.engine.errors import Refusal
from referee.engine.game import Game
from referee.engine.index import Sort, Things
from referee.engine.selection import ByName, Selection
from referee.engine.state.confirmed import Past
from referee.engine.state.facts import Line
from referee.engine.things import TABLE, UMPIRE, Id, Public, Thing, is_commanded

R = TypeVar("R")
T = TypeVar("T", bound=Thing)


@dataclass(frozen=True, kw_only=True)
class Settings(Public):
    """How this game is played. Its name is the game's title."""

    kind = "settings"

    sides: dict[str, str] = field(default_factory=dict)
    """Each side's id and printed name."""
    mode: str = "table"
    solo: bool = False
    computer: str = ""
    """The side that the computer plays."""
    scenario: str = ""
    """Its id, in a game against the computer, which can be played again."""
    practice: bool = False
    seeded: bool = False
    about: str = ""
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class TypedCell(Thing):
    """A cell typed in during one game; its name is the chart's id. With a side, only that side knows of it."""

    kind = "cell"
    in_position = False

    row: str = ""
    column: str = ""
    value: Any = None

    def disclose(self, viewer: str, world: "World") -> Thing | None:
        return self if self.side in ("", viewer) else None


def _as_tuple(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)


def _is_counter(cls: type[Thing]) -> bool:
    return cls.contact is not Thing.contact


class World:
    """Read access to things. Rules that only read take this, and so work on the truth and on a view alike."""

    seat = ""
    """Which of a side's commanders is looking or acting. With none, it is the whole side."""

    def __init__(self, game: Game, things: Things, box: Box) -> None:
        self.game = game
        self.things = things
        self.box = box
        self.memo: dict[object, Any] = {}
        """For what is costly to work out. It is emptied whenever anything changes."""

    def lookup(self, id: str) -> Thing | None:
        return self.things.by_id.get(id)

    def once(self, key: object, work: Callable[[], R]) -> R:
        """`work`'s result, which is kept under `key` until anything changes."""
        if key not in self.memo:
            self.memo[key] = work()
        return cast(R, self.memo[key])

    def figure(self, key: object, work: Callable[[], R]) -> R:
        """Like `once`, for what is quick to work out. Unlike `once`, it lets an answer be `recalled`."""
        return self.once(key, work)

    def _of_kind(self, kind: str) -> Iterable[Thing]:
        return self.things.by_kind[kind].values()

    def _pending(self, kind: str) -> Mapping[Id, Thing | None]:
        """Changes that `things` does not hold yet, if any is to this kind."""
        return {}

    def _referrers(self, id: str) -> Iterable[Thing]:
        return (self.things.by_id[each] for each in self.things.referrers.get(id, ()))

    def find(self, cls: type[T], id: object) -> T | None:
        thing = self.lookup(id) if isinstance(id, str) else None
        return thing if isinstance(thing, cls) else None

    def get(self, cls: type[T], id: str) -> T:
        if (thing := self.find(cls, id)) is None:
            raise Refusal("Something that this needs is no longer in the game.")
        return thing

    def each(self, cls: type[T], ids: Iterable[str]) -> list[T]:
        """Those that are still in the game, which a queued step's may not all be. It is refused if none is."""
        wanted = list(ids)
        return self.remaining(cls, wanted) or [self.get(cls, id) for id in wanted]

    def remaining(self, cls: type[T], ids: Iterable[str]) -> list[T]:
        """Like `each`, for a step that has simply nothing to do when none is left."""
        return [thing for id in ids if (thing := self.find(cls, id)) is not None]

    def all(self, cls: type[T], side: str | None = None) -> list[T]:
        return cast(list[T], list(self._of_kind(cls.kind))) if side is None else list(self.select(cls, side))

    def select(self, cls: type[T], side: str | None = None, *, but: str | None = None) -> Selection[T]:
        """Like `all`, for a kind that may run to thousands."""
        return Selection(self.things, self._pending(cls.kind), Sort(cls.kind, side, but))

    def one(self, cls: type[T], side: str = "") -> T:
        """The only thing of its kind that a side has, or the game has. A blank one until it is first changed."""
        for thing in self._of_kind(cls.kind):
            if thing.side == side:
                return cast(T, thing)
        return cls(side=side)

    def referring(self, cls: type[T], target: Thing, name: str) -> list[T]:
        """The things whose field `name` refers to `target`, such as the aircraft at a base."""
        found = (thing for thing in self._referrers(target.id) if isinstance(thing, cls))
        return [thing for thing in found if target.id in _as_tuple(getattr(thing, name))]

    @property
    def settings(self) -> Settings:
        return self.one(Settings)

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(self.settings.sides or self.game.sides)

    @property
    def everyone(self) -> tuple[str, ...]:
        return (*self.sides, TABLE)

    @property
    def blind(self) -> bool:
        return self.settings.mode == "blind"

    def side_name(self, side: str) -> str:
        return (self.settings.sides or self.game.sides).get(side) or f"The {side}"

    def colour(self, side: str) -> int:
        """0 for the blue side, 1 for the red one and 2 for anyone else."""
        first_is_red = self.game.red and self.game.red in self.side_name(self.sides[0])
        order = self.sides[::-1] if first_is_red else self.sides
        return order.index(side) if side in order else 2

    def enemy(self, side: str) -> str:
        return next(other for other in self.sides if other != side)

    def option(self, name: str) -> Any:
        options = self.settings.options
        return options[name] if name in options else self.game.options[name].default

    def grid(self, hex: str) -> str:
        """The grid of the map that this hex is on."""
        has_own = hexes.is_lettered(hex) and "lettered_grid" in self.game.options
        return str(self.option("lettered_grid" if has_own else "grid"))

    def distance(self, a: str, b: str) -> int | None:
        """Hexes apart, if both hexes are known and on one map."""
        return hexes.distance(a, b, self.grid(a))

    def owners_cells(self, chart: str, private: str = "") -> set[tuple[str, str]]:
        """The row and column of each cell that is in the owner's box, or was typed in this game."""
        typed = {(c.row, c.column) for c in self.all(TypedCell) if c.name == chart and c.side in ("", private)}
        # A copy, since the host may be saving meanwhile.
        return typed | {(row, column) for id, row, column in tuple(self.box) if id == chart}

    def headings(self, chart: str, private: str = "") -> tuple[list[str], list[str]]:
        return self.game.charts[chart].headings(self.owners_cells(chart, private))

    def cell(self, chart: str, row: str, column: str, private: str = "") -> Cell | None:
        """A chart's cell if it is known here. With no game, practice values fill the gaps."""
        for typed in self.all(TypedCell):
            if (typed.name, typed.row, typed.column) == (chart, row, column) and typed.side in ("", private):
                return Cell(typed.value, "owner")
        return self.game.charts[chart].cell(
            row, column, self.box, practice=self.settings.practice or not self.settings.id
        )


@dataclass(frozen=True, slots=True)
class Entry:
    """What one submission told one viewer."""

    seq: int
    lines: tuple[Line, ...] = field(hash=False)
    taken_back: frozenset[str] = frozenset()
    """The deeds among its lines that the viewer has since heard undone or amended."""

    @property
    def text(self) -> str:
        return "\n".join(f"{line.text} [{line.rule}]" if line.rule else line.text for line in self.lines)


class View(World):
    """All that one viewer has been told. Pages, forms, odds and the API are built from this and nothing else."""

    narrowing: "Callable[[View], Callable[[Thing], bool]] | None" = None
    """For a commander, gives the test of the counters that are `mine`."""
    whole_side: "View | None" = None

    def __init__(self, game: Game, box: Box, viewer: str) -> None:
        super().__init__(game, Things(), box)
        self.viewer = viewer
        self.seq = 0
        self.log: list[Entry] = []
        self.past = Past()
        self.deeds: dict[Id, None] = {}
        """The deeds that it knows, in the order in which it last heard of each."""

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    @property
    def is_side(self) -> bool:
        return self.viewer not in (TABLE, UMPIRE)

    def all(self, cls: type[T], side: str | None = None) -> list[T]:
        if not _is_counter(cls):
            return super().all(cls, side)
        return cast(list[T], list(self.things.index(Sort(cls.kind, side)).by_name()))

    def select(self, cls: type[T], side: str | None = None, *, but: str | None = None) -> Selection[T]:
        """Counters come by name, since a view's lists are for a player to read."""
        return (ByName if _is_counter(cls) else Selection)(self.things, {}, Sort(cls.kind, side, but))

    def owns(self, thing: Thing) -> bool:
        return self.viewer in (thing.side, UMPIRE)

    def mine(self, cls: type[T]) -> Selection[T]:
        """The viewer's own things: for the umpire everyone's, and of a commander's counters only its command."""
        own = self.select(cls, None if self.viewer == UMPIRE else self.viewer)
        return own.where(self.narrowing(self)) if self.narrowing and is_commanded(cls) else own

    def hears(self, entry: Entry) -> bool:
        """A message to one commander is in the side's log, and is shown to no other."""
        return not self.seat or not any(line.seats and self.seat not in line.seats for line in entry.lines)

    def theirs(self, cls: type[T]) -> Selection[T]:
        return self.select(cls, but=self.viewer)

    def newest_first(self, cls: type[T]) -> Iterator[T]:
        return cast(Iterator[T], reversed(self.things.by_kind[cls.kind].values()))
