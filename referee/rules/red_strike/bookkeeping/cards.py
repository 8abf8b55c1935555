"""What a card does to the ledgers [30.23, 30.3]. The cards themselves stay in the players' hands."""

from dataclasses import dataclass

from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field, number, text
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.steps import Option
from referee.engine.things import Public
from referee.engine.words import signed
from referee.rules.red_strike.politics.escalation import nuclear_strike
from referee.rules.red_strike.politics.victory import award
from referee.rules.red_strike.politics.world_opinion import move_defcon, shift_opinion
from referee.rules.strike import ledger

CARDS = Option(
    flag("cards", "Cards [30.23]", help="They stay in your hands; the app takes their effects."), "Optional rules"
)
EXPANDED = Option(
    flag("expanded_strategic_war", "Expanded strategic war [30.3]", help="Played with Cards."), "Optional rules"
)
USES = {"supply": "Supply", "event": "Its event"}


@dataclass(frozen=True, kw_only=True)
class CardsPlayed(Public):
    kind = "cards-played"

    turn: int = 0
    uses: tuple[str, ...] = ()


def _uses(world: World, side: str) -> tuple[str, ...]:
    played = world.one(CardsPlayed, side)
    return played.uses if played.turn == world.one(Turn).number else ()


def _form(view: View, chosen: Values) -> Fields:
    likely = "event" if "supply" in _uses(view, view.viewer) else "supply"
    use = choice("use", "Play it for", USES, default=likely, refresh=True)
    if current(use, chosen) == "supply":
        return [use, number("own_supply", "Supply points", 1, 999)]
    return [
        use,
        text("name", "Event", optional=True),
        number("own_supply", "Your SP", -999, 999, default=0),
        number("enemy_supply", "Enemy SP", -999, 999, default=0),
        number("own_points", "Your VP", -99, 99, default=0),
        number("enemy_points", "Enemy VP", -99, 99, default=0),
        number("opinion", "World Opinion", -20, 20, default=0, help="Steps towards you; negative towards the enemy."),
        number("defcon", "DEFCON", -4, 4, default=0, help="Negative is towards war."),
        flag("nuclear", "It is a nuclear attack", more=True, help="Always massive. Leave its own effects out above."),
        hex_field(label="On hex", optional=True, more=True),
    ]


@action(
    "play-card",
    "Play a card",
    group="Escalation",
    rules=["30.23", "30.3", "18.2.1"],
    form=_form,
    when=lambda view: bool(view.option("cards")),
    now=lambda view: len(_uses(view, view.viewer)) < len(USES),
    verb="Play",
    help="Show both supply cards first, then the events, the Initiative player's first. Enter each as it is shown. "
    "For units that it releases or delays, use Release or delay reinforcements.",
)
def play_card(
    t: Table,
    use: str,
    own_supply: int,
    name: str = "",
    enemy_supply: int = 0,
    own_points: int = 0,
    enemy_points: int = 0,
    opinion: int = 0,
    defcon: int = 0,
    nuclear: bool = False,
    hex: str = "",
) -> None:
    enemy = t.enemy(t.side)
    used = _uses(t, t.side)
    is_free = use not in used or t.option("expanded_strategic_war")
    t.require(is_free, f"You have played a card for {USES[use].lower()} in this turn.", "30.23", public=True)
    t.change(t.one(CardsPlayed, t.side), turn=t.one(Turn).number, uses=(*used, use))
    if use == "supply":
        reason = "a card for supply"
    elif name:
        reason = f"the event {name}"
    else:
        reason = "an event"
    t.announce(f"{t.side_name(t.side)} plays {reason}.", "30.23")
    for side, supply, points in ((t.side, own_supply, own_points), (enemy, enemy_supply, enemy_points)):
        if supply:
            t.announce(f"{t.side_name(side)} {signed(supply)} SP.", "30.23", "result")
        ledger.record(t, side, supply, reason, "30.23")
        award(t, side, points, reason, "30.23")
    if opinion:
        shift_opinion(t, t.side if opinion > 0 else enemy, abs(opinion), reason)
    move_defcon(t, t.side, defcon)
    if nuclear:
        t.then(nuclear_strike, magnitude="massive", hex=hex)
