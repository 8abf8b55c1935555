"""What every attack on a task force checks: its target and its flight [8.2, 35.81]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.selection import Selection
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.rules.baltic.counters.airborne import Flight
from referee.rules.baltic.counters.forms import pick_first
from referee.rules.baltic.counters.ships import LEVELS, RADAR, TaskForce, enemy_forces


def force_field(view: View, label: str, forces: Sequence[TaskForce]) -> Field:
    """Each with what is known of it. An undetected one has its hex in its name."""

    def known(force: TaskForce) -> str:
        level = LEVELS[force.level]
        return f"{level} · {force.card(view).detail}" if force.level else level

    return pick_first("force", label, forces, known)


def target_field(view: View) -> Field:
    """Every enemy counter, so that a wrong choice is refused with its rule."""
    return force_field(view, "Target", enemy_forces(view))


def identified_target(t: Table, force: Id, rule: str) -> TaskForce:
    """Not to be overridden: the attack would show what is in it."""
    if (target := t.get(TaskForce, force)).level < RADAR or target.dummy:
        raise Refusal(f"{target.called} has not been identified.", rule)
    return target


def has_target(view: View) -> bool:
    return any(force.level >= RADAR for force in enemy_forces(view))


def attackers(view: View) -> Selection[Flight]:
    """Those whose task is to attack, and that have neither aborted [8.2] nor spent their ordnance [8.345]."""
    return view.mine(Flight).having(lambda flight: flight.can_attack)


def without_asms(view: View) -> Selection[Flight]:
    """A flight with ASMs carries no other ordnance [16.15]."""
    return attackers(view).having(lambda flight: not flight.asm)


def check_phase(t: Table, rule: str) -> None:
    t.require(in_phase(t, "movement"), "Flights attack in the Movement Phase.", rule, public=True)
