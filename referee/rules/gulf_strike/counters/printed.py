"""The five scenarios as the rulebook gives them, less their forces [Scenarios]."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from referee.engine.forms.fields import choice
from referee.engine.state.world import World
from referee.engine.steps import Option
from referee.rules.gulf_strike.counters.pieces import IRAN, US, USSR

NEVER = 0
COUNCIL = ("Kuwait", "Saudi Arabia", "Qatar", "Bahrain", "UAE", "Oman")
CAPITALS = {"1244": "Kuwait City", "0462": "Riyad", "2157": "Al Manamah", "2561": "Doha", "3664": "Abu Dhabi"}
CAPITAL_OF = {"1244": "Kuwait", "0462": "Saudi Arabia", "2157": "Bahrain", "2561": "Qatar", "3664": "UAE"}
CITIES = {
    **{"0909": "Tabriz", "1023": "Kermanshah", "1615": "Zanjan", "1622": "Hamadan", "1440": "Abadan"},
    **{"1537": "Ahvaz", "1926": "Arak", "2113": "Rasht", "2217": "Qazyin", "2524": "Qom", "2626": "Kashan"},
    **{"2720": "Tehran", "2732": "Esfahan", "3044": "Shiraz", "4555": "Bandar Abbas", "4842": "Kerman"},
    "5718": "Mashad",
}
TEHRAN, BAGHDAD = "2720", "0235"
SOURCES = {"Kuwait": "1244", "Saudi Arabia": "0462", "Iraq": BAGHDAD}
"""The Supply Sources whose hexes the rulebook names."""


@dataclass(frozen=True)
class Entry:
    """A nation's part in a scenario. Side 0 is Player A."""

    side: int
    start: int = 0
    income: int = 0
    due: int = 1
    """The Game-Turn in which it becomes active, unless something must happen first."""


@dataclass(frozen=True)
class Printed:
    turns: int = 0
    nations: Mapping[str, Entry] = field(default_factory=dict)
    objectives: Mapping[str, str] = field(default_factory=dict)
    levels: tuple[int, ...] = ()
    """The objectives that Player A needs for a marginal, substantive and decisive victory."""
    straits: tuple[str, ...] = ()
    """The hexes that control of the Straits of Hormuz needs."""
    neutrals: tuple[str, ...] = ()
    bridges: tuple[tuple[str, str], ...] = ()


_BRIDGE = (("1239", "1140"),)
_SECOND = Printed(
    30,
    {USSR: Entry(0, 100, 60), IRAN: Entry(1, 80, 20), US: Entry(1, 40, 12, 2)},
    CITIES,
    (11, 14, 16),
    ("4555", "3557"),
    (*COUNCIL, "Iraq"),
)
SCENARIOS = {
    "none": Printed(),
    "1": Printed(
        14,
        {
            IRAN: Entry(0, 80, 20),
            USSR: Entry(0, 100, 30, NEVER),
            US: Entry(1, 40, 12, NEVER),
            "Saudi Arabia": Entry(1, 20, 10, NEVER),
            "Kuwait": Entry(1, 20, 0, NEVER),
            "Bahrain": Entry(1, 5, 0, NEVER),
            "Qatar": Entry(1, 10, 2, NEVER),
            "UAE": Entry(1, 15, 5, NEVER),
            "Oman": Entry(1, 20, 5, NEVER),
        },
        CAPITALS,
        (3, 4, 5),
        ("4555", "3557", "4458", "4062", "3664"),
    ),
    "2": _SECOND,
    "3": replace(_SECOND, nations={**_SECOND.nations, "Iraq": Entry(0, 80, 20)}, neutrals=COUNCIL, bridges=_BRIDGE),
    "4": Printed(5, {IRAN: Entry(0, 30, 5), "Iraq": Entry(1, 40, 10)}, {BAGHDAD: "Hex 0235"}, bridges=_BRIDGE),
    "5": Printed(7, {US: Entry(0), USSR: Entry(1)}),
}
PAKISTAN = Entry(1, 25, 5)
SOVIET_LATE_INCOME, SOVIET_LATE_TURN = 40, 16
FALLS_AT = 3
"""The Hits of the Ethiopian offensive that take a hex from the US [Scenario 5]."""

SCENARIO = Option(
    choice(
        "scenario",
        "Scenario rules",
        {key: "None: our own set-up" if key == "none" else f"Scenario {key}" for key in SCENARIOS},
        default="none",
        help="Its length, supply, politics, special rules and victory conditions.",
    ),
    "At the start",
    fixed=True,
)


def printed(world: World) -> Printed:
    return SCENARIOS[world.option("scenario")]


def playing(world: World, *numbers: int) -> bool:
    return world.option("scenario") in map(str, numbers)
