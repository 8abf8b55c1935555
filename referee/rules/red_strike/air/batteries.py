"""What can fire at aircraft: its rating, its range, and when it must hold fire [15.7, 16.8.1, 17.6]."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.hexes import is_lettered
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import adn, weather
from referee.rules.red_strike.counters.air_options import is_stealthy
from referee.rules.red_strike.counters.air_stacks import air_stack
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit, stack
from referee.rules.red_strike.flights import ewda
from referee.rules.strike import track
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import pickets
from referee.rules.strike.orders import standing_orders

CLOSE_DEFENSE = {"netherlands": -3, "us": -2, "france": -2, "west-germany": -2, "belgium": -1}
BAD_WEATHER_BONUS = 2
JAMMED_ADN = -3
HEXES = "strategic-air-defense"


@dataclass(frozen=True)
class Battery:
    """Whatever fires: a unit, an ADN sector, or the anti-air printed in a strategic hex."""

    name: str
    rating: int
    is_network: bool = False
    close_defense: int = 0
    id: str = ""
    """The unit's, if it is one."""

    @property
    def is_printed(self) -> bool:
        return not (self.id or self.is_network)


def close_defense(side: str, country: str) -> int:
    """The modifier of a ground unit or installation against the strike that targets it [15.7.4]."""
    return -1 if side == "wp" else CLOSE_DEFENSE.get(country, 0)


def rating(world: World, gun: Unit) -> int:
    """An ADN site has its sector's rating, whatever its own hits [16.8.1]."""
    if gun.type != "adn":
        return gun.rating("aa")
    sectors = adn.RATING[gun.side].get(adn.state(world, gun), 0)
    return halved(sectors) if gun.supply == "out" else sectors  # [8.2]


def can_fire(world: World, unit: Unit) -> bool:
    armed = bool(rating(world, unit)) if unit.type == "adn" else unit.has("aa")
    return armed and not (unit.is_air or unit.lost or unit.type == "ewda")


def of_guns(world: World, guns: Sequence[Unit], close: Id | None = None) -> list[Battery]:
    """`close` is the one that has close air defense."""
    modifiers = {gun.id: close_defense(gun.side, gun.country) for gun in guns if gun.id == close}
    return [Battery(gun.name, rating(world, gun), gun.type == "adn", modifiers.get(gun.id, 0), gun.id) for gun in guns]


def hex_has_fired(world: World, raid: Marker) -> bool:
    return any(unit.hex_fired_in == raid.hex != "" for unit in stack(world, raid))  # [15.7.3]


def printed(world: World, raid: Marker) -> list[Battery]:
    """The anti-air printed in a mission's strategic hex, if it is known and has yet to fire. It is the WP's [24.6]."""
    is_due = is_lettered(raid.hex) and raid.side == "nato" and not hex_has_fired(world, raid)
    cell = world.cell(HEXES, raid.hex, "aa", "wp") if is_due else None
    return [Battery(f"Hex {raid.hex}", int(cell.value))] if cell and cell.value else []


def printed_on_orders(world: World, raid: Marker) -> list[Battery]:
    """A hex is no unit that could be picked, so it fires unless the side's order rules that out."""
    side = world.enemy(raid.side)
    is_held = world.blind and standing_orders.verdict(world, standing_orders.ANTI_AIR, Unit(side=side), raid) == "no"
    return [] if is_held else printed(world, raid)


def shots(world: World, firing: Sequence[Battery], raid: Marker, drm: int = 0, lead: str = "") -> list[track.Shot]:
    """`lead` names the aircraft that the dice are kept under, if it may have been shot down since the first shot."""
    aircraft = air_stack(world, raid)
    side = world.enemy(raid.side)
    cover = ewda.jammer_near(world, raid.side, raid.hex)
    ecm = max(unit.rating("ecm") for unit in (*aircraft, *filter(None, [cover])))
    is_jammed = bool(ewda.jammer_near(world, side, raid.hex))

    def shot(battery: Battery) -> track.Shot:
        who = f"{battery.name}: AA"
        strength = battery.rating
        if weather.bad(world):
            who += " raised by the weather to"
            strength += BAD_WEATHER_BONUS  # [30.14]
        modifiers = [(battery.close_defense, "close air defense [15.7.4]")]
        if is_jammed and battery.is_network:
            modifiers.append((JAMMED_ADN, "jamming"))  # [30.17]
        modifiers.append((drm, "other"))
        return track.Shot(
            who,
            strength,
            "air-naval",
            "16.8.1" if battery.is_network else "15.7.3",
            ecm,
            modifiers,
            doubled="stealth" if is_stealthy(world, aircraft) else "",
            subject=f"{battery.id or battery.name}/{lead or aircraft[0].id}/{raid.hex}",
            defender=raid.side,
            target=listed(unit.name for unit in aircraft if unit.is_detected),
        )

    return [shot(battery) for battery in firing]


def own_aircraft(world: World, side: str, hex: str) -> list[Unit]:
    """A side's aircraft that are airborne in a hex. An alert with no hex lasts only while its base is struck."""
    flights = (m for m in world.all(Marker, side) if m.domain == "air")
    here = (m for m in flights if (m.hex == hex if m.hex else m.mission == "alert"))
    return [unit for marker in here for unit in stack(world, marker) if unit.is_on_map]


def is_barred(world: World, side: str, hex: str) -> bool:
    """Guns hold fire under their own aircraft, other than helicopters over their FOB [15.7]."""
    overhead = [unit for unit in own_aircraft(world, side, hex) if not _is_over_its_fob(world, unit, hex)]
    return bool(overhead or _homing(world, side, hex)) and not world.option("friendly_fire")


def _is_over_its_fob(world: World, unit: Unit, hex: str) -> bool:
    host = world.find(Unit, unit.base)
    return bool(unit.type == "helicopter" and host and host.type == "ground" and host.hex == hex)


def _homing(world: World, side: str, hex: str) -> list[Unit]:
    """Interceptors that come back over their base together with the mission that they met [16.4.3.5]."""
    raids = (m for m in world.all(Marker, world.enemy(side)) if m.domain == "air" and m.hex == hex != "")
    chasers = (unit for raid in raids for unit in world.referring(Unit, raid, "chased"))
    return [unit for unit in chasers if unit.is_on_map and not unit.marker and where(world, unit) == hex]


def has_fired(world: World, gun: Unit, raid: Marker) -> bool:
    return any(unit.shot_in == raid.hex != "" and gun.id in unit.shot_by for unit in stack(world, raid))


def gun_range(unit: Unit) -> int | None:
    if not unit.aa or unit.type == "adn":
        return None
    return 0 if unit.role == "hq" else unit.aa_range  # [15.1.3]


def reaches(gun: Unit, span: bands.Span | None) -> bool:
    return span is not None and span.range <= bands.in_hexes(gun_range(gun) or 0, strategic=span.strategic)


def in_range(world: World, side: str, raid: Marker) -> list[Unit]:
    """The guns that may fire at a passing mission. AA 0 fires only if targeted, and an ADN as a sector."""
    guns = (unit for unit in pickets.near(world, Unit, side, raid.hex, gun_range) if can_fire(world, unit))
    near = (gun for gun in guns if gun.rating("aa") and reaches(gun, bands.span(world, where(world, gun), raid.hex)))
    return [gun for gun in near if not has_fired(world, gun, raid)]
