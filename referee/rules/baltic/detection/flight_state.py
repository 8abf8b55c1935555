"""The one way in which a flight or missiles change state or place, by whichever form or correction."""

from collections.abc import Sequence
from typing import Any, TypeVar

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.rules.baltic.counters import geography, links, rejoining
from referee.rules.baltic.counters.airborne import Airborne, Flight, flying, put_on_map
from referee.rules.baltic.counters.conditions import planning, playing
from referee.rules.baltic.detection import lookouts

A = TypeVar("A", bound=Airborne)


def change(t: Table, before: A, /, in_sight: bool | None = None, **values: Any) -> A:
    """Set these values, and apply all that follows from how the counter now differs from `before`.

    `in_sight` is its owner's word on whether ships next to it can see it. Without one they look only if it has moved.
    """
    now = t.change(before, **values)
    if now.hex != before.hex:
        now = t.change(now, over_land=geography.is_land(t, now.hex, now.over_land))
    if planning(t):
        return now
    if not before.gone and (now.gone or not now.number):
        links.leave_map(t, now)
    if isinstance(now, Flight) and isinstance(before, Flight):
        _keep_to_its_task(t, before, t.fresh(now))
        links.check_links(t, now)
    if not (left := t.find(type(now), now.id)) or left.gone:
        return left or now
    if isinstance(left, Flight) and left.hex:
        put_on_map(t, left)
    left = t.fresh(left)
    has_moved = (left.hex, left.altitude, left.label) != (before.hex, before.altitude, before.label)
    if has_moved or in_sight is not None:
        lookouts.after_move(t, before, left, in_sight is not False)
    return t.fresh(left)


def _keep_to_its_task(t: Table, before: Flight, now: Flight) -> None:
    if now.asm and before.asms and not now.asms:
        rejoining.note_ordnance_gone(t, now)  # [8.345]
    is_hurt = now.damaged or now.crippled or now.lost > before.lost
    if is_hurt and now.task == "maritime-patrol" and not (now.aborted or now.gone):
        t.change(now, aborted=True)
        t.tell(now.side, f"{now.name} aborts: a Maritime Patrol does so on any damage.", "8.2", "result")


@step("place-flights", rules=["10.4"])
def place_flights(t: Table, things: Sequence[Id] = ()) -> None:
    """Those that were given a hex at set-up or in an order of battle."""
    for side in t.sides if playing(t) else ():
        waiting = (each for each in flying(t, side) if each.hex and not each.label)
        for flight in sorted(waiting, key=lambda each: (each.hex, each.id)):
            change(t, flight, over_land=geography.is_land(t, flight.hex, flight.over_land))  # [2.23]
