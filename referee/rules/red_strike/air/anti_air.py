"""Ground-air and naval-air combat [15.7, 16.8.1, 17.6]."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypedDict

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, current, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import UMPIRE, Id
from referee.engine.words import count, listed, signed
from referee.rules.red_strike.air import ewda, landing, missions
from referee.rules.red_strike.battlefield import adn, weather
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits, tiers
from referee.rules.red_strike.counters.air_options import is_stealthy
from referee.rules.red_strike.counters.air_stacks import air_stack
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit, own, stack
from referee.rules.strike import track
from referee.rules.strike.counters import bands, false_contacts, markers
from referee.rules.strike.counters.allotment import spread
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import detect, pickets, scouting, sensors, sightings
from referee.rules.strike.orders import standing_orders

CLOSE_DEFENSE = {"netherlands": -3, "us": -2, "france": -2, "west-germany": -2, "belgium": -1}
BAD_WEATHER_BONUS = 2
JAMMED_ADN = -3
FRIENDLY_FIRE = {"nato": 2, "wp": 3}
"""The highest roll on which a side's guns hit its own aircraft [30.5]."""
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


def _defends_closely(t: Table, targeted: Sequence[Unit], raid: Marker) -> Id | None:
    """One targeted unit has close air defense, but none against bombers. Its owner picks if none is plainly best."""
    is_low = any(unit.role != "bomber" for unit in stack(t, raid) if unit.task not in ("escort", "jammer"))
    able = [gun for gun in targeted if is_low and not gun.is_naval and close_defense(gun.side, gun.country)]
    able.sort(key=lambda gun: (close_defense(gun.side, gun.country), -rating(t, gun)))
    if not able or all(rating(t, gun) <= rating(t, able[0]) for gun in able):
        return able[0].id if able else None
    notes = {gun.id: f"AA {rating(t, gun)}, {signed(close_defense(gun.side, gun.country))}" for gun in able}
    field = pick("unit", "Unit", notes, default=able[0].id)
    waiting = "" if t.blind else f"{t.side_name(able[0].side)} is choosing who fires."
    chosen: Id = t.ask(able[0].side, "Who uses close air defense?", field, rule="15.7.4", waiting=waiting)["unit"]
    return chosen


def batteries(world: World, guns: Sequence[Unit], close: Id | None = None) -> list[Battery]:
    """`close` is the one that has close air defense."""
    modifiers = {gun.id: close_defense(gun.side, gun.country) for gun in guns if gun.id == close}
    return [Battery(gun.name, rating(world, gun), gun.type == "adn", modifiers.get(gun.id, 0), gun.id) for gun in guns]


def printed(world: World, hex: str, side: str) -> list[Battery]:
    """The anti-air printed in a strategic hex, if it has been entered. Those hexes are the WP's [24.6]."""
    cell = world.cell(HEXES, hex, "aa", side) if is_lettered(hex) and side == "wp" else None
    return [Battery(f"Hex {hex}", int(cell.value))] if cell and cell.value else []


def printed_on_orders(world: World, raid: Marker) -> list[Battery]:
    """A hex is no unit that could be picked, so it fires unless the side's order rules that out."""
    side = world.enemy(raid.side)
    is_held = world.blind and standing_orders.verdict(world, standing_orders.ANTI_AIR, Unit(side=side), raid) == "no"
    return [] if is_held else printed(world, raid.hex, side)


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
    """A side's aircraft that are airborne in a hex."""
    here = (m for m in world.all(Marker, side) if m.domain == "air" and hex and m.hex == hex)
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


def _has_fired(world: World, gun: Unit, raid: Marker) -> bool:
    return any(unit.shot_in == raid.hex != "" and gun.id in unit.shot_by for unit in stack(world, raid))


def _gun_range(unit: Unit) -> int | None:
    if not unit.aa or unit.type == "adn":
        return None
    return 0 if unit.role == "hq" else unit.aa_range  # [15.1.3]


def in_range(world: World, side: str, raid: Marker) -> list[Unit]:
    """The guns that may fire at a passing mission. AA 0 fires only if targeted, and an ADN as a sector."""
    guns = (unit for unit in pickets.near(world, Unit, side, raid.hex, _gun_range) if can_fire(world, unit))
    reach = ((gun, world.distance(where(world, gun), raid.hex)) for gun in guns if gun.rating("aa"))
    is_strategic = is_lettered(raid.hex)
    near = (gun for gun, apart in reach if apart is not None and apart <= (0 if is_strategic else _gun_range(gun) or 0))
    return [gun for gun in near if not _has_fired(world, gun, raid)]


class Barrage(TypedDict):
    """The fire at a stack in one hex, as far as it has got."""

    firing: list[dict[str, Any]]
    """The batteries that have yet to fire."""
    before: dict[Id, int]
    """Each aircraft's hits as it began."""
    lead: Id
    scored: int
    drm: int
    secret: bool


def fire(
    t: Table,
    guns: Sequence[Unit],
    firing: Sequence[Battery],
    raid: Marker,
    drm: int = 0,
    *,
    secret: bool = False,
    at_once: bool = False,
) -> None:
    """Each battery fires in turn, at the ECM that earlier hits have left [15.7.3], unless all is `at_once` [15.7.1]."""
    if false_contacts.finds_nothing(t, raid, listed(each.name for each in firing)):
        return
    side = t.enemy(raid.side)
    aircraft = air_stack(t, raid)
    place = f" in {raid.hex}" if raid.hex else ""
    t.tell(combatants(t), f"{t.side_name(side)} fires at {raid.name}{place}.", "15.7")
    markers.reveal(t, guns, "13.2")
    for unit in aircraft:
        earlier = unit.shot_by if unit.shot_in == raid.hex else ()
        t.change(unit, shot_in=raid.hex, shot_by=(*earlier, *(gun.id for gun in guns)))
    # An installation's rating would give its damage away [30.24].
    secret |= any(gun.damage_hidden(t) for gun in guns)
    if t.blind and t.option("jamming"):
        told = (side,) if secret else combatants(t)
        t.tell(told, "With jamming in play, the dice are shown in the debrief.", "30.17", "working")
    with t.among(_watching(t, side, secret)):
        take_dice(t, shots(t, firing, raid, drm), side)
    barrage: Barrage = {
        "firing": [asdict(each) for each in firing],
        "before": {unit.id: unit.hits for unit in aircraft},
        "lead": aircraft[0].id,
        "scored": 0,
        "drm": drm,
        "secret": secret,
    }
    _fire_until_a_hit(t, raid, barrage, at_once=at_once)
    if jammer := ewda.jammer_near(t, raid.side, raid.hex):
        t.then_as(side, seek_jammer, marker=jammer.marker)


def take_dice(t: Table, attacks: Sequence[track.Shot], side: str) -> None:
    """Real dice for attacks that are resolved one by one still go in on one screen for each side."""
    if len(attacks) > 1 and any(map(t.rolls_real_dice, t.sides)):
        with t.rehearsal():
            track.volley(t, attacks, side)


def _watching(world: World, side: str, secret: bool) -> tuple[str, ...]:
    if world.blind and world.option("jamming"):
        # Either side's hidden jammer would show in the working, and so would its absence [30.17].
        return (UMPIRE,)
    return (side,) if secret else combatants(world)


def _fire_until_a_hit(t: Table, raid: Marker, barrage: Barrage, *, at_once: bool = False) -> None:
    side = t.enemy(raid.side)
    waiting = list(barrage["firing"])
    scored = 0
    with t.among(_watching(t, side, barrage["secret"])):
        while waiting and (at_once or not scored):
            (shot,) = shots(t, [Battery(**waiting.pop(0))], raid, barrage["drm"], barrage["lead"])
            scored += track.fire(t, shot, side)[1]
    hits = scored
    with t.among(combatants(t)):
        if scored and all(unit.single for unit in air_stack(t, raid)):
            hits = halved(barrage["scored"] + scored) - halved(barrage["scored"])
            t.say(f"Halved against a single sortie: {count(hits, 'hit')}.", "30.9", "working")
        if not scored and not barrage["scored"]:
            t.say(f"{raid.name} is unhurt.", "15.7.3", "result")
            return
        if hits and (hits := hits - _hit_friends(t, side, raid.hex, hits)):
            t.then(hit_aircraft, before=barrage["before"], hits=hits)
    t.then(fire_on, marker=raid.id, barrage={**barrage, "firing": waiting, "scored": barrage["scored"] + scored})


@step("hit-aircraft", rules=["14.2", "15.7.3"])
def hit_aircraft(t: Table, before: Mapping[Id, int], hits: int) -> None:
    """None takes another hit until each has taken as many in this hex, whichever guns scored them."""
    aircraft = [unit for unit in t.remaining(Unit, before) if not unit.lost]
    first = next(filter(None, tiers(aircraft)), [])
    most = max((unit.hits - before[unit.id] for unit in first), default=0)
    spared = [unit for unit in first if unit.hits - before[unit.id] < most]
    taken = spread(t, [spared], min(hits, len(spared)), hits_left, "14.2")
    taken += spread(t, tiers(aircraft), hits - taken.total(), lambda unit: hits_left(unit) - taken[unit.id], "14.2")
    for id, number_taken in taken.items():
        take_hits(t, t.get(Unit, id), number_taken)


@step("next-gun-fires", rules=["15.7.3"])
def fire_on(t: Table, marker: Id, barrage: Barrage) -> None:
    """Those that are hit turn back once the last gun has fired."""
    if barrage["firing"] and (raid := t.find(Marker, marker)):
        _fire_until_a_hit(t, raid, barrage)
        return
    for flight in dict.fromkeys(unit.marker for unit in t.remaining(Unit, barrage["before"]) if unit.marker):
        t.then(landing.regroup, marker=flight)


def stray_hits(t: Table, side: str, hits: int, hex: str = "") -> int:
    prompt = f"your guns hit your own aircraft on {FRIENDLY_FIRE[side]} or less"
    roll = t.roll(D10, "friendly fire", side, subject=hex, prompt=prompt)
    if roll > FRIENDLY_FIRE[side]:
        stray = 0
    elif side == "nato":
        stray = 1
    else:
        stray = halved(hits)
    t.say(f"Friendly fire, rolled {roll}: {count(stray, 'hit')} on {t.side_name(side)}'s own aircraft.", "30.5")
    return stray


def _hit_friends(t: Table, side: str, hex: str, hits: int) -> int:
    """The hits that fall on the firing side's own aircraft, lowest ECM first [30.5]."""
    if not (friends := own_aircraft(t, side, hex)) or not t.option("friendly_fire"):
        return 0
    # In a blind game the roll alone would show that there are aircraft in the hex.
    with t.among((side,) if t.blind else t.audience):
        stray = stray_hits(t, side, hits, hex)
    by_ecm = [[u for u in friends if u.rating("ecm") == ecm] for ecm in sorted({u.rating("ecm") for u in friends})]
    for id, taken in spread(t, by_ecm, stray, hits_left, "30.5").items():
        take_hits(t, t.get(Unit, id), taken)
    for marker in dict.fromkeys(unit.marker for unit in friends):
        t.then(landing.regroup, marker=marker)
    return stray


@step("seek-jammer", rules=["30.17"])
def seek_jammer(t: Table, marker: Id) -> None:
    """Each use of a stand-off jammer gives the enemy's EWDA a try at it."""
    if not (orbit := t.find(Marker, marker)) or not orbit.covered:
        return
    for tries in t.referring(sensors.Attempts, orbit, "marker"):
        t.remove(tries)
    if t.blind:
        t.then(scouting.look_around, marker=marker)
    else:
        near = detect.in_reach(t, t.side, orbit)
        detect.search(t, t.side, orbit, {id: span for id, span in near.items() if t.get(Unit, id).type == "ewda"})


def _fire_form(view: View, chosen: Values) -> Fields:
    raids = view.theirs(Marker).having(lambda marker: marker.domain == "air" and marker.seen)
    which = pick("target", "Target", raids, default=lambda: markers.last_moved(raids), refresh=True)
    if not (raid := view.find(Marker, current(which, chosen))):
        return [which]
    hex = sightings.field(view, raid)
    fields = [which] if view.blind else [which, hex]
    raid = raid if view.blind else raid.changed({"hex": current(hex, chosen) or ""})
    near = in_range(view, view.viewer, raid)
    guns = () if view.blind else own(view).where(lambda unit: can_fire(view, unit) and rating(view, unit))
    far = {gun.id: "" for gun in guns}
    # A hidden ship gives itself away by firing, so it is never ticked for its owner.
    ticked = [gun.id for gun in near if not gun.is_hidden(view)]
    fields.append(
        pick_many("units", "Firing units", {gun.id: "" for gun in near} | far, default=ticked or None, optional=True)
    )
    if is_lettered(raid.hex) and not view.blind:
        known = [each.rating for each in printed(view, raid.hex, view.viewer)]
        fields.append(number("hex_aa", "AA printed in the hex", default=sum(known)))
    return [*fields, number("drm", "Other modifier", -9, 9, default=0, amendable=True, more=True)]


def _chosen(world: World, raid: Marker, units: Sequence[Id], hex_aa: int) -> list[Battery]:
    firing = batteries(world, world.each(Unit, units))
    if hex_aa:
        firing.append(Battery(f"Hex {raid.hex}", hex_aa))  # [24.6]
    return firing


def _fire_forecast(view: View, values: Values) -> Odds | None:
    raid = view.get(Marker, values["target"])
    firing = _chosen(view, raid, values["units"], values.get("hex_aa", 0))
    return track.forecast(view, shots(view, firing, raid, values["drm"]))


@action(
    "anti-air",
    "Fire at aircraft",
    group="Air",
    rules=["15.7", "17.6", "30.5"],
    form=_fire_form,
    forecast=_fire_forecast,
    now=lambda view: any(marker.seen for marker in missions.in_flight(view, view.enemy(view.viewer))),
    either_amends=True,
    verb="Fire",
    help="Each unit fires once in each hex. At the target hex the app fires for you, when the strike is made.",
)
def anti_air(t: Table, target: Id, units: Sequence[Id], drm: int, hex: str = "", hex_aa: int = 0) -> None:
    raid = t.get(Marker, target)
    guns = t.each(Unit, units)
    if not (guns or hex_aa):
        raise Refusal("Pick a unit to fire. The app knows of none in range that has yet to.", "15.7")
    _check_fire(t, raid.changed({"hex": hex or raid.hex}), guns)
    if sightings.is_vouched_for(raid) or hex not in ("", raid.hex):
        for gun in guns:
            t.require(_may_reach(t, gun, hex or raid.hex), f"{hex or raid.hex} is out of {gun.name}'s range.", "15.7.3")
    if not sightings.is_granted(t, raid, "fire at", sightings.doubt(t, raid, hex, "15.7")):
        return
    with sightings.taken_to_be_in(t, raid, hex) as sighted:
        for site in (gun for gun in guns if gun.type == "adn"):
            for unit in stack(t, raid):
                t.change(unit, in_sector=adn.network_name(t, site), sector_fired=True)
        fire(t, guns, _chosen(t, sighted, units, hex_aa), sighted, drm)


def _may_reach(world: World, gun: Unit, hex: str) -> bool:
    """A range or a hex that has not been entered is taken on trust."""
    if not (span := bands.span(world, where(world, gun), hex)):
        return True
    if gun.type == "adn":
        return any(adn.reaches(world, site, hex) for site in adn.network(world, gun))  # [16.8.1]
    is_known = gun.aa_range or gun.role == "hq" or gun.type == "base"
    return not is_known or bands.within(span, _gun_range(gun) or 0)


def _check_fire(t: Table, raid: Marker, guns: Sequence[Unit]) -> None:
    t.require(not is_barred(t, t.side, raid.hex), f"Your own aircraft are airborne in {raid.hex}.", "15.7")
    spent = {unit.in_sector for unit in stack(t, raid) if unit.sector_fired}
    for gun in guns:
        t.require(not _has_fired(t, gun, raid), f"{gun.name} has fired at it in this hex.", "15.7.3")
        if gun.type == "adn":
            name = adn.network_name(t, gun)
            t.require(name not in spent, f"{name} has fired at it since it came in.", "16.8.1")
            spent.add(name)


@step("fire-on-orders", rules=["15.7"])
def fire_on_orders(t: Table, marker: Id, units: Sequence[Id]) -> None:
    raid = t.find(Marker, marker)
    guns = [gun for gun in in_range(t, t.side, raid) if gun.id in units] if raid and raid.seen else []
    if raid and guns and not is_barred(t, t.side, raid.hex):
        fire(t, guns, batteries(t, guns), raid)


@step("strategic-hex-fires", rules=["24.6"])
def hex_fires(t: Table, marker: Id) -> None:
    if (raid := t.find(Marker, marker)) and not is_barred(t, t.side, raid.hex):
        fire(t, [], printed(t, raid.hex, t.side), raid)


def _give_up_cover(t: Table, side: str, raid: Marker, hidden: Sequence[Unit]) -> list[Unit]:
    """Firing shows a hidden unit, so its owner decides: whenever there is a marker that could hold one."""
    ships = [gun for gun in hidden if gun.is_naval]
    if not any(m.covered and m.domain == "naval" and m.hex == raid.hex != "" for m in t.all(Marker, side)):
        return []
    field = pick_many("units", "Also fire", ships, optional=True)
    waiting = f"{t.side_name(side)} is choosing who fires."
    return t.each(
        Unit, t.ask(side, f"Give up cover to fire at {raid.name}?", field, rule="17.6", waiting=waiting)["units"]
    )


@step("defend-target", rules=["15.7.1", "15.7.2"])
def defend_target(t: Table, raid: Id, targets: Sequence[Id], at_once: bool = False) -> None:
    """The targets, and whatever else is in range, fire at a strike."""
    if not (mission := t.find(Marker, raid)) or not mission.seen:
        return
    side = t.enemy(mission.side)
    struck = t.each(Unit, targets)
    # Aircraft that take off while the guns are being asked about have come too late to silence them.
    was_free = f"guns-free/{mission.hex}"
    if was_free not in t.journal and is_barred(t, side, mission.hex):
        t.tell(side, f"Your guns hold fire: your own aircraft are over {mission.hex}.", "15.7")
        return
    t.journal[was_free] = ""
    able = [unit for unit in struck if can_fire(t, unit) and not _has_fired(t, unit, mission)]
    able += [gun for gun in in_range(t, side, mission) if gun.id not in targets]
    if t.blind:
        guns = t.each(Unit, (gun.id for gun in standing_orders.defenders(t, mission, able, targets, "15.7")))
    else:
        guns = [gun for gun in able if not gun.is_hidden(t)]
        guns += _give_up_cover(t, side, mission, [gun for gun in able if gun not in guns])
    close = _defends_closely(t, [gun for gun in guns if gun.id in targets], mission)
    if firing := [*batteries(t, guns, close), *printed_on_orders(t, mission)]:
        fire(t, guns, firing, mission, at_once=at_once)
