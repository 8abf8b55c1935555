"""Detection in the Standard Game [13.2]."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.declare import action, procedure, step
from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, current, flag, hex_field, number, pick, pick_many
from referee.engine.table import Table
from referee.engine.things import NONE, UMPIRE, Id, Thing
from referee.engine.turns import during
from referee.engine.words import count, listed
from referee.engine.world import View, World
from referee.rules.red_strike.units import SIDES, Unit, in_play, own, stack
from referee.rules.strike import markers
from referee.rules.strike.track import modified
from referee.rules.strike.units import Marker, where

DETECTORS = {
    "air": "Air unit",
    "ewda": "EWDA",
    "mpa": "Maritime patrol",
    "surface": "Surface ship",
    "submarine": "Submarine",
    "ground": "Ground unit",
    "adn": "ADN site",
}
HELICOPTER_DRM = {"nato": 2, "wp": 3}
RETRY_MP = 10
TARGETS = {"air": ("air",), "naval": ("surface", "submarine")}


@dataclass(frozen=True, kw_only=True)
class Attempt(Thing):
    """A detector's failed try at a marker this turn, for the retry rule."""

    kind = "attempt"

    detector: Id = NONE
    marker: Id = NONE
    hex: str = ""
    """Where the marker was."""
    same_hex: bool = False


def capability(world: World, side: str, detector: str, target: str) -> tuple[int, int]:
    """The detection number and the greatest range. A number of 0 cannot detect."""
    cells = (world.cell("detection", f"{side} {detector}", column) for column in (target, f"{target} range"))
    needed, reach = (int(cell.value) if cell else 0 for cell in cells)
    return needed, reach


@procedure(
    "detect",
    "Detection",
    ["13.2"],
    choice("side", "Detecting side", SIDES),
    choice("detector", "Detector", DETECTORS),
    choice("target", "Target", ("air", "helicopter", "surface", "submarine")),
    number("range", "Range in hexes", 0, 999),
)
def detection_roll(t: Table, side: str, detector: str, target: str, range: int) -> dict[str, Any]:
    needed, reach = capability(t, side, detector, "air" if target == "helicopter" else target)
    if not needed or range > reach:
        t.say(f"Its range is {reach}." if needed else f"{DETECTORS[detector]} cannot detect that.", "13.2")
        return {"possible": False, "detected": False}
    roll, working = modified(
        t.roll(D10, "detection"), [(HELICOPTER_DRM[side] * (target == "helicopter"), "helicopter")]
    )
    t.say(f"{DETECTORS[detector]} at range {range} needs {needed} or less, {working}.", "13.2", "working")
    if (detector, target) == ("air", "surface"):
        t.say("Only the aircraft that this rule lists may search for ships.", "13.2", "notice")
    return {"possible": True, "detected": roll <= needed}


def _row(unit: Unit, target: str) -> str:
    """The unit's row of the table. Only EWDA and patrol aircraft search the sea."""
    if unit.is_air and (unit.type == "mpa" or (unit.role == "patrol" and target != "air")):
        return "mpa"
    return ("air" if target == "air" else "") if unit.is_air else unit.type


def chances(world: World, unit: Unit, domain: str, range: int = 0) -> dict[str, int]:
    """What `unit` needs against each kind of target that it reaches at this range."""
    if unit.lost or unit.in_port or (unit.is_air and not unit.marker):
        return {}
    found = {target: capability(world, unit.side, _row(unit, target), target) for target in TARGETS[domain]}
    return {target: needed for target, (needed, reach) in found.items() if needed and range <= reach}


def _needs(needed: dict[str, int]) -> str:
    return listed(f"{n} or less{'' if target == 'air' else f' v {target}'}" for target, n in needed.items())


def _tries(world: World, marker: Marker) -> dict[Id, Attempt]:
    return {attempt.detector: attempt for attempt in world.referring(Attempt, marker, "marker")}


def _may_retry(world: World, attempt: Attempt | None, hex: str, range: int | None) -> bool:
    """Once per 10 MP that the target spends, and once more in the same hex. Each hex costs at least 1 MP."""
    if attempt is None or (range == 0 and not attempt.same_hex):
        return True
    return (world.distance(attempt.hex, hex) or 0) >= RETRY_MP


def in_reach(world: World, side: str, marker: Marker) -> dict[Id, int]:
    """The range of each of `side`'s units that the app knows may try for this marker now."""
    tries, found = _tries(world, marker), {}
    for unit in in_play(world, side):
        range = world.distance(where(world, unit), marker.hex)
        if range is None or not chances(world, unit, marker.domain, range):
            continue
        if _may_retry(world, tries.get(unit.id), marker.hex, range):
            found[unit.id] = range
    return found


def _detect_form(view: View, chosen: Values) -> Fields:
    hidden = [marker for marker in view.theirs(Marker) if marker.covered]
    moving = markers.last_moved(hidden)
    which = pick("marker", "Marker", hidden, default=moving.id if moving else None, refresh=True)
    marker = view.find(Marker, current(which, chosen))
    if not marker:
        return [which]
    hex = hex_field(label="It is now in hex", optional=True, default=marker.hex or None, refresh=True)
    marker = marker.changed({"hex": current(hex, chosen) or ""})
    near = in_reach(view, view.viewer, marker)
    notes = {
        id: f"range {n}, needs {_needs(chances(view, view.get(Unit, id), marker.domain, n))}" for id, n in near.items()
    }
    others = [unit for unit in own(view) if unit.id not in near and chances(view, unit, marker.domain)]
    sea = "A ship needs a straight line of sea hexes." if marker.domain == "naval" else ""
    fields = [which, hex]
    if near:
        fields.append(pick_many("detectors", "In range", notes, optional=True, default=tuple(near), help=sea))
    fields.append(pick_many("others", "Other detectors", others, optional=True, more=bool(near)))
    help = "Only for a detector whose hex the app has wrong or does not know."
    fields.append(number("range", "Their range", optional=True, more=bool(near), help=help))
    if _tries(view, marker):
        fields.append(flag("moved", f"It has spent {RETRY_MP} MP since their last try", more=bool(near)))
    return fields


@action(
    "detect",
    "Detect",
    group="Detection",
    rules=["13.2"],
    form=_detect_form,
    when=lambda view: not view.blind,
    now=during("movement", "combat"),
    verb="Roll",
)
def detect(
    t: Table,
    marker: Id,
    hex: str,
    others: Sequence[Id],
    range: int | None,
    detectors: Sequence[Id] = (),
    moved: bool = False,
) -> None:
    target = t.get(Marker, marker)
    if hex != target.hex and not t.blind:
        target = t.change(target, hex=hex)
        t.announce(f"{t.side_name(t.side)} has {target.name} at {hex}.", style="working")
    if not (detectors or others):
        raise Refusal("Pick a detector. The app knows of none that is in range and may try.", "13.2")
    ranges = {id: n for id, n in in_reach(t, t.side, target).items() if id in detectors}
    for unit in t.each(Unit, others):
        apart = t.distance(where(t, unit), hex) if range is None else range
        if apart is None:
            raise Refusal(f"Give the range: the app does not know how far {unit.name} is from {target.name}.")
        if not chances(t, unit, target.domain, apart):
            raise Refusal(f"{unit.name} cannot detect at range {apart}.", "13.2")
        retry = moved or _may_retry(t, _tries(t, target).get(unit.id), hex, apart)
        t.require(retry, f"{unit.name} has tried already, and {target.name} has not spent {RETRY_MP} MP since.", "13.2")
        ranges[unit.id] = apart
    search(t, t.side, target, ranges)


def search(t: Table, side: str, marker: Marker, ranges: dict[Id, int]) -> None:
    """Each detector tries in turn, until nothing under the marker is left to find.

    A failed die could tell a helicopter from a jet, or a submarine from a ship, so only a success shows its die.
    """
    if not ranges:
        return
    t.announce(f"{t.side_name(side)} tries to detect {marker.name}.", "13.2")
    t.gather(side, *[(D10, "detection")] * len(ranges))
    tries, found_any = _tries(t, marker), False
    for id, range in ranges.items():
        unit, hidden = t.get(Unit, id), [each for each in stack(t, marker) if not each.detected]
        if not hidden:
            break
        needed = chances(t, unit, marker.domain, range)
        low = HELICOPTER_DRM[side] * all(each.type == "helicopter" for each in hidden)
        roll, working = modified(t.roll(D10, "detection", side, subject=id), [(low, "helicopter")])
        found = [each for each in hidden if roll <= needed.get("air" if each.is_air else each.type, 0)]
        attempt = f"{unit.name} at range {range} needs {_needs(needed)}"
        t.tell(side, f"{attempt}{f', {working}.' if found else ': nothing.'}", "13.2", "working")
        if not found:
            t.tell(UMPIRE, f"That try {working}.", style="working")
        markers.reveal(t, found, "13.2")
        found_any |= bool(found)
        last = tries.get(id) or Attempt(side=side, detector=id, marker=marker.id)
        t.change(last, hex=marker.hex, same_hex=last.same_hex or range == 0)
    if not found_any:
        t.announce(f"{marker.name} stays undetected.", "13.2", "result")


@step("search-in-reach", rules=["13.2"])
def search_in_reach(t: Table, marker: Id, also: Sequence[Id] = ()) -> None:
    """Every enemy unit known to be in reach tries for a marker; those in `also` share its hex."""
    target = t.find(Marker, marker)
    if target and target.covered:
        side, tries = t.enemy(target.side), _tries(t, target)
        close = [
            u for u in t.each(Unit, also) if chances(t, u, target.domain) and _may_retry(t, tries.get(u.id), "", 0)
        ]
        search(t, side, target, in_reach(t, side, target) | {unit.id: 0 for unit in close})


def _reveal_form(view: View, chosen: Values) -> Fields:
    hidden = [marker for marker in view.mine(Marker) if marker.covered]
    moving = markers.last_moved(hidden)
    return [pick("marker", "Marker", hidden, default=moving.id if moving else None)]


@action(
    "reveal",
    "Show a stack that is automatically detected",
    group="Detection",
    rules=["13.2"],
    form=_reveal_form,
    when=lambda view: not view.blind,
    umpire=True,
    verb="Show it",
    help="Aircraft entering a fully operational ADN sector, or ships in a coastal city hex.",
)
def reveal(t: Table, marker: Id) -> None:
    markers.reveal(t, stack(t, t.get(Marker, marker)), "13.2")


@step("forget-attempts", on="leave:end")
def forget_attempts(t: Table) -> None:
    for attempt in t.all(Attempt):
        t.remove(attempt)


@step("lose-track", rules=["13.3"], on="enter:end")
def lose_track(t: Table) -> None:
    """The hunting side says which submarines it still holds: it alone knows what is under its own markers."""
    for side in t.sides:
        subs = [u for u in in_play(t, t.enemy(side)) if u.type == "submarine" and u.detected and not u.in_port]
        if not subs:
            continue
        held = [sub.id for sub in subs if any(_holds(t, hunter, sub) for hunter in in_play(t, side))]
        field = pick_many("held", "Still in range", subs, optional=True, default=held)
        title = f"Which of {count(len(subs), 'submarine')} is still within your detection range?"
        kept = t.ask(side, title, field, rule="13.3", waiting=f"{t.side_name(side)} is checking its tracks.")["held"]
        for sub in (sub for sub in subs if sub.id not in kept):
            markers.conceal(t, [sub])
            t.announce(f"{t.side_name(side)} loses track of {sub.name}.", "13.3", "result")
            t.announce(f"Put an Undetected marker on {sub.name}.", style="board")


def _holds(world: World, hunter: Unit, sub: Unit) -> bool:
    range = world.distance(where(world, hunter), where(world, sub))
    return range is not None and "submarine" in chances(world, hunter, "naval", range)
