"""A missile flight on its way to its target [17.82, 17.83]."""

from typing import Any

from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, hex_field
from referee.engine.map import placement
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during, in_phase
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.baltic.counters import geography, links
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.conditions import playing, sweden_is_open, today, turn_of
from referee.rules.baltic.counters.forms import pick_first
from referee.rules.baltic.detection import lookouts

_TURNS = {"-60": "60° left", "-30": "30° left", "0": "Straight on", "30": "30° right", "60": "60° right"}


def in_flight(view: View) -> bool:
    """For the home page: missiles first move in the turn after launch."""
    return during("movement")(view) and any(each.launched < turn_of(view) for each in view.mine(Missiles))


def which_missiles(view: View, chosen: Values) -> tuple[Field, Missiles | None]:
    own = sorted((each for each in view.mine(Missiles) if not each.attacking), key=lambda each: (each.due, each.label))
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
    t.require(in_phase(t, "movement"), "Missiles move in the Movement Phase.", "17.82", public=True)
    t.require(turn_of(t) > missiles.launched, "Missiles first move in the turn after launch.", "17.82", public=True)
    if not guided:
        if missiles.relay:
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
    now=in_flight,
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
    placement.check(t, hex, [before], start=before.hex, reach=before.speed, rule="17.82")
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
        turns=turns,
        heading=None if before.heading is None else (before.heading + int(turn)) % 360,
        detected=given["detected"],
        over_land=geography.is_land(t, hex, given["over_land"]),
    )
    t.announce(f"{now.label} flies on {now.place}{'' if turn == '0' else f', turning {_TURNS[turn]}'}.", "17.82")
    lookouts.after_move(t, before, now)


@step("forget-missile-hexes")
def forget_old_hexes(t: Table) -> None:
    """Missiles that have flown on the board alone have left their last hex, and no range may be worked out from it."""
    for each in t.all(Missiles):
        if each.hex and max(each.launched, each.plotted) < turn_of(t):
            t.change(each, hex="")
