"""Whether and where interceptors or CAP can meet a target [Air Interception; Combat Air Patrol]."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import air_bases, endurance, flak
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.selection import in_play
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.territory import alliances
from referee.rules.strike import paths
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import where


def weapons(units: Sequence[Unit], target: Unit) -> list[str]:
    """The ratings that any of these air units may use on the target, missiles first."""
    if target.is_submerged:
        allowed = ["ss"]
    elif target.is_naval:
        allowed = ["as", "b"]  # [Air-Naval Combat]
    else:
        allowed = ["b"]  # [Air-Ground Combat]
    return [name for name in allowed if any(unit.has(name) for unit in units)]


def on_cap(world: World, unit: Unit, hex: str) -> bool:
    """Whether a hex is within the curtain of the unit's carrier."""
    ship = world.find(Unit, unit.base)
    return bool(ship and air_bases.in_curtain(world, ship, hex))


def may_be_on_cap(world: World, unit: Unit, hex: str) -> bool:
    """Whether only the board can tell."""
    ship = world.find(Unit, unit.base)
    return bool(ship and ship.is_heavy_carrier) and bands.span(world, where(world, unit), hex) is None


def is_from_depot(world: World, unit: Unit) -> bool:
    base = world.find(Unit, unit.base)
    return bool(base and base.type == "depot")


def out_of_reach(
    world: World, unit: Unit, hex: str, standoff: int = 0, *, refuel: bool = False, is_alone: bool = True
) -> str:
    """Why it cannot intercept in a hex, as far as the app knows the ranges."""
    home = where(world, unit)
    if nations.is_neutral(world, unit) and alliances.is_outside_neutrals(world, hex):  # [Scenario 2]
        return f"it is neutral, and {hex} is in no neutral country"
    if is_alone and on_cap(world, unit, hex):
        return ""
    watchers = (u for u in in_play(world, unit.side).having(lambda u: u.is_watching) if u.nation == unit.nation)
    if not any(all(detection.covers(world, u, "air", each) is not False for each in (home, hex)) for u in watchers):
        return "no one unit of its nation has both it and the target within Air Detection Range"
    farthest = launch_point(world, home, hex, standoff)
    needed = flight_cost(world, home, farthest)
    if needed is not None and is_from_depot(world, unit):
        may_land = endurance.onward_base(world, unit, farthest) or endurance.unmeasured_bases(world, unit, farthest)
        return "" if may_land else "it expends its depot, and no base is in range"
    legs = 1 if refuel else 2  # [In-Flight Refuelling]
    if needed is not None and unit.ma is not None and legs * needed > bands.STRATEGIC_HEX * unit.ma:
        return "it lacks the range to get there and back"
    return ""


def armed_against(units: Sequence[Unit], target: Marker | Unit) -> list[Unit]:
    if isinstance(target, Marker):
        return [unit for unit in units if unit.has("aa")]
    return [unit for unit in units if weapons([unit], target)]


def stand_off(world: World, units: Sequence[Unit], target: Marker | Unit, rating: str = "") -> int:
    """The range from which they all attack: each with `rating` if it has it, or else with its longest."""
    if isinstance(target, Marker):
        return 0

    def reach(unit: Unit) -> int:
        names = [rating] if rating and unit.has(rating) else weapons([unit], target)
        return max((detection.weapon_range(world, unit, name) or 0 for name in names), default=0)

    return min(map(reach, armed_against(units, target)), default=0)


def launch_point(world: World, home: str, hex: str, standoff: int) -> str:
    """The first hex on the way from which a weapon of this range reaches `hex`."""
    way = [home, *paths.route(world, home, hex)] if standoff else []
    return next((each for each in way if geography.reaches(world, each, hex, standoff)), hex)


def cost_to_launch_point(world: World, home: str, hex: str, standoff: int) -> int | None:
    """On the Operational Map alone the way need not be drawn."""
    apart = flight_cost(world, home, hex)
    if apart is not None and not (geography.is_strategic(home) or geography.is_strategic(hex)):
        return max(0, apart - standoff)
    return flight_cost(world, home, launch_point(world, home, hex, standoff))


def marker_of(world: World, target: Marker | Unit) -> Marker:
    return target if isinstance(target, Marker) else world.get(Marker, target.marker)


def flies_cap(world: World, units: Sequence[Unit], hex: str, *, declared: bool = False, flown: bool = False) -> bool:
    """It is `declared` if the player says that the target is within the curtain, and `flown` if they forgo CAP."""
    if flown or len(units) != 1:
        return False
    return on_cap(world, units[0], hex) or (declared and may_be_on_cap(world, units[0], hex))


def cap_has_been(world: World, marker: Marker, hex: str) -> bool:
    """On the Operational Map, one CAP unit attacks for each hex that the enemy enters [Combat Air Patrol]."""
    return not geography.is_strategic(hex) and any(unit.is_air for unit in flak.attackers_in(world, marker, hex))


def is_beneath(world: World, unit: Unit, marker: Marker, hex: str, *, is_alone: bool = True) -> bool:
    """Whether a flight is over the unit's own Operational Hex, and the unit would not meet it as CAP."""
    is_overhead = marker.domain == "air" and where(world, unit) == hex == marker.hex != ""
    return is_overhead and not (geography.is_strategic(hex) or (is_alone and on_cap(world, unit, hex)))


def is_surprised(world: World, unit: Unit, marker: Marker, hex: str, *, is_alone: bool = True) -> bool:
    """A strike that comes into the interceptors' own Operational Hex attacks before they are up.

    What mission a flight is on is a secret, so this holds for each until it has attacked or gone on.
    """
    has_just_come = world.blind or (len(marker.trail) > 1 and marker.trail[-1] == hex)
    is_under_it = is_beneath(world, unit, marker, hex, is_alone=is_alone)
    return has_just_come and is_under_it and not flak.has_struck(world, marker)


def meeting_hex(
    world: World,
    target: Marker | Unit,
    units: Sequence[Unit],
    rating: str = "",
    refuelled: Sequence[Id] = (),
    *,
    flown: bool = False,
) -> str:
    """Where these units would intercept it: in its own hex, or else in one that it passed within their reach."""
    marker = marker_of(world, target)
    hexes = detection.exposed_in(world, marker) if isinstance(target, Marker) else detection.entered(world, marker)
    is_alone = len(units) == 1 and not flown
    hexes.sort(key=lambda hex: any(is_surprised(world, unit, marker, hex, is_alone=is_alone) for unit in units))
    guarded = [hex for hex in hexes if flies_cap(world, units, hex, flown=flown)]
    guarded.sort(key=lambda hex: cap_has_been(world, marker, hex))
    standoff = stand_off(world, units, target, rating)
    reached = (
        hex
        for hex in hexes
        if not any(out_of_reach(world, u, hex, standoff, refuel=u.id in refuelled, is_alone=False) for u in units)
    )
    return next(chain(guarded, reached), hexes[0])


def able_to_meet(world: World, side: str, flight: Marker) -> list[Unit]:
    """The fighters that could intercept it on its path: the nearest first, and of those the best."""

    @cache
    def can_reach(lead: Id) -> bool:
        unit = world.get(Unit, lead)
        hex = meeting_hex(world, flight, [unit])
        return not (out_of_reach(world, unit, hex) or is_surprised(world, unit, flight, hex))

    parked = in_play(world, side).having(lambda unit: unit.is_air and not unit.marker and unit.has("aa"))
    ready = (u for u in parked if air_bases.is_in_mode(world, u, "interception") and not air_bases.grounded(world, u))
    # Those that are alike at one base have one reach.
    leads: dict[object, Id] = {}
    able = [u for u in ready if can_reach(leads.setdefault((u.base, u.hex, u.nation, u.ma), u.id))]
    able = [unit for unit in able if nations.is_active(world, unit)]
    return sorted(able, key=lambda u: (flight_cost(world, where(world, u), flight.hex) or 0, -u.rating("aa"), u.name))
