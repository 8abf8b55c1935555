"""The forces that the rulebook names for each scenario [Orders of Battle]. No number here is ours."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from referee.engine.forms.fields import Values
from referee.rules.gulf_strike.counters.geography import DIEGO_GARCIA
from referee.rules.gulf_strike.counters.pieces import IRAN, ROLES, US, USSR
from referee.rules.gulf_strike.counters.printed import CITIES
from referee.rules.named_forces import Named

Forces = list[Named]
IRAQ, SAUDI_ARABIA, PAKISTAN = "Iraq", "Saudi Arabia", "Pakistan"
_ADJECTIVES = {
    **{US: "US", USSR: "Soviet", IRAN: "Iranian", IRAQ: "Iraqi", SAUDI_ARABIA: "Saudi", PAKISTAN: "Pakistani"},
    **{"Kuwait": "Kuwaiti", "Bahrain": "Bahraini", "Qatar": "Qatari", "UAE": "UAE", "Oman": "Omani"},
}
_AIR_TYPES = {
    **dict.fromkeys(("AH-1", "CH-47", "Ka-25", "Mi-6", "SH-3"), "helicopter"),
    **dict.fromkeys(("P-3", "S-3", "Tu-20"), "mpa"),
    **dict.fromkeys(("AWAC", "E-2"), "ewda"),
}
_TRANSPORTS = ("C-5", "C-130", "CH-47", "Il-76", "Mi-6")
_TROOPS: Mapping[str, Values] = {
    **{f"armored {size}": {"role": "armor", "size": size} for size in ("division", "brigade")},
    "mechanized division": {"role": "armor", "size": "division"},
    **{f"infantry {size}": {"role": "infantry", "size": size} for size in ("division", "brigade")},
    "militia division": {"role": "infantry", "size": "division", "quality": "militia"},
    "military police brigade": {"role": "infantry", "size": "brigade"},
    "armor": {"role": "armor"},
    "infantry": {"role": "infantry"},
    "marines": {"role": "marine"},
    "Rangers": {"role": "special-forces", "size": "battalion"},
    "engineers": {"role": "engineer"},
    "artillery": {"role": "artillery"},
    "headquarters": {"role": "hq"},
    "truck": {"role": "truck"},
    "air defense": {"type": "adn"},
}
_AT_SEA = "Any Strategic Hex of sea, coast or friendly port that is not Transitional"
_IN_PORT = "In port"
_DIVISIONS = ("mechanized division", "armored division", "infantry division")
_SUPPORT = ("artillery", "air defense", "engineers", "truck")
_OWN_BAND = "Its band of Strategic Grid Hexes: see its Order of Battle"


def _kind(nation: str, counter: str) -> Values:
    if counter in _TROOPS:
        return {"type": "ground", **_TROOPS[counter]}
    if counter == "airbase":
        return {"type": "base"}
    for type in ("surface", "submarine"):
        if counter.casefold() in ROLES[type]:
            return {"type": type, "role": counter.casefold()}
    is_ewda = (nation, counter) == (IRAN, "F-14")
    return {"type": "ewda" if is_ewda else _AIR_TYPES.get(counter, "air")} | (
        {"role": "transport"} if counter in _TRANSPORTS else {}
    )


def _named(nation: str, heading: str, counters: tuple[str, ...], owner: str = "", **printed: str) -> Forces:
    """Nations have their own counters of one model, so the catalogue keeps them apart. The superpowers' aircraft
    have the plain names.
    """
    found = []
    for counter in counters:
        model = (
            counter
            if nation in (US, USSR) and counter[-1].isdigit()
            else f"{counter[0].upper()}{counter[1:]} · {nation}"
        )
        name = counter if model == counter and not owner else f"{owner or _ADJECTIVES[nation]} {counter}"
        row = {"name": name, "model": model, "nation": nation, **_kind(nation, counter), **printed}
        found.append(Named(heading, row))
    return found


def _one(forces: Forces, **printed: str) -> Forces:
    return [replace(each, quantity=1, row={**each.row, **printed}) for each in forces]


def _later(forces: Forces) -> Forces:
    return [replace(each, is_later=True) for each in forces]


def _air_force(nation: str, aircraft: str, where: str, owner: str = "", *, is_one_base: bool = False) -> Forces:
    """Airbases and their aircraft. EWDA is set up on the map [General Scenario Rules]."""
    heading = f"{owner or _ADJECTIVES[nation]} air force"
    bases = _named(nation, heading, ("airbase",), owner, set_up_area=where)
    based = _named(nation, heading, tuple(aircraft.split()), owner, base=bases[0].name)
    flying = [replace(e, row={**e.row, "base": ""}) if e.row["type"] == "ewda" else e for e in based]
    return [*(_one(bases) if is_one_base else bases), *flying]


def _navy(nation: str, ships: str, where: str) -> Forces:
    mode = {"mode": "in-port"} if where == _IN_PORT else {}
    return _named(nation, f"{_ADJECTIVES[nation]} navy", tuple(ships.split()), set_up_area=where, **mode)


def _army(nation: str, troops: tuple[str, ...], where: str) -> Forces:
    return _named(nation, f"{_ADJECTIVES[nation]} army", troops, set_up_area=where)


def _formations(nation: str, names: tuple[str, ...], troops: tuple[str, ...], where: str) -> Iterator[Named]:
    for name in names:
        yield from _one(_named(nation, name, ("headquarters",), name, set_up_area=where))
        yield from _named(nation, name, troops, name, set_up_area=where)


def _united_states() -> Forces:
    home, group = "Diego Garcia", "CV-63 carrier group"
    head = {"name": "US Supply Head", "type": "supply-head", "nation": US, "hex": DIEGO_GARCIA}
    port = {"name": home, "type": "port", "nation": US, "hex": DIEGO_GARCIA}
    return [
        *(Named(home, row, 1) for row in (head, port)),
        *_one(_named(US, home, ("airbase",), home, hex=DIEGO_GARCIA)),
        *_named(US, home, ("P-3", "F-15"), base=f"{home} airbase"),
        *_named(US, home, ("B-52",)),
        *_one(_named(US, group, ("CV",), set_up_area=_AT_SEA), name="CV-63"),
        *_named(US, group, ("F-14", "A-6", "A-7", "SH-3", "E-2", "S-3", "E-6"), base="CV-63"),
        *_one(_named(US, group, ("SSN", "DD"), set_up_area=_AT_SEA)),
    ]


def _us_reinforcements() -> Forces:
    heading, mapedge = "US reinforcements", "C26, or H26 to T26"
    aircraft = "C-5 AWAC F-15 C-130 F-4 AV-8B CH-47 AH-1 A-4 A-6 F-111 F-14 A-7 SH-3 E-2 S-3 E-6"
    return _later(
        [
            *_named(US, heading, ("airbase", "marines", "Rangers", "headquarters", "armor")),
            *_named(US, heading, tuple(aircraft.split())),
            *(
                replace(each, row={**each.row, "name": name})
                for name in ("CVN-65", "CVN-68")
                for each in _named(US, heading, ("CVN",), set_up_area=mapedge)
            ),
            *_named(US, heading, ("BB", "SSN", "Trans", "Amph", "LHA"), set_up_area=mapedge),
        ]
    )


def _soviet_union() -> Forces:
    areas = {"Northern": "D1 D2 E1 E2 J2 K2 L2 M2", "Southern": "E14 G13", "Eastern": "N4 N6 P3 Q5"}
    return [
        *(each for name, area in areas.items() for each in _air_force(USSR, "Tu-26 Tu-20 MiG-23", area, name)),
        *_one(_navy(USSR, "CVH", _AT_SEA)),
        *_named(USSR, "Soviet navy", ("Yak-36", "Ka-25"), base="Soviet CVH"),
        *_one(_navy(USSR, "CG", "With CV-63")),
        *_navy(USSR, "SS SSN SSGN", _AT_SEA),
        *_one(_navy(USSR, "DDG", _AT_SEA)),
    ]


def _soviet_armies() -> Forces:
    armies = ("7th Army", "4th Army", "1st Turkestan Army", "Afghanistan Army")
    troops = (*_DIVISIONS[:2], *_SUPPORT)
    heading = "Soviet reinforcements"
    return [
        *_one(_navy(USSR, "Trans", "The Caspian")),
        *_formations(USSR, armies, troops, "Its band of hexes in the USSR or Afghanistan: see its Order of Battle"),
        *_later(_named(USSR, heading, ("Il-76", "armored brigade"))),
        *_later(_named(USSR, heading, ("headquarters", *troops), set_up_area="A northern mapedge")),
        *_later(_named(USSR, heading, ("SSN", "MCM", "CG", "SSGN"), set_up_area="The eastern Strategic mapedge")),
    ]


def _iranian_air_force() -> Forces:
    return _air_force(IRAN, "F-4 F-5 F-14 AH-1 CH-47 C-130 P-3 SH-3", "Iran's airfields")


def _iran(corps_area: str) -> Forces:
    """As in Scenarios 2 to 4, with a militia division in each city."""
    corps = ("Iranian 1st Corps", "Iranian 2nd Corps", "Iranian 3rd Corps", "Iranian 4th Corps")
    militia = (
        _one(_named(IRAN, "Iranian militia", ("militia division",), city, hex=hex)) for hex, city in CITIES.items()
    )
    return [
        *_iranian_air_force(),
        *_navy(IRAN, "DD CO FF Amph HC FAC", _IN_PORT),
        *(each for division in militia for each in division),
        *_formations(IRAN, corps, _DIVISIONS, corps_area),
        *_army(IRAN, _SUPPORT, "Anywhere in Iran"),
    ]


def _iraq() -> Forces:
    return [
        *_air_force(IRAQ, "MiG-23 Su-20 MiG-21 Hunter Mirage Il-28 Tu-22 Mi-6", "Iraq's airfields"),
        *_navy(IRAQ, "FAC", _IN_PORT),
        *_formations(IRAQ, ("Iraqi 1st Corps", "Iraqi 2nd Corps"), _DIVISIONS, _OWN_BAND),
        *_army(IRAQ, _SUPPORT, _OWN_BAND),
    ]


def _council_air_forces() -> Forces:
    smaller = {"Kuwait": "A-4 Mirage", "Qatar": "Mirage", "Oman": "Hunter Jaguar", "UAE": "Mirage Hunter"}
    return [
        *_air_force(SAUDI_ARABIA, "F-15 F-5 Lightning AWAC", f"In {SAUDI_ARABIA}"),
        *(e for nation, air in smaller.items() for e in _air_force(nation, air, f"In {nation}", is_one_base=True)),
    ]


def _gulf_council() -> Forces:
    armies = {
        SAUDI_ARABIA: ("infantry brigade", "armored brigade", "headquarters"),
        "Kuwait": ("armored brigade", "infantry brigade", "military police brigade", "headquarters"),
        "Qatar": ("infantry",),
        "Oman": ("infantry", "truck"),
        "UAE": ("headquarters", "infantry brigade", "armored brigade"),
    }
    return [
        *_council_air_forces(),
        *_navy(SAUDI_ARABIA, "FAC CO FF", _IN_PORT),
        *(each for nation in ("Bahrain", "Qatar", "Oman", "UAE") for each in _one(_navy(nation, "FAC", _IN_PORT))),
        *(each for nation, troops in armies.items() for each in _army(nation, troops, f"In {nation}")),
        *_one(_army("Bahrain", ("infantry brigade",), "In Bahrain")),
    ]


def _scenario_1() -> tuple[Forces, Forces]:
    land = "Iran or Iraq, on Map B or C"
    pakistani = ("headquarters", "armored division", "infantry division", "truck")
    airlifted = ("Il-76", "Su-24", "MiG-23", "Tu-26", "truck", "headquarters", "armored brigade")
    first = [
        *_iranian_air_force(),
        *_navy(IRAN, "DD CO FF Amph HC FAC", "See its Order of Battle"),
        *(replace(each, quantity=9) for each in _army(IRAN, ("militia division",), " ".join(CITIES))),
        *_army(IRAN, (*_DIVISIONS, "artillery", "air defense", "headquarters"), land),
        *_soviet_union(),
        *_later(_named(USSR, "Soviet reinforcements", airlifted)),
    ]
    intervention = _later(_named(PAKISTAN, "Pakistani intervention", pakistani, set_up_area="Pakistan, on Map C"))
    return first, [*_gulf_council(), *_united_states(), *_us_reinforcements(), *intervention]


def _scenario_2() -> tuple[Forces, Forces]:
    """The neutrals set up only their air forces, and do so with Player B [Scenario 2; Scenario 3]."""
    second = [*_iran(_OWN_BAND), *_united_states(), *_council_air_forces(), *_us_reinforcements()]
    return [*_soviet_union(), *_soviet_armies()], second


def _scenario_3() -> tuple[Forces, Forces]:
    first, second = _scenario_2()
    return [*first, *_iraq()], second


def _scenario_4() -> tuple[Forces, Forces]:
    return _iran("Strategic Grid Hex F-06, or hex 1239"), _iraq()


def _scenario_5() -> tuple[Forces, Forces]:
    guns = (_named(USSR, "Ethiopia", ("air defense",), hex, hex=hex) for hex in ("C16", "D17"))
    return _united_states(), [*_soviet_union(), *(each for regiments in guns for each in regiments)]


_SCENARIOS = {"1": _scenario_1, "2": _scenario_2, "3": _scenario_3, "4": _scenario_4, "5": _scenario_5}


@cache
def forces_of(scenario: str) -> tuple[Forces, Forces]:
    """Player A's and Player B's."""
    return _SCENARIOS[scenario]() if scenario in _SCENARIOS else ([], [])
