"""Supply points that come in each turn, and the WP's lines of communication [8.6, 19.2, 21.2]."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.engine.declare import action, step
from referee.engine.fields import Fields, Values, choice, number, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.table import Table
from referee.engine.things import Id, Public, Thing
from referee.engine.turns import Turn, during, in_phase
from referee.engine.words import count
from referee.engine.world import View, World
from referee.rules.red_strike import hexmarks, railways
from referee.rules.red_strike.options import advanced
from referee.rules.red_strike.schedule import Reinforcement
from referee.rules.strike import ledger

LINES = ("1", "2", "3", "4")
SOURCES = {"nato": {"ports": "ports and map edges"}, "wp": {f"line{n}": f"line {n}" for n in LINES}}
REPAIR_COST = 2


@dataclass(frozen=True, kw_only=True)
class Income(Thing):
    """What each source pays. It stands until it is changed."""

    kind = "income"

    rates: dict[str, int] = field(default_factory=dict)
    paid: dict[str, int] = field(default_factory=dict)
    turn: int = 0
    """The one that `paid` is for."""


@dataclass(frozen=True, kw_only=True)
class Lines(Public):
    """What the app has been told of the lines of communication."""

    kind = "lines"

    through: dict[str, str] = field(default_factory=dict)
    """The line in each hex that has been interdicted."""
    repaired: dict[str, int] = field(default_factory=dict)
    """The last game turn with a repair, by line, or by hex where the line is not known."""


def is_broken(world: World, line: str) -> bool:
    return any(each == line and hexmarks.interdicted(world, hex) for hex, each in world.one(Lines).through.items())


def _pay(t: Table, side: str) -> None:
    """Bring this turn's payments up, or down, to the rates."""
    income, turn = t.one(Income, side), t.one(Turn).number
    paid = income.paid if income.turn == turn else {}
    due = {source: 0 if is_broken(t, source.removeprefix("line")) else rate for source, rate in income.rates.items()}
    for source, points in due.items():
        name = SOURCES[side][source]
        if points != income.rates[source]:
            t.tell(side, f"Nothing comes by {name}: it is broken.", "21.2", "notice")
        reason = f"income by {name}{', corrected' * bool(paid.get(source))}"
        ledger.record(t, side, points - paid.get(source, 0), reason, "8.6")
    t.change(income, paid=due, turn=turn)
    if (total := sum(due.values())) != sum(paid.values()) and ledger.is_public(t):
        others = [viewer for viewer in t.everyone if viewer != side]
        t.tell(others, f"{t.side_name(side)}'s income this turn is {total} SP.", "8.6", "working")


@step("pay-income", rules=["8.6"], on="enter:supply")
def pay_income(t: Table) -> None:
    for income in t.all(Income) if ledger.tracked(t) else ():
        _pay(t, income.side)


def _income_form(view: View, chosen: Values) -> Fields:
    rates = view.one(Income, view.viewer).rates
    return [
        number(source, f"By {name}", 0, 999, default=rates.get(source, 0))
        for source, name in SOURCES[view.viewer].items()
    ]


@action(
    "set-income",
    "Set supply income",
    group="Supply",
    rules=["8.6", "21.2", "21.3"],
    form=_income_form,
    when=ledger.tracked,
    now=during("supply"),
    undo="free",
    verb="Save",
    help="This turn's figures from your Supply Table. They are paid now, and in every Supply Phase until you change "
    "them. Convoys and cards come on top.",
)
def set_income(t: Table, /, **rates: int) -> None:
    t.require(in_phase(t, "supply"), "Income arrives in the Supply Phase.", "8.6")
    t.change(t.one(Income, t.side), rates=rates)
    t.say(f"Your income is set at {sum(rates.values())} SP a turn.", "8.6")
    _pay(t, t.side)


@step("break-line", rules=["21.2", "12.5"], on="interdicted")
def break_line(t: Table, hex: str) -> None:
    if not advanced(t) or not is_lettered(hex) or t.side != "nato":
        return
    options = {line: f"Line {line}" for line in LINES} | {"none": "None"}
    title, help = f"Which line of communication runs through {hex}?", "Number them as in the WP's income and schedule."
    known = t.one(Lines).through
    line = known.get(hex) or t.ask(t.side, title, choice("line", "Line", options), rule="21.2", help=help)["line"]
    t.change(t.one(Lines), through=known | {hex: line})
    if line in LINES:
        for each in t.all(Reinforcement, "wp"):
            if (each.way, each.number) == ("line", int(line)) and each.due > t.one(Turn).number:
                t.change(each, due=each.due + 1)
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
    now=during("end"),
    undo="free",
    verb="Repair",
    help=f"{REPAIR_COST} SP a hit, and one hit a line each turn.",
)
def repair_line(t: Table, hexes: Sequence[Id]) -> None:
    t.require(in_phase(t, "end"), "Repairs are made in the End Stage.", "19.2")
    for mark in t.each(hexmarks.HexMark, hexes):
        lines, turn, railway = t.one(Lines), t.one(Turn).number, t.one(railways.Railway, t.side)
        line = lines.through[mark.hex] if lines.through.get(mark.hex) in LINES else mark.hex
        t.require(lines.repaired.get(line) != turn, f"The line through {mark.hex} has had this turn's repair.", "19.2")
        ledger.spend(t, t.side, REPAIR_COST, f"repair of the line in {mark.hex}", "19.2")
        t.change(lines, repaired=lines.repaired | {line: turn})
        t.change(railway, lost=railway.lost + 1)
        if not (left := t.change(mark, hits=mark.hits - 1).hits):
            t.remove(mark)
        t.announce(f"The line in {mark.hex} is repaired: {count(left, 'hit')} left.", "19.2", "board")
