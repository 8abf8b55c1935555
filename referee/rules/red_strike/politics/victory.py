"""Victory points and the end of the game [19.1, 20]."""

from dataclasses import dataclass

from referee.engine.actions import ending
from referee.engine.forms.fields import Fields, Values, choice, number, text
from referee.engine.play.declare import Panel, action, display, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.steps import Bars, Gauge, Option
from referee.engine.things import UMPIRE, Public, Thing
from referee.engine.words import signed
from referee.rules.red_strike.battlefield.control import Front
from referee.rules.red_strike.counters.units import SIDES
from referee.rules.strike import practice_score

LAST_TURN = Option(number("last_turn", "Last game turn", 1, 99, default=15), "Victory", guards=True)
MARGINS = Option(
    text(
        "victory_margins",
        "Margins for a tactical, a strategic and a dominant victory",
        optional=True,
        pattern=r"[0-9]{1,3}([ ,;/]+[0-9]{1,3}){2}",
        help="Three numbers from your scenario, such as 10 20 30.",
    ),
    "Victory",
)
LEVELS = ("marginal", "tactical", "strategic", "dominant")


@dataclass(frozen=True, kw_only=True)
class Award(Thing):
    """One line of a side's victory points."""

    kind = "award"

    turn: int = 0
    points: int = 0
    reason: str = ""
    secret: bool = False
    known_to: str = ""
    """Whose secret it is, if not the side that gains by it."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer == (self.known_to or self.side) or not self.secret else None


@dataclass(frozen=True, kw_only=True)
class Outcome(Public):
    kind = "outcome"

    winner: str = ""
    text: str = ""
    is_on_points: bool = False


def _awarded(world: World, side: str) -> int:
    return sum(each.points for each in world.all(Award, side))


def score(world: World, side: str) -> int:
    return _awarded(world, side) + practice_score.counted(world, side)


def _holder(world: World, hex: str) -> str:
    return Front(world, UMPIRE).holder(hex)


def standing(world: World, side: str) -> int:
    """Its score if the game ended now."""
    return _awarded(world, side) + sum(practice_score.lines(world, side, _holder).values())


def award(t: Table, side: str, points: int, reason: str, rule: str, secret: bool = False, known_to: str = "") -> None:
    """Gain or lose victory points. In a blind game `secret` ones stay so until the result is accepted."""
    if not points:
        return
    secret = secret and t.blind
    # Its id follows from its name, and so does not count the awards that its side may not know of.
    line = Award(side=side, name=reason, turn=t.one(Turn).number, points=points, reason=reason)
    t.add(line.changed({"secret": secret, "known_to": known_to}))
    t.tell(
        known_to or side if secret else t.everyone,
        f"{t.side_name(side)} {signed(points)} VP: {reason}.",
        rule,
        "result",
    )


def end_game(t: Table, winner: str, result: str, rule: str, by: str = "") -> None:
    """`by` is the side whose own act or word ends it."""
    if not t.one(Turn).over:
        t.change(t.one(Outcome), winner=winner, text=result)
        ending.declare(t, result, rule, by=by)


@step("show-secret-points", rules=["20.2"])
def show_secret_points(t: Table) -> None:
    for each in t.all(Award):
        t.change(each, secret=False)
    if t.blind and t.one(Outcome).is_on_points:
        result = t.change(t.one(Outcome), text=_on_points(t)[1]).text
        t.change(t.one(Turn), result=result)
        t.announce(result, "20.2", "result")


@step("drop-disputed-result")
def drop_disputed_result(t: Table) -> None:
    for outcome in t.all(Outcome):
        t.remove(outcome)


def _level(world: World, margin: int) -> str:
    """Empty unless the scenario's margins were entered."""
    digits = "".join(c if c.isdigit() else " " for c in world.option("victory_margins") or "")
    margins = [int(each) for each in digits.split()]
    if not margins:
        return ""
    reached = [each for each in margins if margin >= each]
    return f"{LEVELS[len(reached)]} "


def _on_points(world: World) -> tuple[str, str]:
    """The winner, if any, and the result."""
    (low, _), (high, leader) = sorted((score(world, side), side) for side in world.sides)
    ours = f" {practice_score.OURS}" if world.one(practice_score.Goals).id else ""
    if high == low:
        return "", f"A draw, at {high} VP each.{ours}"
    return leader, f"A {_level(world, high - low)}victory for {world.side_name(leader)}, {high} VP to {low}.{ours}"


@step("count-victory-points", rules=["19.1", "20.2", "20.3"])
def count_victory_points(t: Table) -> None:
    if t.one(Turn).number < t.option("last_turn") or t.one(Turn).over:
        return
    practice_score.count_up(t, _holder)
    winner, result = _on_points(t)
    if t.blind:
        # The totals hold secret points, and so wait until the result is accepted.
        result = f"A victory on points for {t.side_name(winner)}." if winner else "A draw on points."
    end_game(t, winner, result, "20.2")
    t.change(t.one(Outcome), is_on_points=True)


def _adjust_form(view: View, chosen: Values) -> Fields:
    return [
        choice("to", "Side", SIDES, default=view.viewer if view.is_side else None),
        number("points", "Victory points", -99, 99, help="Negative to take some away."),
        text("reason", "Reason", optional=True),
    ]


@action(
    "adjust-victory",
    "Gain or lose victory points",
    group="Victory",
    rules=["20.4"],
    form=_adjust_form,
    when=lambda view: not view.one(Turn).over,
    undo="free",
    umpire=True,
    verb="Record",
    help="For a scenario's own awards, and for corrections. Everyone sees it.",
)
def adjust_victory(t: Table, to: str, points: int, reason: str) -> None:
    award(t, to, points, f"{reason or 'entered by hand'} ({t.side_name(t.side)})", "20.4")


def _readings(view: View) -> list[tuple[str, str]]:
    readings = []
    if view.all(Award):
        readings.append(("VP", ", ".join(f"{view.side_name(side)} {score(view, side)}" for side in view.sides)))
    for outcome in view.all(Outcome):
        readings.append(("Result", outcome.text))
    return readings


def _bars(view: View) -> list[Bars]:
    return [Bars("Victory points", [(view.side_name(side), side, score(view, side)) for side in view.sides])]


SCORES = Gauge(_readings, _bars)


def _rows(view: View, side: str) -> list[tuple[int, str, str]]:
    turn = view.one(Turn).number
    ours = [(turn, f"{each.name} (our score)", signed(each.points)) for each in view.all(practice_score.Earned, side)]
    return ours + [(each.turn, each.reason, signed(each.points)) for each in view.all(Award, side)[::-1]]


@display("victory", "Victory points")
def victory_points(view: View) -> list[Panel]:
    return [
        Panel(
            f"{view.side_name(side)}: {score(view, side)} VP",
            ("GT", "Reason", "VP"),
            _rows(view, side),
        )
        for side in view.sides
    ]
