"""The limit on what ships do to ground units, by gun or by cruise missile [17.5]."""

from collections.abc import Sequence

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, phase
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits, tiers
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike.counters.allotment import spread


@step("shell-troops", rules=["17.5"])
def shell_troops(t: Table, units: Sequence[Id], hits: int) -> None:
    """A ground unit takes one such hit in a phase, which neither flips nor eliminates it."""
    now = f"{t.one(Turn).number}/{phase(t).id[-1]}"

    def can_take(unit: Unit) -> int:
        return 1 if unit.shelled != now and hits_left(unit) > 1 else 0

    taken = spread(t, tiers(t.each(Unit, units)), hits, can_take, "17.5")
    for id in taken:
        take_hits(t, t.change(t.get(Unit, id), shelled=now), 1)
    if spare := hits - taken.total():
        t.announce(f"{count(spare, 'hit')} lost: ships give a ground unit one a phase, and never its last.", "17.5")
