"""Scenario conditions [30], kept as the game's options, and the stage that the scenario has reached."""

from dataclasses import dataclass, field

from referee.engine.forms.fields import choice, flag, number
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.engine.steps import Option
from referee.engine.things import Public
from referee.rules.baltic.counters.ships import FIXED

SIDES = {"nato": "NATO", "wp": "WP"}
LETTERS = {letter: letter for letter in "ABCDEF"}
WEATHER = {"haze": "Haze", "mist": "Mist", "rain": "Rain", "clouds": "Clouds", "rough_sea": "Rough Sea"}
DATE = (
    choice("month", "Month", ("may", "june"), default="may"),
    number("day", "Day of the month", 1, 31, default=15),
)
_GROUP = "Scenario conditions"

MONTH, DAY = (Option(each, _GROUP) for each in DATE)
NIGHT = Option(flag("night", "Night"), _GROUP)
NATO_LEVEL, WP_LEVEL = (
    Option(
        choice(f"{side}_level", f"{name} Naval Detection Level", {**LETTERS, "none": "None"}, default="none"), _GROUP
    )
    for side, name in SIDES.items()
)
NATO_DUMMIES, WP_DUMMIES = (
    Option(number(f"{side}_dummies", f"{name} dummy task forces", 0, 20, default=0), _GROUP, guards=True)
    for side, name in SIDES.items()
)
SSMS = Option(
    choice("ssms", "Sides that may launch SSMs", {"both": "Both", **SIDES, "neither": "Neither"}, default="both"),
    _GROUP,
)
DAMAGED_VP, CRIPPLED_VP, SUNK_VP = (
    Option(number(f"{status}_vp", f"VP for each ship {status}", 0, 99, default=0), _GROUP)
    for status in ("damaged", "crippled", "sunk")
)
LAST_TURN = Option(number("last_turn", "Last game turn, if there is one", 1, 99, optional=True), _GROUP, guards=True)
PRACTICE_SCORE = Option(flag("practice_score", "Add the practice score (ours, not the game's)"), _GROUP, guards=True)
COMPUTER_SPEED = Option(
    number("computer_speed", "Hexes a turn for the computer's flights (ours, not the game's)", 1, 5, default=4),
    _GROUP,
    guards=True,
)
CSAR = Option(choice("csar", "CSAR rules", ("simple", "detailed"), default="simple"), _GROUP)
HAZE, MIST, RAIN, CLOUDS, ROUGH_SEA = (Option(flag(name, label), "Weather") for name, label in WEATHER.items())


@dataclass(frozen=True, kw_only=True)
class Progress(Public):
    kind = "progress"

    deployed: bool = field(default=False, metadata=FIXED)
    """Ground Planning is over, and the counters are on the map."""
    weather_rolled: bool = field(default=False, metadata=FIXED)
    ended: bool = field(default=False, metadata=FIXED)


def planning(world: World) -> bool:
    return not world.one(Progress).deployed


def playing(world: World) -> bool:
    progress = world.one(Progress)
    return progress.deployed and not progress.ended


def turn_of(world: World) -> int:
    return world.one(Turn).number


def is_last_turn(world: World) -> bool:
    last = world.option("last_turn")
    return bool(last and turn_of(world) >= last)


def date_of(month: str, day: int) -> tuple[int, int]:
    return 5 if month == "may" else 6, day


def today(world: World) -> tuple[int, int]:
    return date_of(world.option("month"), world.option("day"))


def sweden_is_open(side: str, date: tuple[int, int]) -> bool:
    """Only to the WP, and only once it has attacked [29.22]."""
    return side == "wp" and date >= (5, 30)
