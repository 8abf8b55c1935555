"""A missile flight on its way to its target [17.82, 17.83]."""

from collections.abc import Callable
from math import ceil
from typing import Any

from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, hex_field
from referee.engine.map import placement
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, phase
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import count, natural
from referee.rules.baltic.counters import geography, links
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.conditions import playing, sweden_is_open, today, turn_of
from referee.rules.baltic.counters.forms import pick_first
from referee.rules.baltic.counters.ships import TaskForce
from referee.rules.baltic.detection import flight_state

_TURNS = {"-60": "60° left", "-30": "30° left", "0": "Straight on", "30": "30° right", "60": "60° right"}


def _of_the_missiles(fault: Callable[[World, Missiles], str], rule: str) -> Prerequisite:
    """Met by the chosen missiles, or for a menu by any of that side's."""

    def objection(world: World, side: str, values: Values) -> str:
        meant = (each for each in world.all(Missiles, side) if values.get("missiles", each.id) == each.id)
        faults = [fault(world, each) for each in meant]
        return faults[0] if faults and all(faults) else ""

    return Prerequisite(objection, rule)


def _just_launched(world: World, missiles: Missiles) -> str:
    return "" if turn_of(world) > missiles.launched else "Missiles first move in the turn after launch."


def _on_the_way(world: World, missiles: Missiles) -> str:
    target = world.find(TaskForce, missiles.target)
    reach = missiles.reach_in(turn_of(world))
    if target and (too_far := placement.out_of_reach(world, missiles.hex, target.hex, reach)):
        return f"They cannot reach their target in this turn: {too_far}"
    return f"They cannot reach their target before turn {missiles.due}." if turn_of(world) < missiles.due else ""


LAUNCHED_EARLIER = _of_the_missiles(_just_launched, "17.82")
ARRIVED = _of_the_missiles(_on_the_way, "17.84")


def _due(world: World, missiles: Missiles) -> int:
    """The first turn in which they can strike from their hex, or 0 if they have none."""
    apart = world.distance(missiles.hex, world.get(TaskForce, missiles.target).hex) if missiles.target else None
    if apart is None:
        return 0
    return turn_of(world) + max(0, ceil((apart - missiles.reach_in(turn_of(world))) / max(1, missiles.speed)))


def _too_near(world: World, missiles: Missiles, hex: str) -> str:
    """Missiles that have no hex to measure from are still no nearer their target than their due turn allows."""
    target = world.find(TaskForce, missiles.target)
    apart = world.distance(hex, target.hex) if target and not missiles.hex else None
    least = missiles.speed * (missiles.due - turn_of(world) - 1) + 1
    if apart is None or apart >= least:
        return ""
    return f"{hex} is {count(apart, 'hex', 'hexes')} from their target, and they are still at least {least} from it."


def replot(t: Table, missiles: Missiles) -> None:
    """After their hex was corrected. Before the Movement Phase, it is where the last turn left them."""
    plotted = turn_of(t) - 1 if phase(t).id == "detection" and t.option("track_sequence") else turn_of(t)
    now = t.change(missiles, plotted=plotted, flown=0 if in_phase(t, "detection", "movement") else missiles.speed)
    t.change(now, due=_due(t, now))


def which_missiles(view: View, chosen: Values) -> tuple[Field, Missiles | None]:
    own = sorted(
        (each for each in view.mine(Missiles) if not each.attacking), key=lambda each: (each.due, natural(each.label))
    )
    which = pick_first("missiles", "Missile flight", own)
    return which, view.find(Missiles, current(which, chosen))


def guidance_field(missiles: Missiles | None) -> list[Field]:
    """What only the board knows about the flight that guides them."""
    if missiles and missiles.relay:
        return [flag("guided", "The target is still within the relay's range", default=True)]
    if missiles and missiles.launcher and not missiles.poor_link:
        return [flag("guided", "The launcher has kept the target in its forward hemisphere", default=True)]
    return []


def flies_on(t: Table, missiles: Missiles, guided: bool) -> bool:
    if guided:
        links.check_relay(t, missiles)  # A correction may have moved their target.
    elif missiles.relay:
        links.lose_relay(t, missiles)  # [35.94]
    else:
        links.spoil_link(t, missiles)  # [17.83]
    return bool(t.find(Missiles, missiles.id))


def _move_form(view: View, chosen: Values) -> Fields:
    which, missiles = which_missiles(view, chosen)
    return [
        which,
        hex_field(label="Now in hex", optional=True),
        choice("turn", "Turn", _TURNS, default="0"),
        *guidance_field(missiles),
        flag("detected", "Detected", default=bool(missiles and missiles.detected), more=True),
        flag("over_land", "In a Land hex", more=True),
        flag("obstacle", "It entered an Urban, Rough or Mountain hex", more=True),
        flag("sweden", "It entered Sweden", more=True),
        flag("lost", "It can no longer reach its target", more=True),
    ]


@action(
    "asm-flight",
    "Move missiles",
    group="Missiles",
    rules=["17.82", "17.83", "35.94"],
    form=_move_form,
    when=playing,
    now=always,
    verb="Move",
    help="Needed only when they turn, lose their guidance or should have a hex in the app.",
)
def move(t: Table, /, missiles: Id, hex: str, turn: str, guided: bool = True, **given: Any) -> None:
    if not (before := t.find(Missiles, missiles)):
        return
    if given["lost"]:
        t.announce(f"{before.label} cannot reach its target.", "17.82")
        links.leave_map(t, before)
        return
    if not flies_on(t, before, guided):
        return
    # Their hex is kept only while it is given each turn, so it is at most one turn's flight old.
    reach = before.reach_in(turn_of(t))
    placement.check(t, hex, [before], start=before.hex, reach=reach, rule="17.82")
    too_near = _too_near(t, before, hex)
    t.require(not too_near, too_near, "17.82")
    allowed = 2 if before.model == "AS-6" else 1
    turns = before.turns if turn == "0" else before.turns + 1
    t.require(turn == "0" or turns <= allowed, f"The {before.model} makes only {count(allowed, 'turn')}.", "17.82")
    blocked = before.altitude == "deck" and given["obstacle"]
    t.require(not blocked, "A Deck missile cannot enter an Urban, Rough or Mountain hex.", "17.82", public=True)
    t.require(not given["sweden"] or sweden_is_open(t.side, today(t)), "Sweden is closed to it.", "29.22", public=True)
    now = t.change(
        before,
        hex=hex,
        plotted=turn_of(t),
        flown=before.speed - reach + (t.distance(before.hex, hex) or 0),
        turns=turns,
        heading=None if before.heading is None else (before.heading + int(turn)) % 360,
        detected=given["detected"],
        over_land=geography.is_land(t, hex, given["over_land"]),
    )
    t.announce(f"{now.label} flies on {now.place}{'' if turn == '0' else f', turning {_TURNS[turn]}'}.", "17.82")
    flight_state.change(t, before, in_sight=True, due=max(before.due, _due(t, now)))


@step("forget-missile-hexes")
def forget_old_hexes(t: Table) -> None:
    """Missiles that have flown on the board alone have left their last hex, and no range may be worked out from it."""
    for each in t.all(Missiles):
        if each.hex and max(each.launched, each.plotted) < turn_of(t):
            t.change(each, hex="")
