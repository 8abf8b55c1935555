"""The Naval Log Sheets, what is known of the enemy, and the scenario's conditions and score."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.play.declare import Panel, display
from referee.engine.state.world import View
from referee.engine.steps import Bars, Gauge
from referee.engine.things import UMPIRE, Card
from referee.engine.words import listed, signed, titled
from referee.rules.baltic.counters import geography
from referee.rules.baltic.counters.conditions import WEATHER, sweden_is_open, today
from referee.rules.baltic.counters.ships import Ship, TaskForce, afloat, ships_of, status_of
from referee.rules.baltic.flights.csar import Crew
from referee.rules.baltic.scenario import weather
from referee.rules.baltic.scenario.victory import Award, score


@dataclass(frozen=True)
class Line:
    """One ship's card."""

    ship: Ship
    boxes: Sequence[tuple[str, bool]]
    """Its damage track: the status that each box brings, and whether it is ticked."""
    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Sheet:
    card: Card
    force: TaskForce | None
    lines: Sequence[Line]


def _line(view: View, ship: Ship) -> Line:
    limit = ship.limit or 0
    boxes = [(status_of(n, limit), n <= ship.dp) for n in range(1, limit + 1)]
    return Line(ship, boxes, ship.system_rows(view.owns(ship)))


def _sheets(view: View, sides: Sequence[str]) -> list[Sheet]:
    sheets = []
    for side in sides:
        for force in afloat(view, side):
            sheets.append(Sheet(force.card(view), force, [_line(view, ship) for ship in ships_of(view, force)]))
        if ashore := [_line(view, ship) for ship in view.all(Ship, side) if not ship.force]:
            sheets.append(Sheet(Card("In no task force"), None, ashore))
    return sheets


@display("naval-log", "Naval log", template="baltic/log.html", when=lambda view: view.is_side or view.viewer == UMPIRE)
def naval_log(view: View) -> list[Sheet]:
    return _sheets(view, [view.viewer] if view.is_side else view.sides)


@display("contacts", "Known task forces", template="baltic/log.html", when=lambda view: view.viewer != UMPIRE)
def contacts(view: View) -> list[Sheet]:
    return _sheets(view, [side for side in view.sides if side != view.viewer])


def _weather(view: View) -> str:
    return listed(label for name, label in WEATHER.items() if view.option(name)) or "Clear"


@display("conditions", "Conditions and score")
def conditions(view: View) -> list[Panel]:
    date = today(view)
    open_to = [view.side_name(side) for side in view.sides if sweden_is_open(side, date)]
    rows = [
        ("Date", f"{date[1]} {titled(view.option('month'))}, {'night' if view.option('night') else 'day'}"),
        ("Weather", _weather(view)),
        *((titled(name), line) for name, line in geography.borders(date).items()),
        ("Sweden", f"open to {listed(open_to)}" if open_to else "closed to both sides"),
        *((f"{view.side_name(s)} Naval Detection Level", view.option(f"{s}_level")) for s in view.sides),
    ]
    panels = [Panel("Conditions", rows=rows, note=" ".join(t for n, t in weather.EFFECTS.items() if view.option(n)))]
    for side in view.sides:
        awards = [(each.turn, each.name, signed(each.points)) for each in view.all(Award, side)]
        panels.append(Panel(f"{view.side_name(side)}: {score(view, side)} VP", ("Turn", "For", "VP"), awards))
    if crews := [(crew.name, crew.fate) for crew in view.all(Crew)]:
        panels.append(Panel("Downed crews", rows=crews))
    return panels


def _sky(view: View) -> list[tuple[str, str]]:
    sky = _weather(view)
    if view.option("night"):
        sky += ", night"
    return [("Weather", sky)]


def _scores(view: View) -> list[tuple[str, str]]:
    return [(f"{view.side_name(side)} VP", str(score(view, side))) for side in view.sides]


def _bars(view: View) -> list[Bars]:
    return [Bars("Victory points", [(view.side_name(side), side, score(view, side)) for side in view.sides])]


SKY = Gauge(_sky)
SCORES = Gauge(_scores, _bars)
