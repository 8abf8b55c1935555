"""The game turn [5-9, 19], and the initiative."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.engine.forms.fields import Values, choice, flag, number
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, both, initiative, nobody, phase, reaction
from referee.engine.state.results import Result
from referee.engine.state.world import View, World
from referee.engine.steps import Gauge, Option, Phase
from referee.engine.things import Public
from referee.engine.words import listed
from referee.rules.red_strike.battlefield.cardboard import plays_light
from referee.rules.red_strike.counters.units import SIDES, in_play
from referee.rules.red_strike.politics.world_opinion import Tension
from referee.rules.strike import ledger

_CARDBOARD = "Kept by the app, not on cardboard"
TRACK_GROUND = Option(flag("track_ground", "Ground units and their hits", default=True), _CARDBOARD)
TRACK_SORTIES = Option(flag("track_sorties", "Air modes and sorties", default=True), _CARDBOARD)
MOVEMENT_ONLY = Option(
    flag(
        "movement_only",
        "Stop only in the movement segments",
        help="Ours, for a short game at sea. It has no ground combat, CAP, reloading or repairs.",
    ),
    "At the start",
    fixed=True,
)
FIRST_INITIATIVE = Option(choice("initiative", "First initiative", SIDES, default="wp"), "At the start", fixed=True)
NATO_SUPPLY = Option(number("nato_supply", "NATO supply points", 0, 9999, default=500), "At the start", fixed=True)
WP_SUPPLY = Option(number("wp_supply", "WP supply points", 0, 9999, default=500), "At the start", fixed=True)


def _unless_skipped(who: Callable[[World], Sequence[str]]) -> Callable[[World], Sequence[str]]:
    return lambda world: () if world.option("movement_only") else who(world)


def _landings_are_fought(t: Table) -> None:
    """Troops that lie off a defended beach have declared their combat [17.10]."""
    landing = list(in_play(t, t.side).having(lambda unit: unit.landing)) if t.side in phase(t).active(t) else []
    if landing:
        held = {unit.hex for unit in in_play(t, t.enemy(t.side)) if unit.type == "ground" and not unit.is_hidden(t)}
        names = listed(unit.name for unit in landing if unit.beach in held)
        t.require(not names, f"{names} must attack the beach before this phase ends.", "17.10")


def _rogue_has_struck(t: Table) -> None:
    """A side has one segment of the first Action Stage for the strike that it owes [30.21]."""
    is_owed = phase(t).id.endswith("-1") and t.side in t.one(Tension).rogues and t.side in phase(t).active(t)
    t.require(not is_owed, "Your rogue officer's nuclear strike must be made in this segment.", "30.21", public=True)


def _action_stage(n: int, ordinal: str) -> list[Phase]:
    """Two movement segments and a Combat Phase. In the third stage the Reaction player leads [9.3]."""
    order = [("Initiative", initiative), ("Reaction", reaction)]
    if n == 3:
        order.reverse()
    hint = "Fly missions, sail and move. The other side detects, intercepts and fires."
    heading = f"{ordinal} Action Stage"
    segments = []
    for place, (name, who) in enumerate(order, 1):
        tags = ("movement", "action-stage") if place == 1 else ("movement",)
        id, title = f"{name.lower()}-{n}", f"{ordinal} {name} Segment"
        segments.append(
            Phase(id, title, f"9.{n}.1.{place}", who, tags, hint, check=_rogue_has_struck, heading=heading, short=name)
        )
    hint = "Declare ground combats one at a time."
    title = f"{ordinal} Combat Phase"
    return [
        *segments,
        Phase(
            f"combat-{n}",
            title,
            f"9.{n}.2",
            _unless_skipped(order[0][1]),
            ("combat",),
            hint,
            check=_landings_are_fought,
            stops_a_pass=plays_light,
            heading=heading,
            short="Combat",
        ),
    ]


PHASES = (
    Phase("strategic", "Strategic Stage", "6", nobody),
    Phase(
        "assignment",
        "Unit Assignment Phase",
        "7.1",
        _unless_skipped(both),
        hint="Bring on reinforcements. Modes carry over. Place CAP and EWDA.",
    ),
    Phase(
        "supply",
        "Supply Phase",
        "8",
        _unless_skipped(both),
        hint="Mark units that are cut off, set your income and reload ships.",
    ),
    *_action_stage(1, "First"),
    *_action_stage(2, "Second"),
    *_action_stage(3, "Third"),
    Phase("end", "End Stage", "19", _unless_skipped(both), hint="Make repairs, and record captured objectives."),
)


@dataclass(frozen=True, kw_only=True)
class BattlesWon(Public):
    kind = "battles-won"

    count: int = 0


def win_battle(t: Table, winner: str, which: str = "") -> None:
    tally = t.one(BattlesWon, winner)
    t.change(tally, count=tally.count + 1)
    outcome = f"{t.side_name(winner)} wins the battle"
    with t.among(t.everyone):
        t.say(f"{which}{outcome}.", "15.5.6", "result")
        t.show_result(Result(outcome=outcome, goes_on=True))


@step("start")
def set_initiative_and_supply(t: Table, extras: Values) -> None:
    t.change(t.one(Turn), initiative=t.option("initiative"))
    for side in t.sides:
        t.add(ledger.Pool(side=side))
        ledger.record(t, side, t.option(f"{side}_supply"), "starting level", "8.5")


@step("initiative", rules=["6.2"])
def determine_initiative(t: Table) -> None:
    won = {side: t.one(BattlesWon, side).count for side in t.sides}
    holder = t.one(Turn).initiative
    if won[t.enemy(holder)] > won[holder]:
        holder = t.change(t.one(Turn), initiative=t.enemy(holder)).initiative
    for tally in t.all(BattlesWon):
        t.change(tally, count=0)
    t.announce(f"{t.side_name(holder)} has the initiative.", "6.2")


def _readings(view: View) -> list[tuple[str, str]]:
    nato, wp = (view.one(BattlesWon, side).count for side in SIDES)
    lead = [("Battles won", f"{SIDES['nato' if nato > wp else 'wp']} +{abs(nato - wp)}")] if nato != wp else []
    return [("Initiative", view.side_name(view.one(Turn).initiative)), *lead]


READINGS = Gauge(_readings)
