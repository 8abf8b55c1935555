"""Victory points [32]."""

from dataclasses import dataclass

from referee.engine.actions import ending
from referee.engine.forms.fields import Fields, Values, choice, number, text
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.facts import Style
from referee.engine.state.world import View, World
from referee.engine.things import Public
from referee.engine.words import signed
from referee.rules.baltic.counters.conditions import SIDES, Progress, is_last_turn, turn_of


@dataclass(frozen=True, kw_only=True)
class Award(Public):
    """Its name is the reason."""

    kind = "award"

    points: int = 0
    turn: int = 0


def score(world: World, side: str) -> int:
    return sum(each.points for each in world.all(Award, side))


def standings(world: World) -> str:
    return ", ".join(f"{world.side_name(side)} {score(world, side)}" for side in world.sides)


def award(t: Table, side: str, points: int, reason: str, style: Style = "plain") -> None:
    t.add(Award(side=side, name=reason, points=points, turn=turn_of(t)))
    t.announce(f"{t.side_name(side)} {signed(points)} VP: {reason}.", "32.1", style)


def _score_form(view: View, chosen: Values) -> Fields:
    return [
        choice("side", "For", SIDES, default=view.viewer if view.is_side else None),
        number("points", "VP", -999, 999),
        text("reason", "Reason"),
    ]


@action(
    "score",
    "Score victory points",
    group="Victory",
    rules=["32.1", "32.13"],
    form=_score_form,
    now=lambda view: view.one(Progress).ended,
    undo="free",
    umpire=True,
    verb="Score",
    help="For what Referee does not score itself, such as aircraft losses and the scenario's own conditions.",
)
def score_points(t: Table, side: str, points: int, reason: str) -> None:
    award(t, side, points, reason)


def _result(world: World) -> str:
    ahead, behind = sorted(world.sides, key=lambda side: -score(world, side))
    margin = score(world, ahead) - score(world, behind)
    verdict = f"{world.side_name(ahead)} leads by {margin}" if margin else "The sides are level"
    ours = " The practice scoring is ours, not the game's." if world.option("practice_score") else ""
    return f"Final score: {standings(world)}. {verdict}.{ours}"


@step("final-score")
def declare_final_score(t: Table) -> None:
    if t.one(Progress).ended:
        ending.declare(t, _result(t), "32.1", by=t.side)


@step("final-practice-score")
def declare_practice_score(t: Table) -> None:
    """It leaves nothing to score by hand, so the last turn ends the game."""
    if t.one(Progress).ended and is_last_turn(t) and t.option("practice_score"):
        ending.declare(t, _result(t))


@step("reopen-the-score")
def reopen_the_score(t: Table) -> None:
    """Back to the Recovery Phase of the same turn."""
    t.change(t.one(Turn), phase="recovery")
