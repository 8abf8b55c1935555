"""Keeping an answer until something that it was worked out from changes."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from referee.engine.charts import Cell
from referee.engine.index import CHARTS, GROUPING, Index, Sort, Test, Things
from referee.engine.state.world import Settings, TypedCell, View
from referee.engine.things import Thing

R = TypeVar("R")
_UNWATCHED = object()


class _NotedMapping:
    def __init__(self, index: Mapping[str, Any], reads: set[object]) -> None:
        self._index = index
        self._reads = reads

    def get(self, key: str, default: object = None) -> Any:
        self._reads.add(key)
        return self._index.get(key, default)

    def __getitem__(self, key: str) -> Any:
        self._reads.add(key)
        return self._index[key]


class _NotedThings:
    """Stands in for `Things`, and notes each id, kind and index that is read."""

    def __init__(self, things: Things, reads: set[object]) -> None:
        self._things = things
        self._reads = reads
        self.by_id = _NotedMapping(things.by_id, reads)
        self.by_kind = _NotedMapping(things.by_kind, reads)
        self.referrers = _NotedMapping(things.referrers, reads)
        self.last_passed = things.last_passed
        self.standing_answers = things.standing_answers

    def kept_commands(self, side: str) -> dict[str, str]:
        self._reads.add(GROUPING)
        return self._things.kept_commands(side)

    def index(self, sort: Sort) -> Index:
        self._reads.add(index := self._things.index(sort))
        return index

    def example(self, sort: Sort, tests: Iterable[Test[Any]]) -> Thing | None:
        """That there is one rests on that one alone."""
        found = self._things.example(sort, tests)
        self._reads.add(found.id if found else self._things.index(sort))
        return found


class _NotedView(View):
    def __init__(self, view: View, reads: set[object]) -> None:
        self.game = view.game
        self.viewer = view.viewer
        self.seat = view.seat
        self.narrowing = view.narrowing
        self.whole_side = view.whole_side and _NotedView(view.whole_side, reads)
        self._view: View = _unnoted(view)
        self._reads = reads
        self.things = cast(Things, _NotedThings(self._view.things, reads))

    def figure(self, key: object, work: Callable[[], R]) -> R:
        return work()

    def cell(self, chart: str, row: str, column: str, private: str = "") -> Cell | None:
        self._reads |= {CHARTS, TypedCell.kind, Settings.kind}
        return self._view.cell(chart, row, column, private)

    def __getattr__(self, name: str) -> Any:
        # The log and the rest of the owner's box change without any thing changing.
        self._reads.add(_UNWATCHED)
        return getattr(self._view, name)


def _unnoted(view: View) -> View:
    return view._view if isinstance(view, _NotedView) else view


def recalled(view: View, work: Callable[..., R], *arguments: object) -> R:
    """`work(view, *arguments)`, which must depend on nothing else. The arguments must be few and hashable."""
    answer, ground = _grounded(view, work, arguments)
    if isinstance(view, _NotedView):
        view._reads.add(ground)
    return answer


def _grounded(view: View, work: Callable[..., R], arguments: tuple[object, ...]) -> tuple[R, object]:
    """With what an answer that uses this one has thereby read."""
    answers = view.things.standing_answers()
    key = (work, view.seat, bool(view.narrowing), arguments)
    kept: tuple[Any, set[object]] | None = answers.get(key)
    if kept is None:
        reads: set[object] = set()
        kept = work(_NotedView(view, reads), *arguments), reads
        if _UNWATCHED in reads:
            return kept[0], _UNWATCHED
        answers[key] = kept
    return kept[0], key


def for_the_side(view: View, work: Callable[[View], R]) -> R:
    """`work` on the whole side's view, done once for all its commanders."""
    if not isinstance(view, _NotedView):
        return work(view.whole_side or view)
    if not (side := view.whole_side):
        return work(view)
    side = _unnoted(side)
    # Even an answer that cannot be recalled holds for the teammates who ask before anything changes.
    answer, ground = side.once((work, side.things.changes), lambda: _grounded(side, work, ()))
    view._reads.add(ground)
    return answer


def any_passes(view: View, candidates: Iterable[R], test: Callable[[R], object]) -> bool:
    """`any` for a costly search. What passed last time is tried first, and `recalled` rests a yes on that one alone.

    So `candidates` is a generator of ids, and `test` checks all that makes one a candidate.
    """
    reads = view._reads if isinstance(view, _NotedView) else set()
    before = set(reads)
    last_passed, key = view.things.last_passed, (test.__code__, view.seat)
    if key in last_passed and test(last_passed[key]):
        return True
    for each in filter(test, candidates):
        last_passed[key] = each
        reads &= before
        return bool(test(each))
    return False
