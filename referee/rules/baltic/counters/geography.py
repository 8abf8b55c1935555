"""What the date and a hex's place on the map allow [2.23, 14.75, 14.76, 17.82, 19.33, 29, 31.6]."""

from referee.engine.forms.fields import Values, choice, flag, number
from referee.engine.map import terrain
from referee.engine.play.declare import procedure
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.baltic.counters.conditions import DATE, SIDES, date_of, sweden_is_open

OBSTACLES = frozenset({"town", "city", "rough", "wooded-rough", "mountain"})
"""What Deck missiles keep out of [17.82]. However small, a built-up area makes its hex Urban [2.23]."""
_AREAS = {
    "sea": "Sea",
    "swedish-sea": "Swedish waters",
    "germany": "Germany",
    "jutland": "Jutland",
    "zealand": "Zealand",
    "island": "Another Danish island",
    "sweden": "Sweden",
}


def borders(date: tuple[int, int]) -> dict[str, str]:
    """The lines in force."""
    return {
        "maritime_border": "25 May+" if date >= (5, 25) else "original",
        "swedish_border": "June 4+" if date >= (6, 4) else "original",
    }


@procedure(
    "geography",
    "Borders, and what a hex allows",
    ["29.11", "29.12", "29.22", "14.75", "14.76", "19.33", "31.6"],
    choice("side", "Flight", SIDES),
    choice("area", "The hex is in", _AREAS, help="Any land at all makes a Land hex."),
    *DATE,
    number("border", "Hexes to the Front or nearest border", default=0),
    number("front", "Hexes to the Front, if a border is nearer", optional=True),
    flag("zone", "In an enemy Inherent AAA zone that the scenario gives"),
)
def geography(
    t: Table, side: str, area: str, month: str, day: int, border: int, front: int | None, zone: bool
) -> Values:
    date = date_of(month, day)
    is_land = "sea" not in area.split("-")
    t.say("Hexes of the Maritime Border are NATO's, and those of the Swedish border Sweden's.", "29.11")
    return {
        **borders(date),
        "may_enter": not area.startswith("swed") or sweden_is_open(side, date),
        "inherent_aaa": zone and is_land,
        "small_arms": is_land and area != "island",
        "off_map_jammer": border > 5,  # [19.33]
        "pregame_sead": area in ("germany", "jutland") and (border if front is None else front) <= 20,  # [31.6]
    }


def is_land(world: World, hex: str, otherwise: bool) -> bool:
    """Any land at all makes a Land hex [2.23]."""
    features = terrain.features(world, hex)
    return "land" in features if features else otherwise


def is_obstacle(world: World, hex: str) -> bool:
    return bool(OBSTACLES & (terrain.features(world, hex) or frozenset()))
