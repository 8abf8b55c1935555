"""The countries that take no part, and whom they let in [Political Events]. Borders come from a painted map."""

from referee.engine.map import terrain
from referee.engine.state.world import World
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.printed import printed

RULE = nations.RULE
NEUTRAL = "neutral"
_PRINTED = {
    US: ("Diego Garcia", "Djibouti", "Egypt", "Kenya", "Pakistan", "Somalia"),
    USSR: ("Afghanistan", "Democratic Yemen", "Ethiopia", "India", "Sri Lanka", "Syria", "Yemen"),
    NEUTRAL: ("China", "Comoros", "Madagascar", "Maldive Is.", "Mozambique", "Nepal", "Seychelles", "Tanzania"),
}


def leanings(world: World) -> dict[str, str]:
    """Each country, and the superpower that it is friendly to, or `NEUTRAL`."""
    standing = {country: friend for friend, countries in _PRINTED.items() for country in countries}
    return standing | dict.fromkeys(printed(world).neutrals, NEUTRAL) | world.one(War).alliances


def spelled(world: World, name: str) -> str:
    name = nations.spelled(name)
    return next((country for country in leanings(world) if country.casefold() == name.casefold()), name)


def closed_to(world: World, side: str, hex: str) -> str:
    """Why a side may not march into this hex, or use its port or airfield, if it may not."""
    if not (sector := terrain.sector(world, hex)):
        return ""
    country = spelled(world, sector)
    if (friend := leanings(world).get(country)) == NEUTRAL:
        return f"{country} is neutral."
    is_hostile = friend and nations.nation(world, friend, world.enemy(side))
    return f"{country} is friendly to the {friend}." if is_hostile else ""


def closed_to_aircraft(world: World, hex: str) -> str:
    """Coasts are international waters, and a scenario's own neutrals intercept instead [Scenario 2]."""
    if not (sector := terrain.sector(world, hex)) or {"sea", "coast"} & (terrain.features(world, hex) or frozenset()):
        return ""
    country = spelled(world, sector)
    if leanings(world).get(country) == NEUTRAL and country not in printed(world).neutrals:
        return f"{country} is neutral."
    return ""
