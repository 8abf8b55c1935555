"""Damage to ships: public points, secret sub-targets [35.81, 35.82]."""

from referee.engine.forms.fields import Values, choice, flag, number, text
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.state.facts import Style
from referee.engine.state.results import Party, Result
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.baltic.counters import gaps
from referee.rules.baltic.counters.acquisitions import Acquisition
from referee.rules.baltic.counters.ratings import LIMIT, ensure_rated
from referee.rules.baltic.counters.rolls import DRM, TYPED, About, Modifiers, at_random, column, on_table, roll
from referee.rules.baltic.counters.ships import VISUAL, Ship, TaskForce, status_of
from referee.rules.baltic.counters.systems import System
from referee.rules.baltic.detection import radar

POINTS = {"S": 3, "H": 6, "T": 10}
RESULTS = {"S": "Slight", "H": "Heavy", "T": "Critical"}
SUB_TARGETS = {
    "hull": "Hull",
    "ewr": "EWR",
    "sam": "SAM",
    "sam-launcher": "SAM Launcher",
    "sam-fire-control": "SAM Fire Control",
    "aaa": "AAA",
    "ssm": "SSM",
    "none": "none",
}
GUIDED = "ASM/EOGB/LGB"


def points_of(letter: str, hull: bool) -> int:
    """The DP of one hit [35.82]."""
    points = POINTS[letter]
    if hull:
        points += 1
    return points


def after_hit(dp: int, limit: int, points: int) -> int:
    """A ship that is sinking ignores further damage."""
    return dp if dp >= limit else dp + points


@procedure(
    "ship-damage",
    "Damage points and status",
    ["35.82"],
    number("limit", "DP limit", 1, 999),
    number("dp", "DP so far", 0, 999, default=0),
    choice("result", "Result", RESULTS),
    flag("hull", "The sub-target was the hull"),
)
def ship_damage(t: Table, limit: int, dp: int, result: str, hull: bool) -> Values:
    now = after_hit(dp, limit, points_of(result, hull))
    added = f"{RESULTS[result]} damage is {POINTS[result]} DP{', +1 for the hull' if hull else ''}"
    t.say(f"{added}{', which a sinking ship ignores' if now == dp else ''}: {now} of {limit}.", "35.82")
    return {"dp": now, "status": status_of(now, limit)}


def aimed_at(world: World, ship: Ship, shot: str) -> About:
    """What the dice of one `shot` at a ship are for, in words that both sides may read."""
    hex = world.get(TaskForce, ship.force).hex
    label = ship.label(world)
    return About(f"{hex} {ship.slot} {shot}", f"{shot} at {label}" if shot else f"at {label}")


def attack_roll(t: Table, heading: str, modifiers: Modifiers, about: About = TYPED, *, private: str = "") -> int:
    """The Air-to-Surface Attack Table. A `private` roll is the app's, and only that side may be asked for a cell."""
    needs = on_table(t, "air-to-surface", heading, 0, modifiers, private)
    total, working = roll(t, "attack", modifiers, about, needs, secret=bool(private))
    result = int(t.chart("air-to-surface", heading, column(total), private=private))
    t.say(f"Attack on the {heading} column: {working}: result {result}.", "35.81", "working")
    return result


def damage_roll(t: Table, result: int, modifiers: Modifiers, about: About = TYPED) -> str:
    """S, H, T or none."""
    if result < 1:
        return "none"
    total, working = roll(t, "damage", modifiers, about, on_table(t, "ship-damage", result, "none", modifiers))
    letter = str(t.chart("ship-damage", result, column(total)))
    t.say(f"Damage on column {result}: {working}: {RESULTS.get(letter, 'no damage')}.", "35.81", "working")
    return letter


@procedure(
    "ship-attack",
    "Attack a ship",
    ["35.81"],
    text("heading", "Column of the Air-to-Surface Attack Table", default=GUIDED),
    number("result", "Or its result, if you have it", 0, 9, optional=True),
    DRM,
)
def ship_attack(t: Table, heading: str, result: int | None, drm: int) -> Values:
    result = attack_roll(t, heading, {"modifiers": drm}) if result is None else result
    t.say(f"The attack's result is {result}.", "35.81")
    letter = damage_roll(t, result, {})
    return {"damage": letter, "dp": POINTS.get(letter, 0)}


def _sub_target_roll(t: Table, target_class: str, about: About = TYPED, private: str = "") -> str:
    total, working = roll(t, "sub-target", {}, about, f"read on Target Class {target_class}", dice=1)
    hit = str(t.chart("sub-target", target_class.upper(), total, private=private))
    t.say(f"Sub-target, Target Class {target_class}: {working}: {SUB_TARGETS[hit]}.", "35.82", "working")
    return hit


def _sub_target_rows(world: World, side: str) -> set[str]:
    """Those that have been begun, or that any of this side's ships needs."""
    begun = {row for row, _ in world.owners_cells("sub-target", side)}
    return begun | {ship.target_class.upper() for ship in world.all(Ship, side) if ship.target_class}


@procedure("sub-target", "Sub-target of a hit", ["35.82"], text("target_class", "Target Class"))
def sub_target(t: Table, target_class: str) -> Values:
    return {"sub_target": _sub_target_roll(t, target_class)}


def knock_out(t: Table, ship: Ship, system: System) -> None:
    """In secret, so its acquisition marker stays until its owner lifts it."""
    ship = t.fresh(ship)
    again = system.key in ship.out
    t.change(ship, out=ship.out if again else (*ship.out, system.key))
    state = "already damaged" if again else "damaged"
    t.tell(ship.side, f"Secret: {ship.name}'s {system.title} is {state}.", "35.82", "result")
    if held := [each.name for each in t.referring(Acquisition, ship, "ship") if each.system == system.key]:
        t.tell(ship.side, f"Its acquisition marker {listed(held)} can no longer be used.", "35.6", "notice")


def show(t: Table, title: str, attacker: str, target: Ship, *, goes_on: bool = False) -> None:
    """For the table view: an attack, to which its damage is then added."""
    parties = Party(t.enemy(target.side), attacker), Party(target.side, target.label(t))
    with t.among(t.everyone):
        t.show_result(Result(title, parties, hex=t.get(TaskForce, target.force).hex, goes_on=goes_on))


def show_outcome(t: Table, outcome: str) -> None:
    with t.among(t.everyone):
        t.show_result(Result(outcome=outcome, goes_on=True))


@step("roll-ship-damage", rules=["35.81"])
def strike(t: Table, ship: Id, result: int, bonus: int = 0, style: Style = "result", shot: str = "") -> None:
    """One of several attacks is told in a plain `style`, and their sum is the result."""
    target = t.get(Ship, ship)
    with t.among(t.everyone):
        letter = damage_roll(t, result, {"missile": bonus}, aimed_at(t, target, shot))
    if letter in POINTS:
        t.then_as(target.side, take_hit, ship=ship, letter=letter, style=style, shot=shot)
    else:
        t.announce(f"No damage to {target.with_side(t)}.", "35.81", style)
    show_outcome(t, f"{RESULTS[letter]} damage" if letter in POINTS else "No damage")


@step("take-hit", rules=["35.82"])
def take_hit(t: Table, ship: Id, letter: str, style: Style = "result", shot: str = "") -> None:
    was = t.get(Ship, ship)
    was = ensure_rated(t, was, f"{was.name} is hit", LIMIT, text("target_class", "Target Class"))
    assert was.limit
    about = About(aimed_at(t, was, shot).subject, f"the hit on {was.name}")
    rows = _sub_target_rows(t, was.side)
    dealt = was.dp + was.ignored  # Each hit adds to this, so it tells one from the next.
    with gaps.hidden(t, "sub-target", rows, was.side, f"A sub-target of {was.name} is hit", f"{ship}/{dealt}"):
        hit = _sub_target_roll(t, was.target_class, about, was.side)
    points = points_of(letter, hull=hit == "hull")
    dp = after_hit(was.dp, was.limit, points)
    now = t.change(was, dp=dp, ignored=dealt + points - dp)
    told = f"{RESULTS[letter]} damage to {now.with_side(t)}{', and a Hull hit' if hit == 'hull' else ''}: {points} DP"
    state = "was sinking already" if was.sinking else f"has {now.dp} of {now.limit}, and is {now.status}"
    t.say(f"{told}. {now.name} {state}.", "35.82", style)
    is_known = t.get(TaskForce, now.force).level == VISUAL
    total = f"ignored, so {now.dp} in all" if was.sinking else f"{now.dp} in all"
    public = f"{told}. The {now.class_name} {state}." if is_known else f"{told}, {total}."
    t.tell([viewer for viewer in t.everyone if viewer != now.side], public, "35.82", style)
    show_outcome(t, told)
    # Damaged ones are drawn too: a second hit on one adds nothing.
    if among := [each for each in now.systems if each.sub_target == hit.partition("-")[0]]:
        knock_out(t, now, at_random(t, among, "system hit", about.subject))
    elif hit not in ("hull", "none"):
        t.say(f"Secret: {now.name} has no {SUB_TARGETS[hit]}, so no system is damaged.", "35.82")
    radar.fall_silent_if_sunk(t, now.force)
