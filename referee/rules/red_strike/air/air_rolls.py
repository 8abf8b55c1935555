"""The air war's rolls on typed ratings, with their modifiers by name."""

from dataclasses import replace
from typing import Any

from referee.engine.forms.fields import choice, flag, number
from referee.engine.play.declare import procedure
from referee.engine.play.table import Table
from referee.rules.red_strike.air import air_combat, barrage, batteries, bombing
from referee.rules.red_strike.battlefield import adn
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import SIDES
from referee.rules.strike.track import Shot, fire

_ECM = number("ecm", "Best ECM in the stack", default=0)
_STEALTH = flag("stealth", "The target is an F-117 [30.11]", more=True)
_WEATHER = flag("weather", "Bad weather [30.14]", more=True)
_SINGLE = flag("single", "A single sortie [30.9]", more=True)
_DEFENDERS = {
    "none": "Not the target",
    "netherlands": "Dutch",
    "us": "US",
    "france": "French",
    "west-germany": "West German",
    "belgium": "Belgian",
    "wp": "WP",
    "other": "Other",
}


def _result(t: Table, shot: Shot) -> dict[str, Any]:
    box, hits = fire(t, shot)
    return {"box": box, "hits": hits}


def _from_the_ground(t: Table, shot: Shot, weather: bool, single: bool, stealth: bool) -> dict[str, Any]:
    if weather:
        shot = replace(shot, rating=shot.rating + batteries.BAD_WEATHER_BONUS)  # [30.14]
    if stealth:
        shot = replace(shot, doubled="stealth")  # [30.11]
    result = _result(t, shot)
    if single:
        result["hits"] = halved(result["hits"])  # [30.9]
    return result


@procedure(
    "ground-air",
    "Anti-air fire",
    ["15.7.3", "15.7.4", "17.6", "30.9", "30.14"],
    number("aa", "AA rating"),
    _ECM,
    choice("defender", "Nation, if it is the strike's target", _DEFENDERS, default="none"),
    flag("bomber", "The strike is by bombers"),
    _WEATHER,
    _SINGLE,
    _STEALTH,
)
def ground_air(
    t: Table, aa: int, ecm: int, defender: str, bomber: bool, weather: bool, single: bool, stealth: bool
) -> dict[str, Any]:
    close = 0 if bomber else batteries.close_defense(defender, defender)
    shot = Shot("AA", aa, "air-naval", "15.7.3", ecm, [(close, "close air defense [15.7.4]")])
    return _from_the_ground(t, shot, weather, single, stealth)


@procedure(
    "adn",
    "ADN fire",
    ["16.8.1", "30.9", "30.14", "30.17"],
    choice("side", "Whose network", SIDES),
    choice("state", "Sector", ("full", "limited"), default="full"),
    _ECM,
    flag("jamming", "Its own stand-off jammer is within 10 [30.17]", more=True),
    _WEATHER,
    _SINGLE,
    _STEALTH,
)
def adn_fire(
    t: Table, side: str, state: str, ecm: int, jamming: bool, weather: bool, single: bool, stealth: bool
) -> dict[str, Any]:
    modifiers = [(batteries.JAMMED_ADN, "jamming")] if jamming else []  # [30.17]
    shot = Shot("AA", adn.RATING[side][state], "air-naval", "16.8.1", ecm, modifiers)
    return _from_the_ground(t, shot, weather, single, stealth)


@procedure(
    "air-combat",
    "Air-air attack",
    ["16.5", "16.5.1", "16.2.1", "16.2.2", "30.13", "30.27"],
    number("aa", "AA or BVR rating"),
    _ECM,
    flag("half", "Multirole with its bombs, or on alert"),
    flag("slow", "Slow target"),
    choice(
        "e3a",
        "An E-3A within 10 helps",
        {"nobody": "Nobody", "attacker": "The attacker", "target": "The target"},
        default="nobody",
    ),
    flag("ace", "Ace [30.13]", more=True),
    choice("cover", "A helicopter's terrain [30.27]", air_combat.COVER.keys(), default="clear", more=True),
    _STEALTH,
)
def air_air(
    t: Table, aa: int, ecm: int, half: bool, slow: bool, e3a: str, ace: bool, cover: str, stealth: bool
) -> dict[str, Any]:
    attack = []
    if slow:
        attack.append((-1, "slow target"))
    if e3a == "attacker":
        attack.append((-1, "E-3A"))
    if ace:
        attack.append((-1, "ace"))  # [30.13]
    evasion = []
    if e3a == "target":
        evasion.append((-1, "E-3A"))
    evasion.append((air_combat.COVER[cover], "cover"))  # [30.27]
    doubled = "stealth" if stealth else ""  # [30.11]
    return _result(t, Shot("AA", halved(aa) if half else aa, "air-naval", "16.5", ecm, attack, evasion, doubled))


@procedure(
    "air-ground",
    "Bombardment, CAS or interdiction",
    ["16.6", "16.4.3.12", "16.4.3.13", "30.15"],
    number("b", "B rating"),
    choice("purpose", "Purpose", bombing.PURPOSES, default="attack"),
    choice("terrain", "Terrain", bombing.TERRAIN_DRM.keys(), default="clear"),
    flag("recon", "The target has a Recon marker"),
    flag("weasel", "A Wild Weasel against an ADN site or HQ [30.15]", more=True),
)
def air_ground(t: Table, b: int, purpose: str, terrain: str, recon: bool, weasel: bool) -> dict[str, Any]:
    _, hits = fire(t, bombing.ground_shot("B", b, terrain, recon, 0))
    if weasel:
        hits *= 2  # [30.15]
    if purpose == "attack":
        return {"hits": hits}
    return {"marker": hits > 0, "hits": max(0, hits - 1) if purpose == "cas" else 0}


@procedure(
    "friendly-fire",
    "Friendly fire",
    ["30.5"],
    choice("side", "Whose guns", SIDES),
    number("hits", "Hits scored", 1),
)
def friendly_fire(t: Table, side: str, hits: int) -> dict[str, Any]:
    stray = barrage.stray_hits(t, side, hits)
    return {"on_the_enemy": hits - stray, "on_its_own": stray}
