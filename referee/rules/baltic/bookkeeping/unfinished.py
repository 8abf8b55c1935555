"""What an end would cut short, for whoever is asked to agree to it."""

from collections.abc import Iterator

from referee.engine.actions.ending import Unfinished
from referee.engine.errors import Refusal
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.questions import Deed, Question
from referee.engine.state.world import World
from referee.engine.words import listed, natural
from referee.rules.baltic.counters import links
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.conditions import Progress, playing
from referee.rules.baltic.counters.ships import TaskForce
from referee.rules.baltic.flights.csar import AWAITING, Crew


def _missiles(world: World) -> list[Missiles]:
    return sorted(world.all(Missiles), key=lambda each: natural(each.label))


def _everything(world: World) -> Iterator[str]:
    yield from (f"{each.label} in the air" for each in _missiles(world))
    yield from sorted(f"the bomb run of {each.label}" for each in world.all(Flight) if each.attacking)
    yield from (f"{crew.name} {AWAITING}" for crew in world.all(Crew) if crew.fate == AWAITING)
    if playing(world) and any(force.attacked for force in world.all(TaskForce)):
        yield "Bomb Damage Assessment and its VP"


UNFINISHED = Unfinished(_everything)


def cut_short(world: World) -> str:
    """For the end of the scenario. A run that has begun is finished first."""
    labels = [each.label for each in _missiles(world) if not each.attacking]
    return f"Still in the air, and would never strike: {listed(labels)}." if labels else ""


def check_not_asked(t: Table) -> None:
    """Two requests to end the scenario must not cross."""
    asked = (each for each in t.all(Question, t.side) if t.get(Deed, each.deed).action == "end-scenario")
    if not t.supplies.is_under_way and (question := next(asked, None)):
        raise Refusal(f"Answer “{question.title}” first.")


@step("missiles-lapse")
def remove_missiles_in_flight(t: Table) -> None:
    if not t.one(Progress).ended:
        return
    for missiles in _missiles(t):
        t.announce(f"The scenario has ended with {missiles.label} in the air. It does not strike.", style="result")
        links.leave_map(t, missiles)
