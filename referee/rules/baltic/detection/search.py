"""Searching for task forces, by Naval Detection Level or with a flight [35.72, 35.73]."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, number, text
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action, always, procedure, step
from referee.engine.play.odds import Odds, walk
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import count
from referee.rules.baltic.cards import search_radars
from referee.rules.baltic.counters.airborne import HORIZON, Flight, flying, own_flights, put_on_map
from referee.rules.baltic.counters.attempts import check_attempt, has_tried, succeeds, use_attempt
from referee.rules.baltic.counters.conditions import LETTERS, playing, turn_of
from referee.rules.baltic.counters.forms import altitude_field, pick_first, range_field
from referee.rules.baltic.counters.overrides import may_look
from referee.rules.baltic.counters.rolls import DRM, ROUGH, TYPED, About, declared, modifier
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, TaskForce, enemy_forces
from referee.rules.baltic.counters.targets import force_field
from referee.rules.baltic.detection import flight_state, lookouts
from referee.rules.baltic.detection.identification import raise_level

_METHODS = ("radar", "visual")


def visual_reach(identify: bool, night: bool) -> int:
    if identify:
        return 1 if night else 3  # [35.731]
    return 3 if night else 6  # [35.72]


def radar_reach(radar_range: int, identify: bool, altitude: str) -> int:
    if identify:
        return min(radar_range, HORIZON)  # [35.732]
    if altitude == "deck":
        return min(radar_range, HORIZON)  # [35.72]
    return radar_range


def reach(t: Table, method: str, identify: bool, night: bool, altitude: str, aircraft: str, private: str = "") -> int:
    """How many hexes away a flight can detect a task force, or identify it."""
    if method == "visual":
        return visual_reach(identify, night)
    return radar_reach(search_radars.search_range(t, aircraft, private), identify, altitude)


def _rule(method: str, identify: bool) -> str:
    if not identify:
        return "35.72"
    return "35.731" if method == "visual" else "35.732"


def _level_reached(method: str, identify: bool) -> int:
    if not identify:
        return DETECTED  # [35.72]
    if method == "visual":
        return VISUAL  # [35.731]
    return RADAR  # [35.732]


def _flight_finds(
    t: Table, method: str, aircraft: str, range: int, rough: bool, drm: int, private: str = "", about: About = TYPED
) -> bool:
    modifiers = {"Rough Sea": modifier(t, "Rough Sea, detection", rough, private), "other": drm}
    if method == "visual":
        return succeeds(t, "naval-detection", "Visual", modifiers, about, "35.72", private)
    modifiers["range"] = search_radars.range_modifier(t, aircraft, range, private)
    return succeeds(
        t, "naval-detection", search_radars.search_column(t, aircraft, private), modifiers, about, "35.72", private
    )


def _level_finds(t: Table, level: str, rough: bool, drm: int, about: About = TYPED) -> bool:
    modifiers = {"Rough Sea": modifier(t, "Rough Sea, detection", rough), "other": drm}
    return succeeds(t, "naval-detection", level, modifiers, about, "10.12")


@procedure(
    "naval-detection",
    "Detect or identify a task force",
    ["35.72", "35.731", "35.732"],
    choice("method", "By", {"regular": "Detection Level", "visual": "Visual search", "radar": "Radar search"}),
    flag("identify", "To identify it"),
    choice("level", "Naval Detection Level", LETTERS, default="C"),
    text("aircraft", "Aircraft, for a radar search", optional=True),
    number("range", "Range in hexes", 0, 200, default=0),
    altitude_field(None),
    flag("night", "Night"),
    ROUGH,
    DRM,
)
def naval_detection(t: Table, /, method: str, identify: bool, aircraft: str, range: int, **given: Any) -> Values:
    rough = given["rough_sea"]
    drm = given["drm"]
    if method == "regular":
        if identify:
            t.say("Only a visual or radar search identifies a task force.", "35.73")
        return {"possible": not identify, "success": not identify and _level_finds(t, given["level"], rough, drm)}
    if method == "radar" and not aircraft:
        raise Refusal("Name the aircraft whose radar searches.", "2.81")
    if not (most := reach(t, method, identify, given["night"], given["altitude"], aircraft)):
        t.say("It has no surface search radar.", "2.81")
        return {"possible": False, "success": False}
    if range > most:
        t.say(f"It reaches {count(most, 'hex', 'hexes')}.", _rule(method, identify))
        return {"possible": False, "success": False}
    return {"possible": True, "success": _flight_finds(t, method, aircraft, range, rough, drm)}


def _chance(view: View, finds: Callable[[Table], bool], success: str = "Detected") -> Odds:
    return walk(view, lambda t: success if finds(t) else f"Not {success.lower()}")


def _regular_form(view: View, chosen: Values) -> Fields:
    unseen = [f for f in enemy_forces(view) if not f.level and not has_tried(view, view.viewer, f, "regular detection")]
    return [pick_many("forces", "Task forces", unseen, default=tuple(force.id for force in unseen)), DRM]


@action(
    "detect",
    "Regular detection",
    group="Detection",
    rules=["10.12", "35.72"],
    form=_regular_form,
    when=lambda view: playing(view) and view.option(f"{view.viewer}_level") != "none",
    now=always,
    forecast=lambda view, values: _chance(
        view, lambda t: _level_finds(t, view.option(f"{view.viewer}_level"), view.option("rough_sea"), values["drm"])
    ),
    either_amends=True,
    reveals=True,
    verb="Roll",
    help="One roll for each, on your Naval Detection Level. Early Warning Jamming does not affect it.",
)
def detect(t: Table, forces: Sequence[Id], drm: int) -> None:
    sought = sorted(t.each(TaskForce, forces), key=lambda force: force.hex)
    for force in sought:
        check_attempt(t, force, "regular detection", "35.72")
    if not may_look(t, "regular detection"):
        return
    for force in sought:
        use_attempt(t, force, "regular detection")
        t.then(regular_roll, force=force.id, drm=drm)


@step("regular-detection-roll")
def regular_roll(t: Table, force: Id, drm: int) -> None:
    with t.among(t.everyone):
        sought = t.get(TaskForce, force)
        called = sought.with_side
        about = About(sought.hex, f"{t.side_name(t.side)} looks for {sought.located}")
        t.say(f"{t.side_name(t.side)} tries to detect {called}{declared(drm)}.", "35.72", "working")
        if _level_finds(t, t.option(f"{t.side}_level"), t.option("rough_sea"), drm, about):
            t.then(raise_level, force=force, level=DETECTED)
        else:
            t.say(f"{called} is not detected.", "35.72", "result")


def _attempt_name(force: TaskForce, method: str) -> str:
    return f"{method} {'identification' if force.level else 'detection'}"


def methods_left(view: View, force: TaskForce) -> list[str]:
    """The searches that may still be made for it in this phase."""
    if force.level == VISUAL:
        return []
    if force.level == RADAR and force.radar_turn == turn_of(view):
        return []  # Visual attempts begin in the next turn [35.732].
    methods = ("visual",) if force.level == RADAR else _METHODS
    return [each for each in methods if not has_tried(view, view.viewer, force, _attempt_name(force, each))]


def _is_disordered(world: World, side: str, values: Values) -> str:
    flights = [world.get(Flight, values["flight"])] if values else flying(world, side)
    return "A Disordered flight cannot search." if flights and all(each.disordered for each in flights) else ""


def _too_soon(world: World, side: str, values: Values) -> str:
    force = world.find(TaskForce, values.get("force"))
    if force and force.level == RADAR and force.radar_turn == turn_of(world) and values["method"] == "visual":
        return "After radar identification, visual attempts begin in the next turn."
    return ""


IN_GOOD_ORDER = Prerequisite(_is_disordered, "35.72")
A_TURN_AFTER_RADAR = Prerequisite(_too_soon, "35.732")


def _search_form(view: View, chosen: Values) -> Fields:
    flights = own_flights(view, "maritime-patrol")
    who = pick_first("flight", "Flight", flights)
    forces = sorted((f for f in enemy_forces(view) if f.level < VISUAL), key=lambda f: not methods_left(view, f))
    what = force_field(view, "Task force", forces)
    force = view.find(TaskForce, current(what, chosen))
    flight = view.find(Flight, current(who, chosen))
    # Only the board shows a flight's heading, so a radar with blind arcs has the question put in plain view.
    has_arcs = bool(flight and search_radars.has_blind_arcs(view, flight.model))
    return [
        what,
        replace(who, help=search_radars.as_printed(view, flight.model) if flight else ""),
        choice("method", "Search", _METHODS, default=next(iter(methods_left(view, force) if force else ()), "visual")),
        range_field(view, flight.hex if flight else "", force.hex if force else ""),
        altitude_field(flight),
        flag("clear", "In its search arc (radar) or line of sight (visual)", default=True, more=not has_arcs),
        DRM,
    ]


def _search_forecast(view: View, values: Values) -> Odds | None:
    flight = view.get(Flight, values["flight"])
    force = view.get(TaskForce, values["force"])
    method = values["method"]

    def finds(t: Table) -> bool:
        most = reach(t, method, force.level > 0, t.option("night"), values["altitude"], flight.model, t.side)
        rough = t.option("rough_sea")
        in_reach = most > 0 and values["range"] <= most
        return in_reach and _flight_finds(t, method, flight.model, values["range"], rough, values["drm"], t.side)

    return _chance(view, finds, "Identified" if force.level else "Detected")


@action(
    "search",
    "Search with a flight",
    group="Detection",
    rules=["35.72", "35.731", "35.732"],
    form=_search_form,
    when=lambda view: playing(view) and bool(own_flights(view)),
    now=lambda view: any(methods_left(view, f) for f in enemy_forces(view)),
    forecast=_search_forecast,
    either_amends=True,
    reveals=True,
    verb="Roll",
    help="It detects an undetected task force, and identifies a detected one.",
)
def search(t: Table, force: Id, flight: Id, method: str, range: int, altitude: str, clear: bool, drm: int) -> None:
    target = t.get(TaskForce, force)
    searcher = t.get(Flight, flight)
    identify = target.level > 0
    rule = _rule(method, identify)
    if method == "radar" and target.level == RADAR:
        raise Refusal(f"{target.name} is radar identified already: only a visual search tells more.", rule)
    attempt = _attempt_name(target, method)
    t.require(clear, "It must be in the search arc, or in line of sight.", rule, public=True)
    check_attempt(t, target, attempt, rule)
    most = reach(t, method, identify, t.option("night"), altitude, searcher.model, t.side)
    t.require(most, f"{searcher.name} has no surface search radar.", "2.81")
    t.require(range <= most, f"This {method} search reaches {count(most, 'hex', 'hexes')}.", rule)
    if not may_look(t, f"{attempt} of {target.located}"):
        return
    use_attempt(t, target, attempt)
    searcher = put_on_map(t, searcher)
    t.announce(f"{searcher.label} tries {attempt} of {target.located}{declared(drm)}.", rule)
    searcher = flight_state.change(t, searcher, altitude=altitude)
    if clear:
        lookouts.pass_by(t, searcher, target, range)
    about = About(f"{searcher.label} {target.hex}", f"{searcher.name} tries {attempt} of {target.located}")
    # A radar's column and modifiers would tell the enemy what aircraft this is.
    with t.among(t.everyone if method == "visual" else [t.side]):
        private = "" if method == "visual" else t.side
        found = _flight_finds(t, method, searcher.model, range, t.option("rough_sea"), drm, private, about)
    if found:
        t.then(raise_level, force=force, level=_level_reached(method, identify))
    else:
        t.announce(f"{target.with_side} is not {'identified' if identify else 'detected'}.", style="result")
