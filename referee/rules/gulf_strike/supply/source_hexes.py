"""Where each nation's Supply Sources are: as the rulebook prints them, and as painted [Supply Networks]."""

from referee.engine.map import terrain
from referee.engine.map.painting import MapOwner
from referee.engine.state.world import World
from referee.rules.gulf_strike.counters.nations import NATIONS
from referee.rules.gulf_strike.counters.pieces import IRAN, US, USSR
from referee.rules.gulf_strike.counters.printed import CITIES, SOURCES, playing

SOVIET_HEXES = {"2301": "A", "3303": "B", "5211": "B", "7439": "C"}
_LETTERS = ("A", "B", "C")
OWNERS = tuple(map(MapOwner, (*NATIONS, *(f"{USSR} {letter}" for letter in _LETTERS))))


def has_one_source(nation: str) -> bool:
    """The other three have rules of their own."""
    return nation not in (IRAN, US, USSR)


def _printed(world: World, nation: str) -> dict[str, str]:
    if not playing(world, 1, 2, 3, 4):
        return {}
    if nation == IRAN or (nation == USSR and playing(world, 1)):  # [Scenario 1]
        return dict.fromkeys(CITIES, "")
    if nation == USSR:
        return SOVIET_HEXES
    return {SOURCES[nation]: ""} if nation in SOURCES else {}


def of_nation(world: World, side: str, nation: str) -> dict[str, str]:
    """Each hex, with its letter if it is a Soviet source that has one. The Supply Head is not among them."""
    if not terrain.knows(world, "sources"):
        return _printed(world, nation)
    names = [side, nation, IRAN] if nation == USSR and playing(world, 1) else [side, nation]
    found = {hex: "" for name in names for hex in terrain.sources(world, name)} | _printed(world, nation)
    for letter in _LETTERS if nation == USSR and not playing(world, 1) else ():
        found |= dict.fromkeys(terrain.sources(world, f"{USSR} {letter}"), letter)
    return found


def of_country(world: World, side: str, nation: str) -> set[str]:
    """Those whose occupation costs a country with one source all its points."""
    if not has_one_source(nation):
        return set()
    if terrain.knows(world, "sources"):
        return set(of_nation(world, side, nation))
    return {SOURCES[nation]} if nation in SOURCES else set()
