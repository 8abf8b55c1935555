"""The countries that take no part, and whom they let in [Political Events]. Borders come from a painted map."""

from collections.abc import Sequence

from referee.engine.map import terrain
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.printed import COUNCIL, FALLS_AT, playing, printed
from referee.rules.gulf_strike.counters.selection import cargo_of
from referee.rules.gulf_strike.counters.units import Unit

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
    if playing(world, 4):
        return dict.fromkeys((*standing, *COUNCIL, USSR), NEUTRAL)
    return standing | dict.fromkeys(printed(world).neutrals, NEUTRAL) | world.one(War).alliances


def _friend_of(world: World, country: str) -> str | None:
    if playing(world, 4):  # No land but Iran's and Iraq's may be entered, listed or not [Scenario 4].
        return None if country.casefold() in ("iran", "iraq", "caspian") else NEUTRAL
    return leanings(world).get(country)


def spelled(world: World, name: str) -> str:
    name = nations.spelled(name)
    return next((country for country in leanings(world) if country.casefold() == name.casefold()), name)


def closed_to(world: World, units: Sequence[Unit], hex: str) -> str:
    """Why these units may not march into this hex, or use its port or airfield, if they may not."""
    if geography.site(world, hex).pressure >= FALLS_AT and units[0].side == world.sides[0]:
        return f"{hex} has fallen."  # [Scenario 5]
    if not (sector := terrain.sector(world, hex)):
        return ""
    country = spelled(world, sector)
    if country == "Pakistan" and playing(world, 2, 3) and country not in world.one(War).alliances:  # [Scenario 2]
        if any(unit.nation != US for unit in units):
            return "Pakistan is neutral to all but the US."
        if not nations.is_active(world, units[0]):
            return "The US may not base in Pakistan before it is at war."
    if (friend := _friend_of(world, country)) == NEUTRAL:
        return f"{country} is neutral."
    foe = nations.nation(world, friend, world.enemy(units[0].side)) if friend else None
    is_hostile = foe and not foe.is_secret
    return f"{country} is friendly to the {friend}." if is_hostile else ""


def is_outside_neutrals(world: World, hex: str) -> bool:
    """Whether the painted map shows the hex to be in none of the scenario's neutral countries [Scenario 2]."""
    if not (sector := terrain.sector(world, hex)):
        return geography.is_sea(world, hex)
    return spelled(world, sector).casefold() not in map(str.casefold, (*printed(world).neutrals, "Neutral Territory"))


def off_limits(world: World, unit: Unit, hex: str) -> str:
    """The Operational Map is closed in Scenario 5, and to a nation that is not yet at war, Soviet scouts aside."""
    if not hex or geography.is_strategic(hex):
        return ""
    if playing(world, 5):
        return f"{unit.name} may not enter the Operational Map."
    is_scout = unit.nation == USSR and (unit.task == "patrol" or unit.type == "ewda")
    if not (nations.is_active(world, unit) or unit.nation in COUNCIL or is_scout):
        return f"{unit.nation} may not enter the Operational Map before it is at war."
    return next(filter(None, (off_limits(world, load, hex) for load in cargo_of(world, unit))), "")


def require_entry(t: Table, units: Sequence[Unit], hex: str, *, is_secret: bool = False) -> None:
    """The political check of a hex that ground units enter, however they come."""
    closed = closed_to(t, [*units, *(load for unit in units for load in cargo_of(t, unit))], hex)
    t.require(not closed, closed, RULE, public=not is_secret and all(unit.is_public(t) for unit in units))
    for unit in units:
        closed = off_limits(t, unit, hex)
        t.require(not closed, closed, "Scenarios")


def closed_to_aircraft(world: World, hex: str) -> str:
    """Coasts are international waters, and a scenario's own neutrals intercept instead [Scenario 2]."""
    waters = {"sea"} if playing(world, 4) else {"sea", "coast"}  # [Scenario 4]
    if not (sector := terrain.sector(world, hex)) or waters & (terrain.features(world, hex) or frozenset()):
        return ""
    country = spelled(world, sector)
    if _friend_of(world, country) == NEUTRAL and country not in printed(world).neutrals:
        return f"{country} is neutral."
    return ""


def closed_to_ewda(world: World, sentry: Unit, hex: str) -> str:
    if sentry.nation != USSR and terrain.sector(world, hex).casefold() == "ussr":
        return "Only Soviet EWDA flies over the USSR."  # [EWDA Mission]
    return off_limits(world, sentry, hex) or closed_to_aircraft(world, hex)
