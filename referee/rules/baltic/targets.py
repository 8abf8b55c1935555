"""What every attack on a task force checks: its target and its flight [8.2, 35.81]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.fields import Field
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import in_phase
from referee.engine.world import View
from referee.rules.baltic.airborne import TASKS, UNARMED, Flight
from referee.rules.baltic.forms import pick_first
from referee.rules.baltic.ships import LEVELS, RADAR, TaskForce, enemy_forces


def force_field(view: View, label: str, forces: Sequence[TaskForce]) -> Field:
    """Each with what is known of it. An undetected one has its hex in its name."""
    return pick_first("force", label, forces, lambda f: LEVELS[f.level] + f" · {f.card(view).detail}" * bool(f.level))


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


def check_attacker(t: Table, flight: Flight, rule: str) -> None:
    t.require(in_phase(t, "movement"), "Flights attack in the Movement Phase.", rule, public=True)
    task = f"A flight tasked with {TASKS[flight.task]} does not attack ships."
    t.require(flight.task not in UNARMED, task, "8.2")
    t.require(not flight.aborted, f"{flight.name} has aborted.", "8.2")
    t.require(not flight.emptied, f"{flight.name} has no air-to-surface ordnance left.", "8.345")
