"""The Missile Table, a missile's reach, and the roll to hit [15.1.4, 17.3.1]."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from referee.engine import hexes
from referee.engine.dice import D10, D100
from referee.engine.forms.fields import Field, choice, flag, number
from referee.engine.map import terrain
from referee.engine.play.declare import procedure
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.words import count, slug, titled
from referee.rules.red_strike.battlefield import weather
from referee.rules.red_strike.counters.rolling import at_most
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike import track
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import in_hexes

CHART = "missiles"
WARHEADS = {
    "HE": "High explosive",
    "chemical": "Chemical",
    "small": "Small nuclear",
    "medium": "Medium nuclear",
    "massive": "Massive nuclear",
}
NUCLEAR = ("small", "medium", "massive")
UNSCOUTED = {"d100": 20, "d10": 2}
_LABELS = {
    "targets": "It attacks",
    "range": "Its range",
    "HE": "HE Hit Number",
    "die": "Its Hit Numbers are",
    "hits": "Hits from a success on a d100",
}


@dataclass(frozen=True)
class Missile:
    """A row of the table."""

    name: str
    targets: str
    range: int
    die: str
    hits: int
    numbers: Mapping[str, int]
    """The Hit Number of each warhead it has."""

    @property
    def at_sea(self) -> bool:
        return self.targets in ("naval", "submarine")

    def suits(self, target: Unit) -> bool:
        """A vessel in port is a surface unit [17.2.2]."""
        if target.is_naval:
            return self.targets == ("submarine" if target.is_submerged else "naval")
        if self.targets == "radar":
            return target.type == "adn" or target.role == "hq"
        return self.targets == "ground" and not target.is_air and target.type != "ewda"


def row_of(world: World, name: str) -> str:
    rows = (*world.game.charts[CHART].rows, *(row for chart, row, _ in world.box if chart == CHART))
    return next((row for row in rows if slug(row) == slug(name)), name)


def missing_fields(world: World, name: str, side: str) -> list[Field]:
    """The cells of this missile's row that nobody has entered. Most missiles have no special warhead."""
    chart = world.game.charts[CHART]
    fields = []
    for column in (each for each in chart.columns if not world.cell(CHART, row_of(world, name), each, side)):
        if column in WARHEADS and column != "HE":
            fields.append(chart.cell_field(column, label=f"{WARHEADS[column]} Hit Number", default=0, more=True))
        else:
            fields.append(chart.cell_field(column, label=_LABELS.get(column, titled(column))))
    likely = {"cell:hits": 1, "cell:die": "d100"}
    fields = [replace(field, default=likely.get(field.name, field.default)) for field in fields]
    help = f"Read {name}'s row from your Missile Table. It is asked once: give any other warheads under More choices."
    return [replace(fields[0], help=help), *fields[1:]] if fields else []


def missile_named(world: World, name: str, side: str) -> Missile | None:
    """None until its whole row is known to `side`."""
    row = row_of(world, name)
    columns = world.game.charts[CHART].columns
    cells = {column: cell.value for column in columns if (cell := world.cell(CHART, row, column, side))}
    if len(cells) < len(columns):
        return None
    numbers = {warhead: int(cells[warhead]) for warhead in WARHEADS if cells[warhead]}
    return Missile(row, cells["targets"], int(cells["range"]), cells["die"], int(cells["hits"]), numbers)


def by_sea(world: World, start: str, end: str, reach: int, *, inshore: bool = False) -> bool:
    """Whether `end` is within reach without passing over painted land, nor coast unless `inshore` [17.3, 17.3.1]."""

    def is_open(hex: str) -> bool:
        features = terrain.features(world, hex) or ()
        return hex in (start, end) or "land" not in features or (inshore and "coast" in features)

    if hexes.is_lettered(start) == hexes.is_lettered(end):
        return _steps(world, start, end, in_hexes(reach, strategic=hexes.is_lettered(start)), is_open) is not None
    strategic, operational = (start, end) if hexes.is_lettered(start) else (end, start)
    reach -= bands.MAP_CHANGE  # [22.2]
    return any(
        _steps(world, edge, operational, reach - steps * bands.STRATEGIC_HEX, is_open) is not None
        for gate, edges in bands.crossings(world).items()
        if (steps := _steps(world, gate, strategic, reach // bands.STRATEGIC_HEX, is_open)) is not None
        for edge in edges
    )


def _steps(world: World, start: str, end: str, most: int, is_open: Callable[[str], bool]) -> int | None:
    """The length of the shortest way through open hexes of one map, if it is no more than `most`."""
    grid = world.grid(start)
    seen = {start}
    reached = {start}
    for steps in range(most + 1):
        if end in reached:
            return steps
        onward = (hex for hex in reached if is_open(hex) and (world.distance(hex, end) or 0) <= most - steps)
        reached = {hex for here in onward for hex in hexes.neighbours(here, grid)} - seen
        seen |= reached
    return None


def stand_off_range(world: World, missile: Missile) -> int:
    """Bad weather halves it [30.14]."""
    return halved(missile.range) if weather.bad(world) else missile.range


def in_range(world: World, start: str, end: str, reach: int) -> bool | None:
    """None if the app cannot measure."""
    span = bands.span(world, start, end)
    return span and span.range <= in_hexes(reach, strategic=span.strategic)


def reaches(world: World, missile: Missile, start: str, end: str) -> bool | None:
    reach = stand_off_range(world, missile)
    is_near = in_range(world, start, end, reach)
    return is_near and (not missile.at_sea or by_sea(world, start, end, reach))


def percent_roll(t: Table, who: str, needed: int, modifiers: track.Modifiers, side: str = "") -> bool:
    prompt = f"{who} {at_most(needed, sum(value for value, _ in modifiers))}"
    roll, working = track.modified(t.roll(D100, "missile", side, prompt=prompt), modifiers)
    t.say(f"{who} needs {needed} or less, {working}: {'a hit' if roll <= needed else 'a miss'}.", "15.1.4", "working")
    return roll <= needed


@procedure(
    "missile",
    "Missile strike",
    ["15.1.4", "15.1.5", "15.1.6", "17.3.1"],
    number("number", "Hit Number", 1, 100),
    choice("die", "It is", {"d100": "A percentage", "d10": "A rating, against a ship"}, default="d100"),
    flag("unscouted", "The target is a unit with no Recon marker"),
    number("hits", "Hits from a success on a d100", 0, 20, default=1),
    number("ecm", "The ship's ECM, against a rating", default=0),
)
def missile_roll(t: Table, number: int, die: str, unscouted: bool, hits: int, ecm: int) -> dict[str, Any]:
    modifiers = [(UNSCOUTED[die], "not reconnoitred")] if unscouted else []
    if die == "d10":
        box, hits = track.fire(t, track.Shot("Missile", number, "air-naval", "15.1.4", ecm, modifiers))
        return {"hit": box is not None, "hits": hits}
    is_hit = percent_roll(t, "The missile", number, modifiers)
    scored = hits if is_hit else 0
    t.say(f"{count(scored, 'hit')}.", "15.1.4", "working")
    return {"hit": is_hit, "hits": scored}


PATRIOT_STOPS = 7


def patriot_stops(t: Table, side: str = "", aim: str = "its target") -> bool:
    roll = t.roll(D10, "Patriot", side, prompt=f"against the missile at {aim}, {at_most(PATRIOT_STOPS)}")
    outcome = "the missile is shot down" if roll <= PATRIOT_STOPS else "the missile gets through"
    t.say(f"Patriot needs {PATRIOT_STOPS} or less, rolled {roll}: {outcome}.", "26.4", "working")
    return roll <= PATRIOT_STOPS


@procedure("patriot", "Patriot against a missile", ["26.4"])
def patriot_roll(t: Table) -> dict[str, Any]:
    return {"stopped": patriot_stops(t)}
