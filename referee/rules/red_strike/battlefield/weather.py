"""Weather [30.14]."""

from dataclasses import dataclass
from typing import Any

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.forms.fields import flag
from referee.engine.play import history, holds
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.engine.steps import Gauge, Option
from referee.engine.things import Public
from referee.rules.red_strike import events

RULE = "30.14"
CAMPAIGN_TURN = 30
"""From this turn on the roll is made again, even after a turn of bad weather."""
WEATHER = Option(flag("weather", "Weather [30.14]", help="One turn in a game may be bad."), "Optional rules")


@dataclass(frozen=True, kw_only=True)
class Weather(Public):
    kind = "weather"

    bad_in: int = 0
    """The latest turn of bad weather."""


def bad(world: World) -> bool:
    return world.one(Weather).bad_in == world.one(Turn).number


@procedure("weather", "Weather", [RULE])
def weather_roll(t: Table) -> dict[str, Any]:
    dice = [t.roll(D10, "weather", secret=True) for _ in range(2)]
    t.say(f"Weather: rolled {dice[0]} and {dice[1]}. Only a total of 2 is bad.", RULE, "working")
    return {"weather": "bad" if sum(dice) == 2 else "good"}


@step("determine-weather", rules=[RULE])
def determine_weather(t: Table) -> None:
    if t.option("weather") and (not t.one(Weather).bad_in or t.one(Turn).number >= CAMPAIGN_TURN):
        with t.among(t.everyone):
            if weather_roll.run(t)["weather"] == "bad":
                t.then(turn_bad)


@action(
    "bad-weather",
    "Bad weather by a card",
    group="Sequence of play",
    rules=["7.2", RULE],
    when=lambda view: not bad(view),
    umpire=True,
    verb="Declare",
    help="It lasts until the end of this game turn.",
)
def declare_bad_weather(t: Table) -> None:
    if reason := holds.holding_the_phase(history.of(t).known_to(t.side)):
        raise Refusal(f"The weather cannot change in the middle of an action. {reason}")
    t.then(turn_bad)


@step("weather-turns-bad", rules=[RULE])
def turn_bad(t: Table) -> None:
    t.change(t.one(Weather), bad_in=t.one(Turn).number)
    t.announce("The weather is bad this turn.", RULE, "result")
    t.announce(
        "Movement, Combat Strengths and detection, stand-off and command ranges are halved. Ground-air ratings rise by "
        "2 and WP aircraft lose a sortie. No airborne or amphibious assaults, and no looking at enemy stacks.",
        RULE,
    )
    t.trigger(events.bad_weather)


READING = Gauge(lambda view: [("Weather", "bad")] if bad(view) else [])
