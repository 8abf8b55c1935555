"""Which weapons have had their shot at a flight on this pass [35.52, 35.6]."""

from dataclasses import dataclass

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import NONE, Id, Thing
from referee.rules.baltic.counters.airborne import Airborne
from referee.rules.baltic.counters.ships import TaskForce

BARRAGE = "barrage"


@dataclass(frozen=True, kw_only=True)
class Volley(Thing):
    """A weapon's shot at a flight in this turn. Its name is `BARRAGE`, or the weapon's place on the log."""

    kind = "volley"
    in_position = False

    force: Id = NONE
    target: Id = NONE
    on_run: bool = False


def has_fired(world: World, force: TaskForce, weapon: str, target: Airborne | None) -> bool:
    """Nothing is known of a flight that is only on the board."""
    volleys = world.referring(Volley, target, "target") if target else ()
    return any((each.force, each.name) == (force.id, weapon) for each in volleys)


def note(t: Table, force: TaskForce, weapon: str, target: Airborne | None) -> None:
    if target:
        t.add(Volley(side=force.side, name=weapon, force=force.id, target=target.id, on_run=bool(target.attacking)))


def new_pass(t: Table, flight: Airborne) -> None:
    """A second run in one turn meets the defenses afresh."""
    volleys = t.referring(Volley, flight, "target")
    if any(each.on_run for each in volleys):
        for each in volleys:
            t.remove(each)


@step("forget-volleys")
def forget_volleys(t: Table) -> None:
    for each in t.all(Volley):
        t.remove(each)
