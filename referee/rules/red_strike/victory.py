"""Victory points and the end of the game [19.1, 20]."""

from dataclasses import dataclass

from referee.engine.declare import Gauge, Option, Panel, action, display, step
from referee.engine.fields import Fields, Values, choice, number, text
from referee.engine.table import Table
from referee.engine.things import Public, Thing
from referee.engine.turns import Turn
from referee.engine.words import signed
from referee.engine.world import View, World
from referee.rules.red_strike.units import SIDES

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


def score(world: World, side: str) -> int:
    return sum(each.points for each in world.all(Award, side))


def award(t: Table, side: str, points: int, reason: str, rule: str, secret: bool = False, known_to: str = "") -> None:
    """Gain or lose victory points. In a blind game one side alone hears of `secret` ones until the game ends."""
    if not points:
        return
    secret = secret and t.blind
    t.add(Award(side=side, turn=t.one(Turn).number, points=points, reason=reason, secret=secret, known_to=known_to))
    t.tell(
        known_to or side if secret else t.everyone,
        f"{t.side_name(side)} {signed(points)} VP: {reason}.",
        rule,
        "result",
    )


def end_game(t: Table, winner: str, result: str, rule: str) -> None:
    if t.one(Turn).over:
        return
    for each in t.all(Award):
        t.change(each, secret=False)
    t.change(t.one(Turn), over=True)
    t.change(t.one(Outcome), winner=winner, text=result)
    t.announce(f"The game is over. {result}", rule, "result")


def _level(world: World, margin: int) -> str:
    """Empty unless the scenario's margins were entered."""
    digits = "".join(c if c.isdigit() else " " for c in world.option("victory_margins") or "")
    margins = [int(each) for each in digits.split()]
    return f"{LEVELS[sum(margin >= each for each in margins)]} " if margins else ""


@step("count-victory-points", rules=["19.1", "20.2", "20.3"], on="leave:end", order=99)
def count_victory_points(t: Table) -> None:
    if t.one(Turn).number < t.option("last_turn"):
        return
    (low, _), (high, leader) = sorted((score(t, side), side) for side in t.sides)
    if high == low:
        end_game(t, "", f"A draw, at {high} VP each.", "20.2")
    else:
        end_game(t, leader, f"A {_level(t, high - low)}victory for {t.side_name(leader)}, {high} VP to {low}.", "20.2")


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
    scores = [("VP", ", ".join(f"{view.side_name(s)} {score(view, s)}" for s in view.sides))] * bool(view.all(Award))
    return [*scores, *(("Result", outcome.text) for outcome in view.all(Outcome))]


SCORES = Gauge(_readings)


@display("victory", "Victory points")
def victory_points(view: View) -> list[Panel]:
    return [
        Panel(
            f"{view.side_name(side)}: {score(view, side)} VP",
            ("GT", "Reason", "VP"),
            [(each.turn, each.reason, signed(each.points)) for each in view.all(Award, side)[::-1]],
        )
        for side in view.sides
    ]
