"""Pass: Done until something needs me. `running/passes.py` then ends the phases."""

from dataclasses import dataclass

from referee.engine.errors import Refusal
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, check_the_side, is_awaited, moment, next_phase, phase, teammates_not_done
from referee.engine.state.commands import CHIEF
from referee.engine.state.world import View, World
from referee.engine.things import Thing


@dataclass(frozen=True, kw_only=True)
class Passing(Thing):
    kind = "passing"
    in_position = False

    by: str = ""
    """The commander's seat."""
    turn: int = 0
    since: str = ""
    """The phase in which it was said, and whose checks it has met."""


def _passes(world: World, side: str, seat: str) -> list[Passing]:
    return [each for each in world.all(Passing, side) if not seat or (each.by or CHIEF) == seat]


def is_passing(world: World, side: str) -> bool:
    return bool(_passes(world, side, world.seat))


def has_phases_to_pass(view: View) -> bool:
    """In a blind game a pass stops at each movement segment, so where there is nothing else it is only Done."""
    return not view.blind or any("movement" not in each.tags and each.active(view) for each in view.game.phases)


def end_pass(t: Table, side: str, seat: str) -> None:
    for each in _passes(t, side, seat):
        t.remove(each)


@action(
    "pass",
    "Pass",
    group=next_phase.group,
    form=next_phase.form,
    when=lambda view: next_phase.when(view) and not is_passing(view, view.viewer),
    undo="never",
    help="Done with this phase and the rest of the game turn, until you are asked something or there is a public "
    "result. In a blind game it also stops at each movement segment of your own.",
)
def pass_on(t: Table, ending: str) -> None:
    if ending != moment(t):
        raise Refusal(f"That phase has ended already. It is now: {phase(t).title}.")
    if is_awaited(t, t.side) and not teammates_not_done(t, t.side):
        check_the_side(t)
    t.add(Passing(side=t.side, by=t.seat, turn=t.one(Turn).number, since=ending))


def _is_passing(view: View) -> bool:
    return is_passing(view, view.viewer)


@action("stop-passing", "Stop passing", group=next_phase.group, when=_is_passing, undo="never", verb="Stop")
def stop_passing(t: Table) -> None:
    end_pass(t, t.side, t.seat)
