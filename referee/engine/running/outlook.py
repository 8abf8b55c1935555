"""The whole turn, as far as one seat can foresee it from its view."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from referee.engine.play import timing
from referee.engine.play.turns import Turn, nobody, phase
from referee.engine.state.overlay import Overlay
from referee.engine.state.world import View, World
from referee.engine.steps import Action, Phase


@dataclass(frozen=True)
class LastTurn:
    """A hook: the game turn after which the game ends, if it has one."""

    of: Callable[[World], int | None]


@dataclass(frozen=True)
class Stop:
    """One phase of this turn."""

    phase: Phase
    state: str
    """`past`, `now` or `ahead`; empty if the app is in no phase."""
    sides: tuple[str, ...]
    """Who acts in it, as things stand."""
    actions: list[Action[...]]

    @property
    def is_upkeep(self) -> bool:
        return self.phase.active is nobody


def supposing(view: View, then: Phase, number: int) -> World:
    """What the seat knows, as if it were that phase of that game turn. No upkeep is run."""
    world = Overlay(view)
    world.seat = view.seat
    turn, settings = view.one(Turn), view.settings
    world.put(turn.id, turn.changed({"phase": then.id, "number": number}))
    world.put(settings.id, settings.changed({"options": {**settings.options, "track_sequence": True}}))
    return world


def last_turn(world: World) -> int | None:
    hook = world.game.hook(LastTurn)
    return hook.of(world) if hook else None


def ahead(view: View) -> Iterator[World]:
    """Each phase in which somebody will act, from the next one until this one has come round again."""
    phases, number = view.game.phases, view.one(Turn).number
    after = phases.index(phase(view)) + 1
    coming = [(each, number) for each in phases[after:]]
    if number != last_turn(view):
        coming += [(each, number + 1) for each in phases[:after]]
    worlds = (supposing(view, *each) for each in coming)
    return (world for world in worlds if phase(world).active(world))


def _offered(view: View) -> list[Action[...]]:
    """A side's actions that the timetable has a row for, and that this game uses."""
    actions = view.game.actions.values() if view.is_side else ()
    return [action for action in actions if action.id in view.game.timetable_rows and action.when(view)]


def _is_unbound(view: View, action: Action[...]) -> bool:
    return not all(window.stages for window in view.game.timetable_rows[action.id].windows)


def at_any_time(view: View) -> list[Action[...]]:
    return [action for action in _offered(view) if _is_unbound(view, action)]


def stops(view: View) -> list[Stop]:
    turn = view.one(Turn)
    now = view.game.phases.index(phase(view))
    is_running = view.option("track_sequence") and not turn.over
    bound = [action for action in _offered(view) if not _is_unbound(view, action)]
    found = []
    for n, each in enumerate(view.game.phases):
        world = supposing(view, each, turn.number)
        state = "past" if n < now else "now" if n == now else "ahead"
        allowed = [] if each.active is nobody else [a for a in bound if timing.has_window(world, view.viewer, a.id)]
        found.append(Stop(each, state if is_running else "", tuple(each.active(world)), allowed))
    return found
