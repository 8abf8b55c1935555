"""What meets a mission in each hex that it enters, in the book's order: ADN, fighters, guns [15.7, 16.4, 16.8]."""

from collections.abc import Sequence

from referee.engine.hexes import is_lettered
from referee.engine.map import terrain
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import listed, natural
from referee.rules.red_strike.air import air_combat, anti_air, barrage, batteries, interception, pursuit
from referee.rules.red_strike.battlefield import adn, air_bases
from referee.rules.red_strike.counters.air_counters import tracks_sorties
from referee.rules.red_strike.counters.air_options import is_stealthy
from referee.rules.red_strike.counters.units import Unit, in_play, stack, strikers
from referee.rules.red_strike.flights import cap, landing, missions
from referee.rules.strike import ledger, paths
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import pickets, sensors
from referee.rules.strike.orders import standing_orders

SCRAMBLE_MP = 10
"""Standing orders send fighters from a base only against a mission this close to it, or in strategic CAP range."""
ALERT = standing_orders.Reaction("alert", "Take off on alert when the base is attacked", lambda unit: unit.is_air)
PASSING_ALERT = standing_orders.Reaction("passing-alert", "Take off on alert when overflown", ALERT.applies, "no")


def flying(world: World, marker: Id) -> Marker | None:
    found = world.find(Marker, marker)
    return found if found and found.domain == "air" and found.mission not in (*missions.STATIONED, "alert") else None


def _under_way(world: World, marker: Id) -> Marker | None:
    """A mission, or a CAP that has left its station."""
    found = world.find(Marker, marker)
    return found if found and any(unit.off_station for unit in stack(world, found)) else flying(world, marker)


def give_away(t: Table, raid: Marker, why: str, rule: str) -> None:
    """Automatic detection. It counts as made before the hex was entered, so that guns fire before bombs fall."""
    aircraft = stack(t, raid)
    if is_stealthy(t, aircraft):
        return
    if raid.covered:
        t.tell(t.enemy(raid.side) if t.blind else t.everyone, f"{raid.name} {why}.", rule)
        markers.reveal(t, aircraft, rule)
    # A try that happened to find it first in this hex does not make that late.
    if t.fresh(raid).detected_in == raid.hex:
        t.change(t.fresh(raid), detected_in="")


def _ask_afresh(t: Table, raid: Marker, site: Unit) -> None:
    """A sector's "Ask me" comes up again each time that the mission enters it."""
    sites = {each.id for each in adn.network(t, site)}
    for decision in t.referring(standing_orders.Decision, raid, "marker"):
        if not decision.step and sites.intersection(decision.units):
            t.remove(decision)


@step("adn-watch", rules=["16.8", "16.8.1", "24.6"])
def adn_watches(t: Table, marker: Id) -> None:
    """A sector fires once for each entry: as soon as the mission is detected and in range of one of its sites."""
    if not (raid := _under_way(t, marker)) or not raid.hex:
        return
    side = t.enemy(raid.side)
    aircraft = stack(t, raid)
    if side == "wp" and "loc" in (terrain.features(t, raid.hex) or ()):
        give_away(t, raid, "is over a Line of Communication", "24.6")
    site = adn.guarding(t, side, raid.hex)
    name = adn.network_name(t, site) if site else ""
    if t.blind and site and any(unit.in_sector != name for unit in aircraft):
        _ask_afresh(t, raid, site)
    aircraft = [u if u.in_sector == name else t.change(u, in_sector=name, sector_fired=False) for u in aircraft]
    if not site:
        return
    is_low = all(unit.type == "helicopter" for unit in aircraft)
    is_watching = not t.blind or any(sensors.may_detect(t, each) for each in adn.network(t, site))
    if adn.state(t, site) == "full" and is_watching and not (is_low or is_lettered(raid.hex)):
        give_away(t, t.fresh(raid), f"is in {name}, which is fully operational", "16.8")
    raid = t.fresh(raid)
    if not raid.seen or not (gun := _sector_gun(t, site, raid)):
        return
    if t.blind:
        standing_orders.react(t, standing_orders.ANTI_AIR, [gun], raid, network_fires)
    else:
        t.then_as(side, network_fires, marker=marker, units=[gun.id])


def _firing_hex(world: World, site: Unit, raid: Marker) -> str:
    """Where a sector may fire. If its own aircraft are in the hex, that is the one before on a leg flown at once."""
    if not batteries.is_barred(world, site.side, raid.hex):
        return raid.hex
    lead = stack(world, raid)[0]
    start = lead.last_cap if lead.off_station else "".join(raid.trail[-2:-1])
    before = "".join(paths.flight(world, start, raid.hex)[-2:-1])
    if not before or raid.detected_in == raid.hex or batteries.is_barred(world, site.side, before):
        return ""
    network = adn.network(world, site)
    is_covered = adn.guarding(world, site.side, before) in network
    return before if is_covered and any(adn.reaches(world, each, before) for each in network) else ""


def _sector_gun(world: World, site: Unit, raid: Marker) -> Unit | None:
    """A site from which this one's sector may fire at the mission now."""
    name = adn.network_name(world, site)
    is_due = any(unit.in_sector == name and not unit.sector_fired for unit in stack(world, raid))
    if not is_due or not _firing_hex(world, site, raid):
        return None
    in_range = (each for each in adn.network(world, site) if adn.reaches(world, each, raid.hex))
    return max(in_range, key=lambda each: batteries.rating(world, each), default=None)


@step("adn-fire", rules=["16.8.1"])
def network_fires(t: Table, marker: Id, units: Sequence[Id]) -> None:
    raid = _under_way(t, marker)
    if not raid or not (gun := _sector_gun(t, t.get(Unit, units[0]), raid)):
        return
    for unit in stack(t, raid):
        t.change(unit, sector_fired=True)
    battery = batteries.Battery(adn.network_name(t, gun), batteries.rating(t, gun), is_network=True)
    barrage.fire(t, [], [battery], raid.changed({"hex": _firing_hex(t, gun, raid)}), secret=gun.damage_hidden(t))


def patrols_in_reach(world: World, side: str, raid: Marker) -> list[Unit]:
    aircraft = stack(world, raid)
    on_station = (unit for patrol in cap.patrols(world, side) for unit in air_combat.fighters(stack(world, patrol)))
    able = [unit for unit in on_station if raid.hex and not cap.bar(world, unit, raid.hex, aircraft)]
    able = [unit for unit in able if not interception.outside_sector(world, unit, raid)]
    able.sort(key=lambda unit: (-unit.rating("aa"), natural(unit.name)))
    return [] if raid.mission in interception.IMMUNE else able


def _scramble_range(unit: Unit) -> int | None:
    return SCRAMBLE_MP if unit.is_air and not unit.marker and unit.has("aa") else None


def fighters_near(world: World, side: str, raid: Marker) -> list[Unit]:
    """The fighters of the nearest base that has any, while no interception is under way."""
    if raid.mission in interception.IMMUNE or world.referring(Unit, raid, "quarry"):
        return []

    def is_near(unit: Unit) -> bool:
        away = flight_cost(world, where(world, unit), raid.hex)
        return (away is not None and away <= SCRAMBLE_MP) or cap.reaches_from_base(world, unit, raid.hex)

    around = pickets.near(world, Unit, side, raid.hex, _scramble_range)
    near = filter(is_near, interception.at_readiness(world, side, raid, around))
    able = [unit for unit in near if not interception.outside_sector(world, unit, raid)]
    able = [unit for unit in able if not interception.is_surprised(world, unit, raid)]
    # A base that is ordered to stay down must not keep the next one down too.
    able = [
        unit
        for unit in able
        if not world.blind or standing_orders.verdict(world, standing_orders.INTERCEPT, unit, raid) != "no"
    ]
    return [unit for unit in able if unit.base == able[0].base]


@step("meet-mission", rules=["15.7", "16.4.3.5", "16.4.3.6"])
def meet_mission(t: Table, marker: Id) -> None:
    """Standing orders act in a blind game. At a table the defender is told what it could do."""
    if not (raid := flying(t, marker)) or not raid.seen:
        return
    if not t.blind and missions.is_routed(t, raid):
        return  # The defender is asked in time.
    side = t.enemy(raid.side)
    patrols = patrols_in_reach(t, side, raid)
    fighters = fighters_near(t, side, raid)
    guns = batteries.in_range(t, side, raid)
    if not t.blind:
        offers = {"CAP in reach": patrols, "Fighters near": fighters, "Guns in range": guns}
        said = " ".join(f"{what}: {listed(u.name for u in units)}." for what, units in offers.items() if units)
        deeds = "fire" if raid.mission in interception.IMMUNE else "intercept or fire"
        t.announce(f"{t.side_name(side)} may {deeds} before {raid.name} flies on.", "16.4", "board")
        if said:
            t.tell(side, said, style="working")
        return
    _call_fighters(t, patrols, fighters, raid)
    may_strike = not raid.course and bool(strikers(t, raid))
    if not may_strike:
        _alert_in_passing(t, raid)
    _open_fire(t, [gun for gun in guns if not (may_strike and _awaits_strike(t, gun, raid))], raid)
    if not (may_strike and raid.hex == raid.target) and batteries.printed_on_orders(t, raid):
        t.then_as(side, anti_air.hex_fires, marker=marker)
    _stand_down_under(t, raid)


def _call_fighters(t: Table, patrols: Sequence[Unit], fighters: Sequence[Unit], raid: Marker) -> None:
    if not standing_orders.react(t, standing_orders.CAP, patrols, raid, intercept_on_orders, limit=1):
        standing_orders.react(
            t, standing_orders.INTERCEPT, fighters, raid, intercept_on_orders, limit=missions.MAX_UNITS
        )


@step("meet-after-strike", rules=["16.4.3.5", "16.4.3.6"])
def meet_after_strike(t: Table, marker: Id) -> None:
    """In a blind game. Fighters that a strike took by surprise meet it over its target, after the bombs and guns."""
    if (raid := flying(t, marker)) and raid.seen:
        side = t.enemy(raid.side)
        _call_fighters(t, patrols_in_reach(t, side, raid), fighters_near(t, side, raid), raid)


def _awaits_strike(world: World, gun: Unit, raid: Marker) -> bool:
    """A strike sets the order of fire [15.7.1] and gives its target close air defense [15.7.4], named or not."""
    return raid.hex in (raid.target, where(world, gun)) and not standing_orders.awaits_checkpoint(world, gun, raid)


def _open_fire(t: Table, guns: Sequence[Unit], raid: Marker) -> None:
    standing_orders.react(
        t, standing_orders.ANTI_AIR, [gun for gun in guns if not gun.is_naval], raid, anti_air.fire_on_orders
    )
    standing_orders.react(
        t, standing_orders.SHIP_ANTI_AIR, [gun for gun in guns if gun.is_naval], raid, anti_air.fire_on_orders
    )


@step("parting-shots", rules=["15.7.3"])
def parting_shots(t: Table, marker: Id) -> None:
    """Bases and guns that waited for a strike react when the mission flies on, or attacks in some other way."""
    if t.blind and (raid := flying(t, marker)) and raid.seen and strikers(t, raid):
        _alert_in_passing(t, raid)
        guns = batteries.in_range(t, t.enemy(raid.side), raid)
        _open_fire(t, [gun for gun in guns if _awaits_strike(t, gun, raid)], raid)
        if raid.hex == raid.target and batteries.printed(t, raid):
            t.then_as(t.enemy(raid.side), anti_air.hex_fires, marker=marker)
        _stand_down_under(t, raid)


@step("meet-detected-mission")
def meet_once_detected(t: Table, marker: Id) -> None:
    t.then(adn_watches, marker=marker)
    t.then(meet_mission, marker=marker)


@step("intercept-on-orders", rules=["16.4.3.5", "16.4.3.6"])
def intercept_on_orders(t: Table, marker: Id, units: Sequence[Id]) -> None:
    if not (raid := flying(t, marker)) or not raid.seen:
        return
    able = [*patrols_in_reach(t, t.side, raid), *fighters_near(t, t.side, raid)]
    fighters = [unit for unit in able if unit.id in units]
    cost = sum(missions.price(t, unit, 1) for unit in fighters if not unit.marker)
    if fighters and ledger.can_pay(t, t.side, cost):
        terms = air_combat.terms_at(t, raid.hex)
        if t.blind:
            terms["range"] = interception.opening_range(t, fighters, raid)
        as_cap = ledger.can_pay(t, t.side, missions.price(t, fighters[0], cap.COST[t.side]))
        interception.scramble(t, fighters, raid, terms, ordered=True, as_cap=as_cap)


def can_alert(world: World, base: Unit) -> list[Unit]:
    """[16.4.3.3]. The best fighters first."""
    parked = [u for u in air_bases.parked_at(world, base) if not air_bases.sits_out(world, u)]
    if tracks_sorties(world):
        parked = [u for u in parked if u.sorties and not u.flown]  # [11.2]
        parked = [u for u in parked if (u.mode != "parked" or not air_bases.needs_mode(world, u))]
    able = parked if air_bases.is_open(base) and base.supply != "out" and base.role != "airport" else []  # [16.1.4]
    return sorted(able, key=lambda unit: (not unit.is_fighter, -unit.rating("aa")))


def bases_under(world: World, raid: Marker) -> list[Unit]:
    """The enemy's bases and carriers in its hex. At a table, a question for a hidden carrier would give it away."""
    bases = in_play(world, world.enemy(raid.side)).having(lambda unit: unit.is_base)
    here = (base for base in bases if where(world, base) == raid.hex != "" and (world.blind or base.is_detected))
    return sorted(here, key=lambda base: (base.is_naval, natural(base.name)))


def _alert_in_passing(t: Table, raid: Marker) -> None:
    if bases_under(t, raid):
        t.then_as(t.enemy(raid.side), sound_alert, marker=raid.id, target=None)


def _stand_down_under(t: Table, raid: Marker) -> None:
    if bases_under(t, raid):
        t.then_as(t.enemy(raid.side), stand_down, hex=raid.hex)


@step("sound-alert", rules=["16.4.3.3"])
def sound_alert(t: Table, marker: Id, target: Id | None) -> None:
    """In a blind game. It comes before a strike's checkpoint, at which an "Ask me" may be answered."""
    raid = t.find(Marker, marker)
    if not raid or not raid.seen or raid.detected_in == raid.hex:
        return  # It came in undetected.
    for base in bases_under(t, raid):
        order = ALERT if base.id == target else PASSING_ALERT
        able = can_alert(t, base)
        said = {unit.id: standing_orders.verdict(t, order, unit, raid) for unit in able}
        room = standing_orders.most_at_once(t, base.side, order, base.air_capacity or len(able))
        willing = [unit for unit in able if said[unit.id] == "yes"][:room]
        standing_orders.react(t, order, willing, raid, alert)
        if room := room - len(willing):
            standing_orders.react(t, order, [unit for unit in able if said[unit.id] == "ask"], raid, alert, limit=room)


@step("alert", rules=["16.4.3.3"])
def alert(t: Table, marker: Id, units: Sequence[Id]) -> None:
    raid = t.find(Marker, marker)
    waiting = [unit for unit in t.each(Unit, units) if not (unit.marker or unit.lost)]
    if not raid or not waiting:
        return
    if t.blind and where(t, waiting[0]) != raid.hex:
        return  # It has flown on since the "Ask me" came up.
    aircraft = [t.change(air_bases.use_sortie(t, unit), task="alert") for unit in waiting]
    flight = markers.new_marker(t, aircraft, "Alert", where(t, aircraft[0]), mission="alert")
    t.tell(markers.onlookers(t, flight), f"{t.side_name(t.side)} puts up {flight.name} on alert.", "16.4.3.3")
    t.say(f"{flight.name} is {listed(unit.name for unit in aircraft)}.", style="working")
    if air_combat.fighters(aircraft):
        t.then(pursuit.engage, flight=flight.id, raid=marker, terms=air_combat.terms_at(t, raid.hex))


@step("stand-down", rules=["16.4.3.3"])
def stand_down(t: Table, hex: str = "") -> None:
    """Alerted aircraft land again. Those beyond what their base can now take go to the nearest other."""
    flights = [marker for marker in t.all(Marker, t.side) if marker.mission == "alert" and hex in ("", marker.hex)]
    aircraft = [unit for flight in flights for unit in stack(t, flight)]
    for home in t.each(Unit, dict.fromkeys(unit.base for unit in aircraft)):
        for unit in [unit for unit in aircraft if unit.base == home.id][home.air_capacity or len(aircraft) :]:
            if other := landing.refuge(t, unit, where(t, unit)):
                t.change(unit, bound=other.id)
    for flight in flights:
        landing.touch_down(t, flight)
