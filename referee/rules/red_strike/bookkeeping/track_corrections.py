"""Setting the shared tracks by hand: for a combat on cardboard, a scenario's special rule or a slip."""

from collections.abc import Sequence

from referee.engine.actions.common import shown
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, choice, choices, number
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, is_active
from referee.engine.state.world import World
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import SIDES
from referee.rules.red_strike.politics.world_opinion import Tension, defcon
from referee.rules.red_strike.sequence import BattlesWon, win_battle


@action(
    "record-battle",
    "Record a battle won",
    group="Ground",
    rules=["15.5.6"],
    form=lambda view, chosen: [choice("winner", "Won by", SIDES)],
    now=lambda view: not tracks_ground(view) and is_active(view, view.viewer),
    undo="free",
    umpire=True,
    verb="Record",
    help="For one that was not fought in the app. The side with more hits loses.",
)
def record_battle(t: Table, winner: str) -> None:
    win_battle(t, winner)


def _fields(world: World) -> Fields:
    tension = world.one(Tension)
    return [
        choice("initiative", "Initiative", SIDES, default=world.one(Turn).initiative),
        *(number(s, f"{name} battles won", default=world.one(BattlesWon, s).count) for s, name in SIDES.items()),
        number("level", "DEFCON", 2, 5, default=max(2, defcon(world))),
        number("chemical", "First chemical GT", default=tension.chemical_since, help="0 if there has been none."),
        choices("released", "Nuclear release", SIDES, optional=True, default=tension.released),
    ]


def _in_words(field: Field) -> str:
    picked = field.default if isinstance(field.default, list | tuple) else [field.default]
    return shown([SIDES.get(each, each) for each in picked]) or "none"


@action(
    "correct-tracks",
    "Correct initiative, DEFCON or release",
    group="Corrections",
    rules=["6.2", "18.1", "18.2"],
    form=lambda view, chosen: _fields(view),
    undo="free",
    umpire=True,
    verb="Save",
    help="Everyone sees it. It awards no victory points.",
)
def correct_tracks(
    t: Table, initiative: str, nato: int, wp: int, level: int, chemical: int, released: Sequence[str]
) -> None:
    before = _fields(t)
    t.change(t.one(Turn), initiative=initiative)
    for side, won in zip(SIDES, (nato, wp), strict=True):
        t.change(t.one(BattlesWon, side), count=won)
    t.change(t.one(Tension), defcon=level, chemical_since=chemical, released=released)
    changes = [f"{now.label}: {_in_words(now)}" for now in _fields(t) if now not in before]
    if not changes:
        raise Refusal("Nothing is different.")
    t.announce(f"{t.side_name(t.side)} corrects the tracks. {'; '.join(changes)}.", style="notice")
