"""The tries that a Detection Phase allows only once, and their roll [35.4, 35.72]."""

from dataclasses import dataclass

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import NONE, Id, Thing
from referee.rules.baltic.counters.rolls import About, Modifiers, at_least, roll


@dataclass(frozen=True, kw_only=True)
class Attempt(Thing):
    """A try that this Detection Phase allows only once. Its name is the method."""

    kind = "attempt"

    target: Id = NONE


def has_tried(world: World, side: str, target: Thing, method: str) -> bool:
    return any((each.side, each.name) == (side, method) for each in world.referring(Attempt, target, "target"))


def check_attempt(t: Table, target: Thing, method: str, rule: str, *, public: bool = True) -> None:
    once = f"Only one {method} attempt on it is allowed in a Detection Phase."
    t.require(not has_tried(t, t.side, target, method), once, rule, public=public)


def use_attempt(t: Table, target: Thing, method: str) -> None:
    t.add(Attempt(side=t.side, name=method, target=target.id))


@step("forget-attempts")
def forget_attempts(t: Table) -> None:
    for attempt in t.all(Attempt):
        t.remove(attempt)


def succeeds(
    t: Table,
    chart: str,
    column: str,
    modifiers: Modifiers,
    about: About,
    rule: str,
    private: str = "",
    *,
    secret: bool = False,
) -> bool:
    needed = t.chart(chart, "needed", column, private=private)
    total, working = roll(t, "detection", modifiers, about, at_least(needed, modifiers), secret=secret)
    t.say(f"Column {column} needs {needed}: {working}.", rule, "working")
    return bool(total >= needed)
