"""The phases that the naval rules name. One with nothing to do passes by itself, on public knowledge alone."""

from collections.abc import Callable, Sequence

from referee.engine.errors import Refusal
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, nobody
from referee.engine.state.world import World
from referee.engine.steps import Phase
from referee.engine.words import listed
from referee.rules.baltic.counters.airborne import flying
from referee.rules.baltic.counters.conditions import Progress, planning, playing, turn_of
from referee.rules.baltic.counters.ships import RADAR, afloat, may_have
from referee.rules.baltic.scenario.setup import check_all_at_sea

Active = Callable[[World], Sequence[str]]
_SSM_HINT = "Ships and shore batteries may launch at an identified task force."


def _both(test: Callable[[World], bool]) -> Active:
    return lambda world: world.sides if test(world) else ()


def _before_play(world: World) -> bool:
    # With the sequence on cardboard the app rests in the first phase that needs players, so this one must not.
    return turn_of(world) == 1 and playing(world) and bool(world.option("track_sequence"))


def _after_play(world: World) -> bool:
    return world.one(Progress).ended


def may_launch_ssms(world: World, side: str) -> bool:
    has_target = any(force.level >= RADAR for force in afloat(world, world.enemy(side)))
    return playing(world) and world.option("ssms") in ("both", side) and has_target


def _launching(first: bool) -> Active:
    def active(world: World) -> Sequence[str]:
        side = world.one(Turn).initiative
        side = side if first else world.enemy(side)
        return [side] if may_launch_ssms(world, side) else []

    return active


def _acquiring(world: World) -> Sequence[str]:
    """Whatever flights the app knows of, since a raid may be only on the board."""
    forces = (force for side in world.sides for force in afloat(world, side) if not force.shutdown)  # [35.83]
    armed = (force for force in forces if may_have(world, force, lambda system: system.kind == "sam"))
    return list(dict.fromkeys(force.side for force in armed)) if playing(world) else []


def _check_planning(t: Table) -> None:
    """Not to be overridden: a half-made set-up would put real task forces on the map ahead of their dummies."""
    if t.side in t.one(Turn).ready and not t.settings.solo:
        raise Refusal(f"{t.side_name(t.enemy(t.side))} has not finished its set-up. Only it or the umpire can.", "31.2")
    check_all_at_sea(t)


def _check_recovered(t: Table) -> None:
    """A damaged aircraft is safe only once it has rolled [20.3]."""
    flights = (each for side in (t.sides if t.settings.solo else [t.side]) for each in flying(t, side))
    waiting = [each.name for each in flights if each.damaged or each.crippled] if _after_play(t) else []
    t.require(not waiting, f"Damaged, and yet to roll for recovery: {listed(waiting)}.", "20.3")


PHASES = (
    Phase(
        "planning",
        "Ground Planning Phase",
        "31.2",
        _both(planning),
        hint="Set up task forces and dummies in secret.",
        check=_check_planning,
        heading="Before play",
    ),
    Phase(
        "radar",
        "Radar Phase",
        "31.9",
        _both(_before_play),
        hint="A radar that is on shows a task force is real.",
        heading="Before play",
    ),
    Phase(
        "detection",
        "Detection Phase",
        "35.7",
        _both(playing),
        hint="Detect a task force, then search again to identify it.",
    ),
    Phase(
        "movement", "Movement Phase", "6.0", _both(playing), hint="Fly on the board. Come here to attack or to fire."
    ),
    Phase("first-ssms", "SSM launches", "35.92", _launching(True), ("ssms",), _SSM_HINT),
    Phase(
        "second-ssms",
        "SSM launches, second side",
        "35.92",
        _launching(False),
        ("ssms",),
        _SSM_HINT,
        short="Second side's SSMs",
    ),
    Phase("fuel", "Fuel Phase", "8.345", nobody),
    Phase("track", "Track Phase", "10.3", nobody),
    Phase("acquisition", "SAM Acquisition Phase", "35.6", _acquiring, hint="Record what your ships' SAMs acquire."),
    Phase("admin", "Admin Phase", "35.3", _both(playing), hint="Radars and AAA may be switched now."),
    Phase("assessment", "Bomb Damage Assessment Phase", "35.82", nobody),
    Phase(
        "recovery",
        "Recovery Phase",
        "20.3",
        _both(_after_play),
        hint="Score everything first: once both sides are done, the score is final.",
        rare=True,
        check=_check_recovered,
        heading="After play",
    ),
    Phase("final-score", "Final score", "32.1", nobody, heading="After play"),
)
