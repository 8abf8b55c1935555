"""World Opinion and DEFCON [6.1, 18.1]."""

from dataclasses import dataclass

from referee.engine.forms.fields import Fields, Values, choice, number, text
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.steps import Gauge, Option, Scale
from referee.engine.things import Public
from referee.engine.words import count
from referee.rules.red_strike.counters.units import SIDES
from referee.rules.red_strike.politics.victory import award, end_game

FIRST_DEFCON = Option(number("defcon", "DEFCON", 2, 5, default=4, help="See your scenario."), "At the start", True)
DEFCON_POINTS = 5
FULL_OPINION = 6
"""Further shifts gain no more victory points [6.1]."""


@dataclass(frozen=True, kw_only=True)
class Tension(Public):
    kind = "tension"

    opinion: int = 0
    """Positive towards NATO."""
    defcon: int | None = None
    """None until it first moves."""
    scored: tuple[int, ...] = ()
    """No rule reads it, but stored games hold it."""
    nuclear_in: int = 0
    """The last game turn with a nuclear attack."""
    released: tuple[str, ...] = ()
    rogues: tuple[str, ...] = ()
    """Sides that owe one nuclear strike this turn, release or no release [30.21]."""
    unleashed: tuple[str, ...] = ()
    """Those that have made it, and may make more in that Action Stage."""
    chemical_since: int = 0
    chemical_users: tuple[str, ...] = ()

    @property
    def favoured(self) -> str:
        return "nato" if self.opinion > 0 else "wp"

    @property
    def opinion_text(self) -> str:
        return f"{SIDES[self.favoured]} {abs(self.opinion)}" if self.opinion else "0"


def defcon(world: World) -> int:
    return world.one(Tension).defcon or int(world.option("defcon"))


def shift_opinion(t: Table, toward: str, steps: int, reason: str, rule: str = "6.1") -> None:
    now = t.change(t.one(Tension), opinion=t.one(Tension).opinion + (steps if toward == "nato" else -steps))
    moved = f"{count(steps, 'step')} towards {t.side_name(toward)}"
    t.announce(f"World Opinion moves {moved}, for {reason}: now {now.opinion_text}.", rule)


def move_defcon(t: Table, by: str, steps: int) -> None:
    """`by` moves the marker; negative steps are towards war."""
    before = defcon(t)
    victim = t.enemy(by)
    level = max(1, min(5, before + steps))
    if level == before:
        return
    due = [each for each in (3, 2) if level <= each < before]
    t.change(t.one(Tension), defcon=level)
    t.announce(f"DEFCON {level}.", "18.1", "result")
    for each in due:
        award(t, victim, DEFCON_POINTS, f"DEFCON {each}", "18.2")
    if level == 1:
        end_game(t, "", f"{t.side_name(by)} brought DEFCON 1 and loses. Nobody wins.", "18.1", by)
    elif level == 5:
        end_game(t, by, f"An automatic victory for {t.side_name(by)}, which brought DEFCON 5.", "20.1", by)


@step("step-back-from-the-end", rules=["18.1"])
def step_back_from_the_end(t: Table) -> None:
    """Play cannot go on at a level that ends the game."""
    if level := {1: 2, 5: 4}.get(t.one(Tension).defcon or 0):
        t.change(t.one(Tension), defcon=level)
        t.announce(f"DEFCON is put at {level}.", "18.1", "board")


@step("score-opinion", rules=["6.1"])
def score_opinion(t: Table) -> None:
    now = t.one(Tension)
    award(t, now.favoured, min(2, abs(now.opinion) // 3), "World Opinion", "6.1")


def _opinion_form(view: View, chosen: Values) -> Fields:
    return [
        choice("toward", "Towards", SIDES),
        number("steps", "Steps", 1, 20, default=1),
        text("reason", "Reason", optional=True),
    ]


@action(
    "move-opinion",
    "Move World Opinion",
    group="Victory",
    rules=["6.1"],
    form=_opinion_form,
    undo="free",
    umpire=True,
    verb="Move",
    help="Strikes resolved in the app move it by themselves.",
)
def move_opinion(t: Table, toward: str, steps: int, reason: str) -> None:
    shift_opinion(t, toward, steps, f"{reason or 'an entry by hand'} ({t.side_name(t.side)})")


def _readings(view: View) -> list[tuple[str, str]]:
    now = view.one(Tension)
    readings = []
    if now.opinion:
        readings.append(("World Opinion", now.opinion_text))
    if now.defcon:
        readings.append(("DEFCON", str(now.defcon)))
    return readings


def _scales(view: View) -> list[Scale]:
    now = view.one(Tension)
    steps = range(FULL_OPINION, -FULL_OPINION - 1, -1)
    boxes = [(str(abs(n)), "nato" if n > 0 else "wp" if n else "") for n in steps]
    at = steps.index(max(-FULL_OPINION, min(FULL_OPINION, now.opinion)))
    levels = range(5, 0, -1)  # [18.1]
    return [
        Scale("World Opinion", boxes, at, now.opinion_text),
        Scale("DEFCON", [(str(n), "") for n in levels], levels.index(defcon(view)), str(defcon(view))),
    ]


TRACKS = Gauge(_readings, _scales)
