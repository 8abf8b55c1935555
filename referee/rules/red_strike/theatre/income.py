"""Supply points that come in each turn, and the WP's lines of communication [8.6, 19.2, 21.2]."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from referee.engine.forms.fields import Fields, Values, choice, choices, number
from referee.engine.forms.unit_fields import pick_many
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id, Thing
from referee.engine.words import count, natural
from referee.rules.red_strike.battlefield import command, hexmarks, railways
from referee.rules.red_strike.battlefield.railways import NO_LINE, Lines
from referee.rules.red_strike.battlefield.schedule import Reinforcement
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.naval import ports
from referee.rules.red_strike.politics.objectives import is_captured, is_ruined
from referee.rules.strike import ledger

LINES = ("1", "2", "3", "4")
TYPED = {"nato": {"ports": "ports and map edges"}, "wp": {f"line{n}": f"line {n}" for n in LINES}}
"""The sources whose figures a player may type."""
NATO_TABLE, WP_TABLE = "nato-supply", "wp-supply"
REPAIR_COST = 2


@dataclass(frozen=True, kw_only=True)
class Income(Thing):
    """What each source pays. A rate stands until it is changed, or the WP's table has a new one."""

    kind = "income"

    rates: dict[str, int] = field(default_factory=dict)
    closed: tuple[str, ...] = ()
    """The rows of NATO's table that it has declared lost."""
    paid: dict[str, int] = field(default_factory=dict)
    turn: int = 0
    """The one that `paid` is for."""


def is_broken(world: World, line: str) -> bool:
    return any(each == line and hexmarks.interdicted(world, hex) for hex, each in world.one(Lines).through.items())


def _figures(world: World, chart: str, places: Mapping[str, tuple[str, str]]) -> dict[str, int]:
    """Those that the owner has entered, from the columns for playing with cards or without [8.6]."""
    suffix = " with cards" if world.option("cards") else ""
    cells = {source: world.cell(chart, row, column + suffix) for source, (row, column) in places.items()}
    return {source: int(cell.value) for source, cell in cells.items() if cell}


def _nato_sources(world: World) -> dict[str, int]:
    rows = sorted({row for chart, row, _ in world.box if chart == NATO_TABLE}, key=natural)
    return _figures(world, NATO_TABLE, {row: (row, "SP") for row in rows})


def _is_taken(world: World, hex: str) -> bool:
    """Troops that are out of supply no longer block a map edge [8.4]."""
    troops = command.seen_in(world, hex, "wp")
    return is_captured(world, "nato", hex) or any(unit.supply != "out" or ports.is_port(world, hex) for unit in troops)


def _is_closed(world: World, income: Income, source: str) -> bool:
    """A row of NATO's table that names its hex closes by what the app knows of that hex [8.4, 8.6]."""
    if income.side == "wp":
        return is_broken(world, source.removeprefix("line"))
    return source in income.closed or any(
        _is_taken(world, hex)
        or is_ruined(world, hex)
        or (ports.is_port(world, hex) and ports.closure(world, "nato", hex))
        or hexmarks.interdicted(world, hex)
        for hex in re.findall(r"\b[0-9]{4}\b", source)
    )


def _pay(t: Table, side: str) -> None:
    """Bring this turn's payments up, or down, to the rates."""
    income = t.one(Income, side)
    turn = t.one(Turn).number
    paid = income.paid if income.turn == turn else {}
    rates = (_nato_sources(t) if side == "nato" else {}) | income.rates
    due = {source: 0 if _is_closed(t, income, source) else rate for source, rate in rates.items()}
    for source, points in due.items():
        name = TYPED[side].get(source, source)
        if points != rates[source]:
            t.tell(side, f"Nothing comes by {name}: it is cut.", "21.2" if side == "wp" else "8.4", "notice")
        reason = f"income by {name}, corrected" if paid.get(source) else f"income by {name}"
        ledger.record(t, side, points - paid.get(source, 0), reason, "8.6")
    if due:
        t.change(income, paid=due, turn=turn)
    if (total := sum(due.values())) != sum(paid.values()) and ledger.is_public(t):
        others = [viewer for viewer in t.everyone if viewer != side]
        t.tell(others, f"{t.side_name(side)}'s income this turn is {total} SP.", "8.6", "working")


@step("pay-income", rules=["8.6"])
def pay_income(t: Table) -> None:
    if not ledger.tracked(t):
        return
    turn = str(t.one(Turn).number)
    wp = t.one(Income, "wp")
    if rates := _figures(t, WP_TABLE, {source: (turn, name) for source, name in TYPED["wp"].items()}):
        t.change(wp, rates=wp.rates | rates)
    for side in t.sides:
        _pay(t, side)


def _income_form(view: View, chosen: Values) -> Fields:
    income = view.one(Income, view.viewer)
    fields = [
        number(source, f"By {name}", 0, 999, default=income.rates.get(source, 0))
        for source, name in TYPED[view.viewer].items()
    ]
    if view.viewer == "wp" or not (sources := _nato_sources(view)):
        return fields
    options = {source: f"{source}\n{points} SP" for source, points in sources.items()}
    closed = [source for source in income.closed if source in sources] or None
    return [
        choices("closed", "Captured, mined or cut off", options, optional=True, default=closed),
        replace(fields[0], label="On top of the Supply Table"),
    ]


@action(
    "set-income",
    "Set supply income",
    group="Supply",
    rules=["8.6", "21.2", "21.3"],
    form=_income_form,
    when=ledger.tracked,
    now=always,
    undo="free",
    verb="Save",
    help="It counts from this turn until you change it. A Supply Table entered in your box pays by itself. Convoys "
    "and cards come on top.",
)
def set_income(t: Table, /, closed: Sequence[str] = (), **rates: int) -> None:
    t.change(t.one(Income, t.side), rates=rates, closed=closed)
    _pay(t, t.side)
    t.say(f"Your income this turn is {sum(t.one(Income, t.side).paid.values())} SP.", "8.6")


@step("break-line", rules=["21.2", "12.5"])
def break_line(t: Table, hex: str) -> None:
    if not advanced(t) or not is_lettered(hex) or t.side != "nato":
        return
    options = {line: f"Line {line}" for line in LINES} | {NO_LINE: "None"}
    title = f"Which line of communication runs through {hex}?"
    help = "Number them as in the WP's income and schedule."
    known = t.one(Lines).through
    line = known.get(hex) or t.ask(t.side, title, choice("line", "Line", options), rule="21.2", help=help)["line"]
    t.change(t.one(Lines), through=known | {hex: line})
    if line in LINES:
        for each in t.all(Reinforcement, "wp"):
            if (each.way, each.number) == ("line", int(line)) and each.due:
                t.change(each, due=max(each.due, t.one(Turn).number) + 1)
        t.announce(
            f"Line {line} is broken: it pays no supply, and its reinforcements come a turn later.", "21.2", "result"
        )


@action(
    "repair-line",
    "Repair a line of communication",
    group="Supply",
    rules=["19.2"],
    form=lambda view, chosen: [pick_many("hexes", "Remove one hit from", railways.line_damage(view))],
    when=lambda view: view.viewer == "wp",
    now=always,
    undo="free",
    verb="Repair",
    help=f"{REPAIR_COST} SP a hit, and one hit a line each turn.",
)
def repair_line(t: Table, hexes: Sequence[Id]) -> None:
    for mark in t.each(hexmarks.HexMark, hexes):
        lines = t.one(Lines)
        turn = t.one(Turn).number
        railway = t.one(railways.Railway, t.side)
        line = lines.through[mark.hex] if lines.through.get(mark.hex) in LINES else mark.hex
        t.require(lines.repaired.get(line) != turn, f"The line through {mark.hex} has had this turn's repair.", "19.2")
        ledger.spend(t, t.side, REPAIR_COST, f"repair of the line in {mark.hex}", "19.2")
        t.change(lines, repaired=lines.repaired | {line: turn})
        if railways.is_on_a_line(t, mark.hex):
            t.change(railway, lost=railway.lost + 1)
        if not (left := t.change(mark, hits=mark.hits - 1).hits):
            t.remove(mark)
        t.announce(f"The line in {mark.hex} is repaired: {count(left, 'hit')} left.", "19.2", "board")
