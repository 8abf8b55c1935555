"""A world with some things replaced, which leaves the world under it alone."""

from collections.abc import Iterable, Mapping

from referee.engine.index import Things
from referee.engine.state.world import World
from referee.engine.things import Id, Thing


class Overlay(World):
    def __init__(self, base: World) -> None:
        World.__init__(self, base.game, base.things, base.box)
        self.changes: dict[Id, Thing | None] = {}
        self._index = Things()
        self._kinds_changed: set[str] = set()

    def lookup(self, id: str) -> Thing | None:
        return self.changes[Id(id)] if id in self.changes else super().lookup(id)

    def _overlaid(self, stored: Iterable[Thing], changed: Iterable[str]) -> Iterable[Thing]:
        ids = dict.fromkeys([*(thing.id for thing in stored), *changed])
        return [thing for id in ids if (thing := self.lookup(id))]

    def _of_kind(self, kind: str) -> Iterable[Thing]:
        stored = super()._of_kind(kind)
        return self._overlaid(stored, self._index.by_kind[kind]) if kind in self._kinds_changed else stored

    def _pending(self, kind: str) -> Mapping[Id, Thing | None]:
        return dict(self.changes) if kind in self._kinds_changed else {}

    def _referrers(self, id: str) -> Iterable[Thing]:
        return self._overlaid(super()._referrers(id), self._index.referrers.get(id, ()))

    def put(self, id: Id, thing: Thing | None) -> None:
        """Make `id` exactly this thing, or nothing."""
        self._kinds_changed.update(each.kind for each in (thing, self.lookup(id)) if each)
        self.changes[id] = thing
        self.memo.clear()
        self._index.put(id, thing)
