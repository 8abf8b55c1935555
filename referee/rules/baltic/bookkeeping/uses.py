"""What a counter's page says it can do, each by the checks of the action itself. Flights move on the board alone."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from referee.engine.play.table import Table
from referee.engine.play.timing import Objection
from referee.engine.running.abilities import Use
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.rules.baltic.attacks import arms, asms, bombing, missile_runs, missiles, ssms
from referee.rules.baltic.counters import targets
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.ships import RADAR, Ship, TaskForce
from referee.rules.baltic.defense import aaa, sams

_NOT_IN_PLAY = "Nothing moves or fires before play begins, or once it has ended."


def _by_flight(verb: str, action: Action[...], suits: Callable[[Flight], object], rule: str) -> Use[Flight]:
    return Use(
        verb,
        action,
        Flight,
        lambda view, flight: not flight.gone and suits(flight),
        lambda view, flight: {"flight": flight.id},
        Objection("No enemy task force has been identified.", rule),
        check=_is_armed,
        aim="force",
        is_near=lambda view, flight, force: force.level >= RADAR,
        closed=_NOT_IN_PLAY,
    )


def _is_armed(t: Table, flight: Flight) -> None:
    reason = targets.ARMED.objection(t, flight.side, {"flight": flight.id})
    t.require(not reason, reason, targets.ARMED.rule)


def _has_asms(t: Table, flight: Flight) -> None:
    asms.require_carried(flight, 1)
    _is_armed(t, flight)


def _by_missiles(verb: str, action: Action[...]) -> Use[Missiles]:
    unlisted = Objection("They are making their attack.", "17.84")
    return Use(
        verb, action, Missiles, lambda view, _: True, lambda view, m: {"missiles": m.id}, unlisted, closed=_NOT_IN_PLAY
    )


def _defense(verb: str, action: Action[...], kinds: tuple[str, ...], rule: str) -> list[Use[Any]]:
    """A ship fires with its task force."""

    def is_fitted(view: View, ship: Ship) -> bool:
        return bool(ship.force) and any(system.kind in kinds for system in ship.systems)

    def is_working(t: Table, ship: Ship) -> None:
        t.require(ship.undamaged(*kinds), "That system is out of action.", "35.82")

    def is_afloat(view: View, force: TaskForce) -> bool:
        return not (force.dummy or force.removed)

    unlisted = Objection("It has no such weapon in working order.", rule)
    return [
        Use(verb, action, TaskForce, is_afloat, lambda view, f: {"force": f.id}, unlisted, closed=_NOT_IN_PLAY),
        Use(
            verb, action, Ship, is_fitted, lambda view, s: {"force": s.force}, unlisted, is_working, closed=_NOT_IN_PLAY
        ),
    ]


USES: tuple[Use[Any], ...] = (
    _by_flight("start a bomb run", bombing.bomb_run, lambda flight: True, "35.81"),
    replace(_by_flight("launch ASMs", asms.launch_asms, lambda flight: flight.asm, "17.82"), check=_has_asms),
    replace(
        _by_flight("launch ARMs", arms.launch, lambda flight: flight.task == "sead" and not flight.asm, "35.83"),
        unlisted=Objection("No detected task force has its radar on.", "35.83"),
        is_near=lambda view, flight, force: force.radar_on,
    ),
    _by_missiles("move", missiles.move),
    _by_missiles("attack", missile_runs.start_run),
    Use(
        "launch SSMs",
        ssms.launch_ssms,
        Ship,
        lambda view, ship: ship.ssm,
        lambda view, ship: {"ship": ship.id},
        Objection("No identified task force is in its range, or it is not at sea.", "35.92"),
        check=lambda t, ship: ssms.require_missiles(t, ship, 1),
        aim="force",
        is_near=ssms.may_reach,
        closed=_NOT_IN_PLAY,
    ),
    *_defense("fire AAA", aaa.fire_aaa, ("organic", "radar-aaa"), "35.5"),
    *_defense("fire SAMs", sams.fire, ("sam",), "35.6"),
)
