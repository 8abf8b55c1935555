"""What every attack on a task force checks: its target and its flight [8.2, 35.81]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Values
from referee.engine.play import holds
from referee.engine.play.table import Table
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules.baltic.counters.airborne import Flight, flying
from referee.rules.baltic.counters.forms import pick_first
from referee.rules.baltic.counters.ships import LEVELS, RADAR, TaskForce, afloat, enemy_forces


def force_field(view: View, label: str, forces: Sequence[TaskForce]) -> Field:
    """Each with what is known of it. An undetected one has its hex in its name."""

    def known(force: TaskForce) -> str:
        level = LEVELS[force.level]
        return f"{level} · {force.card(view).detail}" if force.level else level

    return pick_first("force", label, forces, known)


def target_field(view: View) -> Field:
    """Every enemy counter, so that a wrong choice is refused with its rule."""
    return force_field(view, "Target", enemy_forces(view))


def free_targets(view: View, level: int = RADAR) -> list[TaskForce]:
    """Those known to this level that no open question holds, so that an attack on one could start now."""
    held = holds.with_companions(view, (id for hold in holds.own(view) for id in hold.things))
    return [force for force in enemy_forces(view) if force.level >= level and force.id not in held]


def identified_target(t: Table, force: Id, rule: str) -> TaskForce:
    """Not to be overridden: the attack would show what is in it."""
    if (target := t.get(TaskForce, force)).level < RADAR or target.dummy:
        raise Refusal(f"{target.with_side} has not been identified.", rule)
    return target


def _none_identified(world: World, side: str, values: Values) -> str:
    # A chosen target meets `identified_target` instead, which no override passes.
    if values or any(force.level >= RADAR for force in afloat(world, world.enemy(side))):
        return ""
    return "No enemy task force has been identified."


def _none_armed(world: World, side: str, values: Values) -> str:
    flights = [world.get(Flight, values["flight"])] if values else flying(world, side)
    return "" if any(each.can_attack for each in flights) else "It takes an armed flight that has not aborted."


IDENTIFIED = Prerequisite(_none_identified, "35.81")
ARMED = Prerequisite(_none_armed, "8.2")


def attackers(view: View) -> Selection[Flight]:
    """Those whose task is to attack, and that have neither aborted [8.2] nor spent their ordnance [8.345]."""
    return view.mine(Flight).having(lambda flight: flight.can_attack)


def without_asms(view: View) -> Selection[Flight]:
    """A flight with ASMs carries no other ordnance [16.15]."""
    return attackers(view).having(lambda flight: not flight.asm)


def check_speed(t: Table, flight: Flight, speed: int) -> None:
    t.require(not flight.asms or speed <= 5, "A flight laden with ASMs has a speed of at most 5.", "16.23")
