"""Detection in the Standard Game [13.2]."""

import re
from collections.abc import Sequence
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import choice, number
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.red_strike.battlefield import adn
from referee.rules.red_strike.counters import units
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import SIDES
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import Marker, Unit, where
from referee.rules.strike.detection import scouting
from referee.rules.strike.detection.detect import in_reach, search, untried
from referee.rules.strike.detection.sensors import Look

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
"""By the side that is detecting."""
_LISTED = re.compile(
    r"(p|sh?)-?3(?![0-9])|sea king|(mr-?2 )?nimrod|br\.? ?1[01]50|lynx(?![ -]?ah)"
    r"|mi-?14|ka-?2[57]|il-?38|tu-?142|tu-?16k",
    re.I,
)
"""The aircraft that the rule lets search the sea, whatever role they were entered with."""
_UNLISTED = {"surface": re.compile(r"mi-?14|ka-?2[57]|tu-?142", re.I), "submarine": re.compile(r"tu-?16", re.I)}
"""Patrol aircraft that the rule lists against only the other kind of target."""


def capability(world: World, side: str, detector: str, target: str) -> tuple[int, int]:
    """The detection number and the greatest range. A number of 0 cannot detect."""
    cells = (world.cell("detection", f"{side} {detector}", column) for column in (target, f"{target} range"))
    needed, reach = (int(cell.value) if cell else 0 for cell in cells)
    return needed, reach


def detector_type(unit: Unit) -> str:
    """A submarine in port is a surface unit [17.1.3]."""
    return "surface" if unit.in_port else unit.type


def row(unit: Unit, target: str) -> str:
    """The unit's row of the table, if it has one. Only EWDA and patrol aircraft search the sea."""
    if target in _UNLISTED and _UNLISTED[target].match(unit.model):
        return ""
    if not unit.is_air:
        return detector_type(unit)
    if unit.type == "mpa" or unit.role == "patrol" or _LISTED.match(unit.model):
        return "mpa"
    return "air" if target == "air" else ""


def handicapped(needed: int, low: int, *, single: bool = False, stealth: bool = False) -> Look:
    """An attempt at a helicopter [13.2], a single sortie [30.9] or a stealth aircraft [30.11]."""
    return Look(halved(needed) if single else needed, [(low, "helicopter")], 2 if stealth else 1)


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
    look = handicapped(needed, HELICOPTER_DRM[side] if target == "helicopter" else 0)
    is_found, working = look.read(t.roll(D10, "detection", prompt=f"{DETECTORS[detector]} needs {needed} or less"))
    t.say(f"{DETECTORS[detector]} at range {range} needs {needed} or less, {working}.", "13.2", "working")
    if (detector, target) == ("air", "surface"):
        t.say("Only the aircraft that this rule lists may search for ships.", "13.2", "notice")
    return {"possible": True, "detected": is_found}


@step("search-in-reach", rules=["13.2"])
def search_in_reach(t: Table, marker: Id, also: Sequence[Id] = (), ahead: str = "") -> None:
    """Every enemy unit known to be in reach tries for a marker; those in `also` share its hex.

    One that will be closer to the hex `ahead`, in the same range band, keeps its try for there.
    """
    target = t.find(Marker, marker)
    if not target or not target.covered:
        return
    if t.blind:
        t.then(scouting.look_around, marker=marker)
        return
    side = t.enemy(target.side)
    together = Span(0, target.hex[:1].isalpha())
    close = {unit.id: together for unit in t.each(Unit, also) if untried(t, unit, target, together)}
    near = {id: span for id, span in in_reach(t, side, target).items() if not _waits(t, t.get(Unit, id), span, ahead)}
    spans = near | close
    # A try in each hex of a flight would show a hidden unit's range, and so what it is.
    is_routed = any(unit.routed for unit in units.stack(t, target))
    hidden = [unit.id for unit in t.each(Unit, spans) if is_routed and not unit.is_air and unit.is_hidden(t)]
    search(t, side, target, {id: span for id, span in spans.items() if id not in hidden})
    search(t, side, t.fresh(target), {id: spans[id] for id in hidden}, secret=True)


def _waits(world: World, unit: Unit, span: Span, ahead: str) -> bool:
    return scouting.keeps_its_try(world, unit, span, where(world, unit), ahead)


def is_out(world: World, unit: Unit) -> bool:
    """An ADN site whose sector is out of service detects nothing [16.8]."""
    return unit.type == "adn" and adn.state(world, world.get(units.Unit, unit.id)) == "out"
