"""What the enemy is told as a task force is detected and identified [35.71-35.732]."""

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import phase
from referee.engine.things import Id
from referee.engine.words import count, listed
from referee.rules import chores
from referee.rules.baltic.counters.conditions import turn_of
from referee.rules.baltic.counters.ratings import ensure_status, size_of
from referee.rules.baltic.counters.ships import (
    DETECTED,
    LEVELS,
    RADAR,
    VISUAL,
    TaskForce,
    contents_of,
    ships_of,
    tally,
)
from referee.rules.baltic.detection import radar
from referee.rules.baltic.scenario import setup


@step("disclose-task-force", rules=["35.71"])
def raise_level(t: Table, force: Id, level: int) -> None:
    """Tell the enemy what this level gives. A step of its own, so that the roll is out before the owner is asked."""
    found = t.get(TaskForce, force)
    if found.removed or level <= found.level:
        return
    if level == DETECTED:
        found = t.change(found, level=level)
        t.announce(f"Detected: {found.with_side} in {found.hex}, {count(found.count, 'ship')}.", "35.72", "result")
        chores.give(t, t.everyone, f"Flip the counter in {found.hex} to its numbered side.")
        return
    if found.dummy:
        setup.lift_dummy(t, found)
        return
    for ship in ships_of(t, found):
        if not ship.size:
            t.change(ship, size=size_of(t, ship))
        if level == VISUAL:
            ensure_status(t, t.fresh(ship))  # [35.731]
    if found.level < RADAR:
        setup.number_ships(t, found)
    # One that starts the scenario radar identified can be looked at in turn 1.
    waits = level == RADAR and phase(t).id != "radar"
    found = t.change(found, level=level, radar_turn=turn_of(t) if waits else found.radar_turn)
    ships = ships_of(t, found)
    rule = "35.732" if level == RADAR else "35.731"
    contents = tally([ship.size for ship in ships]) if level == RADAR else contents_of(t, found)
    t.announce(f"{found.with_side} is {LEVELS[level]}: {contents}.", rule, "result")
    if level == VISUAL and (hurt := [f"{s.label(t)} is {s.status}" for s in ships if s.dp]):
        t.announce(f"{listed(hurt)}.", rule)
    chores.give(t, t.everyone, f"Mark {found.located} {'Radar' if level == RADAR else 'Visual'} Identified.")
    radar.fall_silent_if_sunk(t, force)
