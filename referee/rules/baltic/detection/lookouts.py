"""Ships detecting and identifying flights, and the sea's horizon [10.3, 10.4, 15.25, 22.11, 35.4]."""

from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count, natural
from referee.rules import chores
from referee.rules.baltic.counters import systems
from referee.rules.baltic.counters.acquisitions import Acquisition, drop_acquisitions
from referee.rules.baltic.counters.airborne import (
    HORIZON,
    Airborne,
    Flight,
    Missiles,
    ensure_counted,
    incoming,
    name_to_owner,
)
from referee.rules.baltic.counters.attempts import check_attempt, succeeds, use_attempt
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.forms import altitude_field, pick_first, range_field
from referee.rules.baltic.counters.rolls import DRM, ROUGH, TYPED, About, declared, modifier
from referee.rules.baltic.counters.ships import VISUAL, TaskForce, afloat, mounts, ships_of

_METHODS = {"ewr": "EWR", "visual": "Visual"}
_OVER_LAND = flag("over_land", "The flight is in a Land hex")


def reach(method: str, ewr: str, altitude: str, over_land: bool, night: bool) -> int:
    """How many hexes away a ship can detect a flight [35.4]."""
    if method == "visual":
        return 1 if night else 4
    above, land, sea = systems.ewr_ranges(ewr)
    if altitude != "deck":
        return above
    if over_land:
        return land
    return min(sea, HORIZON)  # [10.25, 22.11]


def below_horizon(altitude: str, over_land: bool, range: int) -> bool:
    return altitude == "deck" and not over_land and range > HORIZON


def _detects(t: Table, method: str, rough: bool, drm: int, about: About = TYPED, private: str = "") -> bool:
    """A `private` attempt is the app's roll: a pause for dice would show that real ships are in range."""
    modifiers = {"Rough Sea": modifier(t, "Rough Sea, detection", rough, private), "other": drm}
    return succeeds(
        t,
        "air-detection",
        "C" if method == "ewr" else "Visual",
        modifiers,
        about,
        "35.4",
        private,
        secret=bool(private),
    )


@procedure(
    "ship-detects-flight",
    "Ship detects a flight",
    ["35.4", "10.25"],
    choice("method", "By", _METHODS),
    number("range", "Range in hexes", 0, 200),
    systems.EWR,
    altitude_field(None),
    _OVER_LAND,
    flag("night", "Night"),
    ROUGH,
    DRM,
)
def ship_detects_flight(t: Table, /, method: str, range: int, rough_sea: bool, drm: int, **given: Any) -> Values:
    if method == "ewr" and not given["ewr"]:
        raise Refusal("Give the EWR's three ranges.", "35.4")
    most = reach(method, **given)
    t.say(f"It reaches {count(most, 'hex', 'hexes')}.", "35.4", "working")
    return {"possible": range <= most, "detected": range <= most and _detects(t, method, rough_sea, drm)}


@procedure(
    "sea-horizon",
    "Line of sight over the sea",
    ["22.11", "15.25", "10.25"],
    number("range", "Range in hexes", 0, 200),
    altitude_field(None),
    _OVER_LAND,
    flag("dived", "It dived to Deck in this hex"),
)
def sea_horizon(t: Table, range: int, altitude: str, over_land: bool, dived: bool) -> Values:
    hidden = below_horizon(altitude, over_land, range)
    t.say(f"A flight at Deck in a Sea hex is hidden from ships and from any EWR beyond {HORIZON} hexes.", "22.11")
    return {"blocked": hidden, "acquisition_lost": hidden and not dived}


def manned(world: World, side: str) -> list[TaskForce]:
    """Task forces with a ship that is not sinking."""
    return [force for force in afloat(world, side) if any(not ship.sinking for ship in ships_of(world, force))]


def _watchers(view: View) -> list[TaskForce]:
    """A sinking ship loses its radar but not its lookouts [35.82]. Task forces with one afloat come first."""
    real = (force for force in afloat(view, view.viewer) if not force.dummy)
    return sorted(real, key=lambda force: force not in manned(view, view.viewer))


def _unseen(view: View) -> list[Airborne]:
    return [each for each in incoming(view, view.viewer) if not each.detected]


def _watch_form(view: View, chosen: Values) -> Fields:
    who = pick_first("force", "Task force", _watchers(view))
    unseen = _unseen(view)
    what = pick_first("flight", "Flight", unseen)
    if not unseen:  # It can only be one that is on the board alone.
        what = pick("flight", "Flight", unseen, optional=True, hidden=True)
    flight = view.find(Airborne, current(what, chosen))
    force = view.find(TaskForce, current(who, chosen))
    radars = {ship.id: system.title for ship, system in mounts(view, force, "ewr")} if force else {}
    return [
        what,
        who,
        choice("method", "By", _METHODS, default="ewr" if force and force.radar_on and radars else "visual"),
        range_field(view, force.hex if force else "", flight.hex if flight else ""),
        altitude_field(flight),
        flag("over_land", _OVER_LAND.label, default=bool(flight and flight.over_land)),
        pick("radar", "EWR, if not the one that reaches furthest", radars, optional=True, more=True),
        *([flag("unlisted", "It is another flight, which is only on the board", more=True)] if unseen else []),
        DRM,
    ]


@action(
    "watch",
    "Detect a flight",
    group="Detection",
    rules=["35.4"],
    form=_watch_form,
    when=lambda view: playing(view) and bool(_watchers(view)),
    now=lambda view: bool(_unseen(view)),
    verb="Roll",
    help="Only a success is announced, and not which task force had it. A visual attempt needs line of sight.",
)
def watch(
    t: Table,
    flight: Id | None,
    force: Id,
    method: str,
    range: int,
    altitude: str,
    over_land: bool,
    radar: Id | None,
    drm: int,
    unlisted: bool = False,
) -> None:
    own = t.get(TaskForce, force)
    target = t.get(Airborne, flight) if flight and not unlisted else None
    night = t.option("night")
    radars = [ship.ewr for ship, _ in mounts(t, own, "ewr") if radar in (None, ship.id)]
    if method == "ewr":
        if not radars:
            raise Refusal(f"{own.name} has no working EWR.", "35.82")
        t.require(own.radar_on, f"The radar of {own.name} is off.", "35.3")
    most = max(reach(method, ewr, altitude, over_land, night) for ewr in radars or [""])
    t.require(range <= most, f"It reaches {count(most, 'hex', 'hexes')}.", "35.4")
    attempt = f"naval {_METHODS[method] if method == 'ewr' else method}"
    if target:
        check_attempt(t, target, attempt, "35.4", public=False)
        use_attempt(t, target, attempt)
    label = target.label if target else f"{t.side_name(t.enemy(t.side))}'s flight on the board"
    t.say(f"{own.name} tries to detect {label}.", "35.4")
    if not _detects(t, method, own.in_rough_sea(t), drm, About(f"{label} {method}"), t.side):
        t.say(f"{label} is not detected.", style="result")
        return
    if target:
        t.change(target, detected=True)
    t.announce(f"{label} is detected by a naval unit{declared(drm)}.", "35.4", "result")
    chores.give(t, t.everyone, f"Flip {label} to its detected side.")


def in_plain_sight(world: World, altitude: str) -> bool:
    return not world.option("night") or altitude in ("deck", "low")


def identify(t: Table, flight: Airborne) -> None:
    if not (flight := t.fresh(flight)).identified:
        flight = t.change(ensure_counted(t, flight) if isinstance(flight, Flight) else flight, identified=True)
        t.announce(f"{flight.label} is visually identified: {flight.makeup}.", "10.4", "result")


def _sighting_form(view: View, chosen: Values) -> Fields:
    what = pick("flight", "Flight", [each for each in incoming(view, view.viewer) if not each.identified], refresh=True)
    who = pick("force", "Within one hex of", manned(view, view.viewer))
    return [what, who, altitude_field(view.find(Airborne, current(what, chosen)))]


@action(
    "flight-visual-id",
    "Identify a flight close by",
    group="Detection",
    rules=["10.4"],
    form=_sighting_form,
    when=lambda view: playing(view) and bool(manned(view, view.viewer)),
    verb="Identify",
    help="For a flight within one hex and in line of sight. It shows that the task force is real.",
)
def sight_flight(t: Table, flight: Id, force: Id, altitude: str) -> None:
    target = t.get(Airborne, flight)
    own = t.get(TaskForce, force)
    if not in_plain_sight(t, altitude):
        raise Refusal("At night a flight is identified only at Deck or Low altitude.", "10.4")
    # The flight's make-up is its owner's secret, and only the board shows the range.
    name_to_owner(t, target)
    title = f"Is {target.label} within one hex of {own.called}, and in line of sight?"
    agree = choice("close", "It is", ("yes", "no"))
    help = "At night it must also be at Deck or Low." if t.option("night") else ""
    waiting = f"{t.side_name(target.side)} is asked."
    if t.ask(target.side, title, agree, rule="10.4", help=help, waiting=waiting)["close"] == "yes":
        identify(t, target)
    else:
        t.announce(f"{target.label} is not in sight of {own.with_side}.", "10.4")


def after_move(t: Table, before: Airborne, now: Airborne, in_sight: bool = True) -> None:
    """What follows by itself when a counter's hex is known."""
    for force in afloat(t, t.enemy(now.side)):
        if (range := t.distance(force.hex, now.hex)) is None:
            continue
        if before.altitude == "deck" and before.hex != now.hex and below_horizon(now.altitude, now.over_land, range):
            drop_acquisitions(t, [a for a in t.referring(Acquisition, now, "target") if a.force == force.id], "15.25")
        if in_sight:
            pass_by(t, t.fresh(now), force, range)


def pass_by(t: Table, flight: Airborne, force: TaskForce, range: int) -> None:
    """At a range that its owner gave. The owner must not learn whether the task force is real and afloat [10.4]."""
    if range > 1 or not in_plain_sight(t, flight.altitude):
        return
    is_manned = force in manned(t, force.side)
    if force.level == VISUAL:
        if is_manned:
            identify(t, flight)
    elif not flight.identified:
        if isinstance(flight, Flight):
            flight = ensure_counted(t, flight)
        t.tell(flight.side, f"If {force.with_side} has a ship afloat, it has identified {flight.name}.", "10.4")
        if is_manned and not flight.sighted:
            t.change(flight, sighted=True)
            t.tell(force.side, f"Secret: {force.name} identifies {flight.label}: {flight.makeup}.", "10.4", "result")


@step("track-phase", rules=["10.3"])
def lose_track_of_deck_missiles(t: Table) -> None:
    for missiles in sorted(t.all(Missiles), key=lambda each: natural(each.label)):
        if missiles.detected and missiles.altitude == "deck":
            t.change(missiles, detected=False)
            chores.give(
                t,
                t.everyone,
                f"Flip {missiles.label} to its undetected side.",
                "10.3",
                news=f"{missiles.label} is undetected again.",
            )
