"""Finding a title's units."""

from typing import Generic, TypeVar

from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.rules.strike.counters.units import Marker, Unit, under

U = TypeVar("U", bound=Unit)


class Forces(Generic[U]):
    """Each title makes one for its own class of unit."""

    def __init__(self, cls: type[U]) -> None:
        self._cls = cls

    def in_play(self, world: World, side: str | None = None) -> Selection[U]:
        return world.select(self._cls, side).having(_is_on_map)

    def own(self, view: View) -> Selection[U]:
        return view.mine(self._cls).having(_is_on_map)

    def enemies(self, view: View) -> Selection[U]:
        """The enemy units that this seat knows to be in play."""
        return view.theirs(self._cls).having(_is_on_map)

    def ships(self, view: View) -> Selection[U]:
        return self.own(view).having(lambda unit: unit.is_naval)

    def stack(self, world: World, marker: Marker) -> list[U]:
        return world.each(self._cls, (unit.id for unit in under(world, marker)))

    def strikers(self, world: World, marker: Marker) -> list[U]:
        """Those that still carry their ordnance to a target."""
        return [unit for unit in self.stack(world, marker) if unit.task == "strike" and not unit.aborted]


def _is_on_map(unit: Unit) -> bool:
    return unit.is_on_map
