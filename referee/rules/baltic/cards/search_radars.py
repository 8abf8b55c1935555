"""The Surface Search Radar Table: finding an aircraft's line, and reading it as printed [2.81]."""

import re

from referee.engine.cards import ChartCard
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.words import bare

CHART = "surface-radar"
_BAND = r"([0-9]+) ?(?:\+|[-–−] ?([0-9]+)) ?: ?([+−–-]?) ?([0-9]+)"

CARD = ChartCard(
    CHART,
    ("aircraft", "name", "type"),
    {
        "radar": ("radar name",),
        "column": ("col",),
        "range": ("detect", "detection", "rng", "search"),
        "arcs": ("arc",),
        "relay range": ("relay", "data relay"),
        "modifier beyond": (),
        "modifier": (),
    },
    lambda aircraft, cells, notes: (aircraft, cells),
)


def _marks(row: str) -> set[str]:
    """The aircraft that one line stands for: "X-1A/C" is the X-1A and X-1C, and "X-2 Owl" is also the X-2."""
    first, *others = re.split(r"(?:(?<=[0-9])|(?<=[0-9][A-Z]))/", row)
    stem = first.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    names = [first, *(stem + each if len(each) <= 2 and each.isalpha() else each for each in others)]
    designations = [word for name in names for word in name.split()[:1] if re.search(r"[0-9]", word)]
    return set(map(bare, (*names, *designations)))


def radar_row(world: World, aircraft: str, private: str = "") -> str:
    """The table's own spelling of an aircraft, if just one line is for it."""
    rows, _ = world.headings(CHART, private)
    exact = [row for row in rows if bare(row) == bare(aircraft)]
    among = [row for row in rows if bare(aircraft) in _marks(row)]
    if exact:
        return exact[0]
    if len(among) == 1:
        return among[0]
    return aircraft or "Unnamed aircraft"


def _cell(t: Table, aircraft: str, column: str, private: str) -> str:
    return str(t.chart(CHART, radar_row(t, aircraft, private), column, private=private))


def _hexes(printed: str) -> int:
    return int(re.findall(r"[0-9]+", printed)[0])


def search_range(t: Table, aircraft: str, private: str = "") -> int:
    return _hexes(_cell(t, aircraft, "range", private))


def printed_range(view: View, aircraft: str) -> int:
    """0 if its line is not in the box."""
    cell = view.cell(CHART, radar_row(view, aircraft, view.viewer), "range", view.viewer)
    return _hexes(str(cell.value)) if cell else 0


def search_column(t: Table, aircraft: str, private: str = "") -> str:
    return _cell(t, aircraft, "column", private)


def relay_range(t: Table, aircraft: str, private: str = "") -> int:
    return int(_cell(t, aircraft, "relay range", private))


def range_modifier(t: Table, aircraft: str, range: int, private: str = "") -> int:
    """ "16+: -1" holds at 16 hexes too. A bare range leaves its modifier to the two columns for that."""
    printed = _cell(t, aircraft, "range", private)
    if printed.isdecimal():
        is_far = range > int(_cell(t, aircraft, "modifier beyond", private))
        return int(_cell(t, aircraft, "modifier", private)) if is_far else 0
    for least, most, sign, size in sorted(re.findall(_BAND, printed), key=lambda band: -int(band[0])):
        if int(least) <= range <= int(most or range):
            return int(size) if sign in ("", "+") else -int(size)
    return 0


def as_printed(view: View, aircraft: str) -> str:
    """For its owner's form: only the board shows whether a task force is within the radar's arcs."""
    row = radar_row(view, aircraft, view.viewer)
    radar, range, arcs = (view.cell(CHART, row, column, view.viewer) for column in ("radar", "range", "arcs"))
    if not (range and arcs and arcs.value):
        return ""
    return f"{radar.value if radar else 'Radar'}: {range.value}. Search arcs: {arcs.value}."


def has_blind_arcs(view: View, aircraft: str) -> bool:
    arcs = view.cell(CHART, radar_row(view, aircraft, view.viewer), "arcs", view.viewer)
    return bool(arcs and str(arcs.value).casefold() not in ("", "all", "360"))
