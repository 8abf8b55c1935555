"""Reading the Ranged Characteristics Summary for detection by range band [24]."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from referee.engine.actions.common import write_cells
from referee.engine.dice import D10
from referee.engine.forms.fields import Fields, Values, choice, current, flag, number
from referee.engine.play.declare import action, procedure
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.steps import Option
from referee.engine.words import natural, slug
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import SIDES
from referee.rules.red_strike.detection import detection_table
from referee.rules.strike.blind import readiness
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import Unit
from referee.rules.strike.detection.sensors import FARTHEST

CHART = "range-detection"
BY_BAND = Option(
    flag("range_bands", "Detection by range band [24]", help="Part of the Advanced Game, and usable alone."),
    "Optional rules",
)
_SEEKS = {"submarine": ("surface", "submarine"), "ground": ("air",), "adn": ("air",), "base": (), "installation": ()}
_MODELS = {r"e-?3": "E-3A", r"e-?2": "E-2", r"br\.?-?1150": "Br1150"}
_NATIONS = {"us": "US", "usa": "US", "united-states": "US", "ussr": "Soviet", "soviet-union": "Soviet"}


def in_use(world: World) -> bool:
    return advanced(world) or bool(world.option("range_bands"))


def seeks(unit: Unit, target: str) -> bool:
    return target in _SEEKS.get(detection_table.detector_type(unit), (target,))


def row(world: World, unit: Unit, target: str) -> str:
    """The row for its model, else its nation's type, else its side's. If none is filled in, the first of those."""
    model = next((name for pattern, name in _MODELS.items() if re.match(pattern, slug(unit.model))), unit.model)
    nation = _NATIONS.get(slug(unit.nation), unit.nation)
    kind = {"hq": "HQ", "patrol": "mpa"}.get(unit.role, detection_table.detector_type(unit))
    names = [model if unit.is_air or unit.type == "ewda" else "", nation and f"{nation} {kind}"]
    rows = [f"{name} v {target}" for name in (*names, f"{SIDES[unit.side]} {kind}") if name]
    return next((each for each in rows if world.cell(CHART, each, "max", unit.side)), rows[0])


def reach(world: World, unit: Unit, target: str) -> int | None:
    """A row that has not been entered may reach as far as any: its numbers are asked for as they come up."""
    if not seeks(unit, target):
        return None
    cell = world.cell(CHART, row(world, unit, target), "max", unit.side)
    if cell is None:
        return FARTHEST
    return None if cell.value < 0 else int(cell.value)


def is_guessed(world: World, unit: Unit, target: str) -> bool:
    """Its reach is only the farthest that any unit has, for want of its row."""
    return in_use(world) and not world.cell(CHART, row(world, unit, target), "max", unit.side)


def least_reach(world: World, unit: Unit, target: str) -> int | None:
    """The greatest range at which its row is known to have a number."""
    name = row(world, unit, target)
    cells = ((n, world.cell(CHART, name, column(Span(n)), unit.side)) for n in range(FARTHEST + 1))
    return max((n for n, cell in cells if cell and cell.value), default=None)


def column(span: Span) -> str:
    return f"Strat {span.range}" if span.strategic else str(span.range)


def _columns(farthest: int) -> list[str]:
    spans = [*(Span(n) for n in range(FARTHEST + 1)), *(Span(n, True) for n in range(3))]
    return [column(span) for span in spans if farthest >= 0 and bands.within(span, farthest)]


def _gaps(world: World, side: str, name: str) -> list[str]:
    farthest = world.cell(CHART, name, "max", side)
    return [c for c in _columns(farthest.value) if not world.cell(CHART, name, c, side)] if farthest else ["max"]


def unfinished_rows(world: World, side: str) -> Iterable[str]:
    units = world.all(Unit, side) if in_use(world) else ()
    kinds = {u.likeness(): u for u in units if not u.lost}.values()
    rows = {row(world, u, target) for u in kinds for target in ("air", "surface", "submarine") if seeks(u, target)}
    return sorted((name for name in rows if _gaps(world, side, name)), key=natural)


OWN_ROWS = readiness.Requirement("Your units' detection ranges", unfinished_rows, "Use “Enter detection ranges”.")


def _row_form(view: View, chosen: Values) -> Fields:
    rows = {name: name for name in unfinished_rows(view, view.viewer)}
    which = choice("row", "Row", rows, default=next(iter(rows), None), refresh=True)
    if not (name := current(which, chosen)):
        return [which]
    chart = view.game.charts[CHART]
    known = view.cell(CHART, name, "max", view.viewer)
    farthest = chart.cell_field("max", name="max", default=known.value if known else None, refresh=True)
    limit = current(farthest, chosen)
    blank = [c for c in _columns(-1 if limit is None else limit) if not view.cell(CHART, name, c, view.viewer)]
    return [which, farthest, *(replace(chart.cell_field(c), name=c) for c in blank)]


@action(
    "enter-ranges",
    "Enter detection ranges",
    group="Detection",
    rules=["24"],
    form=_row_form,
    when=in_use,
    undo="free",
    verb="Save",
    help="From your Ranged Characteristics Summary. The other side is not told which rows you need.",
)
def enter_ranges(t: Table, /, row: str, **cells: int) -> None:
    write_cells(t, CHART, row, cells, t.side)


@procedure(
    "detect-adv",
    "Detection by range band",
    ["24"],
    number("number", "The Summary's number at that range", 0, 9),
    choice(
        "helicopter",
        "Target",
        {"no": "Any other", "wp": "WP helicopter on CAS", "nato": "NATO helicopter on CAS"},
        default="no",
    ),
    flag("single", "A single sortie [30.9]", more=True),
    flag("stealth", "A stealth aircraft in the same hex [30.11]", more=True),
)
def band_roll(t: Table, number: int, helicopter: str, single: bool, stealth: bool) -> dict[str, Any]:
    low = 0 if helicopter == "no" else detection_table.HELICOPTER_DRM[t.enemy(helicopter)]
    look = detection_table.handicapped(number, low, single=single, stealth=stealth)
    is_found, working = look.read(t.roll(D10, "detection", prompt=f"the detector needs {look.needed} or less"))
    t.say(f"It needs {look.needed} or less, {working}.", "24", "working")
    return {"detected": is_found}
