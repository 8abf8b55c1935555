"""Interception by CAP or from a base, and attacks by a fighter sweep [16.4.3.5 to 16.4.3.8, 26.2, 26.5]."""

from collections.abc import Sequence
from itertools import cycle

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules.red_strike.air import air_combat, cap, fuel, landing, missions, stand_off
from referee.rules.red_strike.air.air_combat import LONGEST_BVR, Terms
from referee.rules.red_strike.battlefield import adn, air_bases
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit, in_play, stack, strikers
from referee.rules.red_strike.detection import range_charts
from referee.rules.red_strike.detection.detection_table import search_in_reach
from referee.rules.strike import events as strike_events
from referee.rules.strike import paths
from referee.rules.strike.air.interception import MEET, ask_if_caught
from referee.rules.strike.counters import bands, false_contacts, markers
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import scouting, sensors
from referee.rules.strike.orders import standing_orders

IMMUNE = (*missions.STATIONED, "interception", "alert")
"""Missions that cannot be intercepted."""
HEAD_START = 10


def _foreign_sector(world: World, unit: Unit, raid: Marker) -> str:
    """The sector that a mission is in, if this unit is based in another [26.2]."""
    base = world.find(Unit, unit.base)
    if not advanced(world) or not base or is_lettered(raid.hex):
        return ""
    site = adn.guarding(world, unit.side, raid.hex)
    home = adn.sector_of(world, base)
    sector = adn.sector_of(world, site) if site else ""
    return sector if home and home != sector else ""


def _guides(world: World, side: str, hex: str) -> list[Unit]:
    """The EWDA that have a hex in range, or may have if their row has not been entered."""
    sentries = (each for each in in_play(world, side) if each.type == "ewda")
    return [each for each in sentries if sensors.covers(world, each, "air", bands.span(world, each.hex, hex))]


def outside_sector(world: World, unit: Unit, raid: Marker) -> str:
    """The sector that keeps this unit from intercepting, unless an EWDA has the mission in range [26.2]."""
    sector = _foreign_sector(world, unit, raid)
    guides = _guides(world, unit.side, raid.hex) if sector else []
    # A standing order cannot stop to ask for a missing range.
    is_guided = any(not (world.blind and range_charts.is_guessed(world, each, "air")) for each in guides)
    return "" if is_guided else sector


def _look_up_guides(t: Table, unit: Unit, raid: Marker) -> None:
    """Ask for an EWDA's range if the interception rests on it [26.2]."""
    guides = _guides(t, unit.side, raid.hex) if _foreign_sector(t, unit, raid) else []
    if guides and all(range_charts.is_guessed(t, each, "air") for each in guides):
        t.chart(range_charts.CHART, range_charts.row(t, guides[0], "air"), "max", private=unit.side, rest=())


def is_surprised(world: World, unit: Unit, raid: Marker) -> bool:
    """A strike that reaches a base undetected bombs before the fighters there take off [16.4.3.5]."""
    return where(world, unit) == raid.hex == raid.detected_in != "" and bool(strikers(world, raid))


def _is_premature(world: World, side: str, values: Values) -> str:
    raid = world.find(Marker, values.get("target"))
    is_hunting = not raid or raid.mission == "naval-interception"
    if is_hunting or all(missions.from_carrier(world, unit) for unit in world.each(Unit, values["units"])):
        return ""
    return "In your own segment you intercept only aircraft that go for your ships, or from a carrier."


SHIELDING_SHIPS = Prerequisite(_is_premature, "16.4.3.7")


def has_head_start(world: World, fighters: Sequence[Unit], targets: Sequence[Unit]) -> bool:
    """A stack flies at the speed of its slowest unit [26.5]."""
    return advanced(world) and min(u.speed_class for u in fighters) > min(u.speed_class for u in targets)


def terms_fields(view: View, hex: str, targets: Sequence[Unit]) -> list[Field]:
    usual = air_combat.terms_at(view, hex)
    fields = []
    if view.option("helicopter_cover") and any(unit.type == "helicopter" for unit in targets):
        terrains = air_combat.COVER.keys()
        fields.append(
            choice("cover", "Terrain under the helicopters", terrains, default=usual["cover"], amendable=True)
        )
    return [
        *fields,
        flag("e3a", "An E-3A is within 10 hexes", default=usual["e3a"], amendable=True, more=True),
        number("drm", "Other modifier to your attacks", -9, 9, default=0, amendable=True, more=True),
    ]


def _plain_field(view: View, raid: Marker) -> list[Field]:
    help = f"One unit near its base goes straight there as CAP, for {cap.COST[view.viewer]} SP. A chase costs 1."
    return [flag("pursue", "Chase it, not as CAP", help=help)] if is_lettered(raid.hex) else []


def _intercept_form(view: View, chosen: Values) -> Fields:
    raids = view.theirs(Marker).having(lambda m: m.domain == "air" and m.seen and m.mission not in IMMUNE)
    which = pick("target", "Target", raids, default=lambda: markers.last_moved(raids), refresh=True)
    if not (target := view.find(Marker, current(which, chosen))):
        return [which]
    aircraft = stack(view, target)
    notes = {}
    barred = {}
    for patrol in cap.patrols(view, view.viewer):
        for unit in air_combat.fighters(stack(view, patrol)):
            if why := cap.bar(view, unit, target.hex, aircraft):
                barred[unit.id] = f"{patrol.name}: {why}"
            else:
                notes[unit.id] = f"{patrol.name}, in reach · {unit.ratings_text()}"
    for unit in at_readiness(view, view.viewer, target):
        away = bands.span(view, where(view, unit), target.hex)
        notes[unit.id] = " · ".join(filter(None, (unit.place_text(view), str(away or ""), unit.ratings_text())))
    reach = air_combat.bvr_reach(view, view.each(Unit, notes))
    help = "Once a mission, and not at helicopters."
    if reach:
        help = f"Yours reach {reach}. {help}"
    return [
        which,
        pick_many("units", "Interceptors", notes | barred, high=missions.MAX_UNITS),
        number("bvr", "First fire BVR at range", 1, LONGEST_BVR, optional=True, help=help, more=not reach),
        *_plain_field(view, target),
        *missions.refuel_field(view),
        *terms_fields(view, target.hex, aircraft),
    ]


def at_readiness(world: World, side: str, raid: Marker, among: Sequence[Unit] | None = None) -> list[Unit]:
    """Fighters that can take off now: the nearest first, and of those the best."""

    def rank(unit: Unit) -> tuple[int, str, int, str]:
        away = flight_cost(world, where(world, unit), raid.hex)
        return landing.FAR if away is None else away, unit.base, -unit.rating("aa"), unit.name

    fighters = (unit for unit in (air_bases.on_ground(world, side) if among is None else among) if unit.has("aa"))
    return sorted((unit for unit in fighters if not air_bases.grounded(world, unit, "interception")), key=rank)


@action(
    "intercept",
    "Intercept",
    group="Air",
    rules=["16.4.3.5", "16.4.3.6", "16.5", "16.5.1", "26.2", "26.5"],
    form=_intercept_form,
    now=always,
    either_amends=True,
)
def intercept(
    t: Table,
    target: Id,
    units: Sequence[Id],
    e3a: bool,
    drm: int,
    bvr: int | None = None,
    cover: str = "clear",
    refuel: bool = False,
    pursue: bool = False,
) -> None:
    raid = t.get(Marker, target)
    fighters = t.each(Unit, units)
    active = any(u.off_station or (u.task == "interception" and not u.homeward) for u in in_play(t, t.side))
    t.require(not active, "Another interception is under way: finish it, or land it, first.", "16.4.3.5")
    if refuel and not any(unit.marker for unit in fighters):
        missions.top_up(t, fighters)
    terms: Terms = {"e3a": e3a, "drm": drm, "cover": cover, "range": bvr or 0}
    scramble(t, t.each(Unit, units), raid, terms, as_cap=not pursue)
    # Last, so that any other refusal comes before a missing rating is asked for.
    if bvr:
        require_bvr(t, fighters, stack(t, raid), bvr)


def require_bvr(t: Table, fighters: Sequence[Unit], targets: Sequence[Unit], range: int) -> None:
    if all(unit.type == "helicopter" for unit in targets if unit.is_detected):
        raise Refusal("BVR missiles may not be used against helicopters.", "16.5.1")
    hex = where(t, targets[0])
    is_together = hex and not is_lettered(hex) and any(where(t, unit) == hex for unit in fighters)
    t.require(not is_together, f"They are in {hex} together, where there is no BVR combat.", "16.5.1")
    air_combat.look_up_bvr(t, fighters, range)
    if not any(air_combat.bvr_rating(t, unit, range) for unit in fighters):
        raise Refusal(f"None of these has BVR missiles left that reach {range}.", "16.5.1")


def is_strategic_cap(world: World, fighters: Sequence[Unit], raid: Marker) -> bool:
    """[16.4.3.6.1]"""
    lead = fighters[0]
    is_alone = len(fighters) == 1 and not lead.marker
    is_open = not cap.is_just_met(world, raid.hex, stack(world, raid))
    return is_alone and is_open and cap.reaches_from_base(world, lead, raid.hex)


def scramble(
    t: Table, fighters: Sequence[Unit], raid: Marker, terms: Terms, *, ordered: bool = False, as_cap: bool = True
) -> None:
    """Send a CAP, or fighters from one base, against a mission. Unless `as_cap`, a lone fighter gives chase."""
    lead = fighters[0]
    targets = stack(t, raid)
    if not ordered:
        _look_up_guides(t, lead, raid)
    sector = outside_sector(t, lead, raid)
    t.require(not sector, f"With no EWDA in range, only fighters based in {sector} may intercept there.", "26.2")
    if any(unit.marker for unit in fighters):
        if len(fighters) > 1:
            raise Refusal("A CAP intercepts alone.", "16.4.3.6")
        cap.leave_station(t, lead, raid.hex, targets)
        flight = t.get(Marker, lead.marker)
        is_there = True
    else:
        t.require(len({unit.base for unit in fighters}) == 1, "Interceptors come from one base.", "16.3.1")
        t.require(not is_surprised(t, lead, raid), f"{raid.name} came in undetected, and strikes first.", "16.4.3.5")
        is_cap = as_cap and is_strategic_cap(t, fighters, raid)
        is_there = is_cap or where(t, lead) == raid.hex != ""
        tasks = {unit.id: "interception" for unit in fighters}
        flight = missions.fly(t, tasks, "interception", "interception", each=cap.COST[lead.side] if is_cap else 0)
        for wave, unit in enumerate(fighters):
            t.change(unit, wave=wave, chased=raid.id)
        if is_cap:
            t.change(lead, met=raid.id, met_in=raid.hex)
    t.tell(markers.onlookers(t, flight), f"{flight.owned_name(t)} intercepts {raid.name}.", "16.4.3.5")
    if not t.blind:
        for unit in targets:
            t.change(unit, intercepted=True)
    fast = not is_there and has_head_start(t, fighters, [unit for unit in targets if unit.is_detected])
    if is_there:
        t.then(engage, flight=flight.id, raid=raid.id, terms=terms)
    elif t.blind:
        t.change(flight, ordered=ordered)
        for unit in fighters:
            t.change(unit, quarry=raid.id, bvr_at=terms["range"])
        # A false contact waits on the umpire, and its pursuers must not.
        if raid.is_false and not raid.course:
            t.then(chase, flight=flight.id, hexes=paths.MAX_HEXES)
        elif fast:
            t.then(chase, flight=flight.id, hexes=1 if is_lettered(flight.hex) else HEAD_START)
    else:
        t.then(close_in, flight=flight.id, raid=raid.id, terms=terms, fast=fast)


@step("interception-close-in", rules=["16.4.3.5"])
def close_in(t: Table, flight: Id, raid: Id, terms: Terms, fast: bool = False) -> None:
    """At a table the players move the counters, and say how the chase ends."""
    fighters = t.find(Marker, flight)
    target = t.find(Marker, raid)
    if not fighters or not target or all(unit.aborted for unit in stack(t, fighters)):
        t.then(break_off, flight=flight, raid=raid)
        return
    is_strategic = is_lettered(target.hex)
    pace = "one hex" if is_strategic else "two hexes"
    help = f"Move {pace} each in turn, the target first."
    if fast:
        lead = "one hex" if is_strategic else f"{HEAD_START} hexes"
        help = f"Your faster aircraft first move {lead} [26.5]. {help}"
    is_caught = ask_if_caught(
        t,
        f"Does {fighters.name} catch {target.name}?",
        rule="16.4.3.5",
        help=help,
        waiting=f"{fighters.name} is closing in.",
        caught=f"In range {terms['range']}: fire" if terms["range"] else MEET,
    )
    if is_caught:
        t.then(engage, flight=flight, raid=raid, terms=terms)
    else:
        t.then(break_off, flight=flight, raid=raid)


@step("interceptors-chase", rules=["16.4.3.5"])
def chase(t: Table, flight: Id, hexes: int) -> None:
    """In a blind game the app flies the interceptors straight at their target, a hex at a time."""
    if not (fighters := t.find(Marker, flight)):
        return
    units = stack(t, fighters)
    if not (target := t.find(Marker, units[0].quarry)) or all(unit.aborted for unit in units):
        t.then(landing.head_home, marker=flight)
        return
    bounds = (standing_orders.order_for(t, standing_orders.INTERCEPT, unit) for unit in units if fighters.ordered)
    if not all(standing_orders.is_in_area(t, order, target.hex) for order in bounds):
        t.say(f"{target.name} has left the area of its order, so {fighters.name} turns back.", "16.4.3.5")
        t.then(landing.head_home, marker=flight)
        return
    terms = air_combat.terms_at(t, target.hex)
    apart = flight_cost(t, fighters.hex, target.hex)
    wanted = max(unit.bvr_at for unit in units)
    if apart == 0 or (apart is not None and apart <= wanted and not any(unit.bvr_spent for unit in units)):
        for unit in units:
            t.change(unit, bvr_at=0)
        terms["range"] = wanted if is_lettered(target.hex) and not apart else apart
        t.then(engage, flight=flight, raid=target.id, terms=terms)
    elif hexes:
        way = paths.route(t, fighters.hex, target.hex)
        left = fuel.left(t, fighters)
        home = t.find(Unit, units[0].base)
        there_and_back = flight_cost(t, fighters.hex, way[0], where(t, home) if home else way[0]) if way else None
        if there_and_back is None or (left is not None and there_and_back > left):
            t.say(f"{fighters.name} cannot catch {target.name}, and turns back.", "11.2")
            t.then(landing.head_home, marker=flight)
            return
        t.change(fighters, hex=way[0], spent=fighters.spent + (flight_cost(t, fighters.hex, way[0]) or 0))
        scouting.note_move(t, units)
        t.then(scouting.look_around, marker=flight)
        t.trigger(strike_events.entered_hex, marker=flight)
        t.then(chase, flight=flight, hexes=hexes - 1)


@step("interceptors-keep-pace")
def keep_pace(t: Table, marker: Id) -> None:
    """For each two hexes that a mission flies, or each strategic one, its pursuers fly as many."""
    if not (raid := t.find(Marker, marker)) or not (pursuers := t.referring(Unit, raid, "quarry")):
        return
    pace = 1 if is_lettered(raid.hex) else 2
    lags = {unit.marker: t.change(unit, lag=(unit.lag + 1) % pace).lag for unit in pursuers}
    for flight, lag in sorted(lags.items()):
        t.then_as(t.enemy(raid.side), chase, flight=flight, hexes=0 if lag else pace)


@step("interception-engage", rules=["16.4.3.5", "16.5.1"])
def engage(t: Table, flight: Id, raid: Id, terms: Terms) -> None:
    """The target's last try at detection, then one round. After BVR the interception goes on."""
    fighters = t.find(Marker, flight)
    target = t.find(Marker, raid)
    range = terms["range"]
    if not fighters or not target or all(unit.aborted for unit in stack(t, fighters)):
        t.then(break_off, flight=flight, raid=raid)
        return
    enemies = [unit.id for unit in stack(t, target)]
    is_together = not range or is_lettered(target.hex)
    hex = target.hex if is_together else _firing_hex(t, fighters, target, range)
    if hex not in ("", fighters.hex):
        # The enemy's ADN may turn them back before they fight.
        missions.enter(t, fighters, hex)
        t.then(engage, flight=flight, raid=raid, terms=terms)
        return
    if false_contacts.finds_nothing(t, target, fighters.name):
        air_combat.spend_bvr(t, fighters, range)
        t.then(break_off, flight=flight, raid=raid)
        return
    if t.blind:
        how = " from beyond visual range" if range else ""
        t.tell(combatants(t), f"{target.name} is attacked in {target.hex}{how}.", "16.4.3.5")
    if not is_together:
        t.then(stand_off.seek_firer, flight=flight, targets=enemies, range=range)
    t.then(search_in_reach, marker=flight, also=enemies if is_together else [])
    if is_lettered(target.hex) or _is_seen_closing(t, fighters, target):
        t.then_as(target.side, outrange, flight=raid, raid=flight, terms=terms)
    t.then(air_combat.air_combat, flight=flight, targets=enemies, terms=terms)
    t.then(landing.regroup, marker=raid)
    if range:
        t.then(landing.regroup, marker=flight)
        t.then(press_home, flight=flight, raid=raid, terms={**terms, "range": 0})
    else:
        t.then(break_off, flight=flight, raid=raid, fought=True)


def _firing_hex(world: World, fighters: Marker, target: Marker, range: int) -> str:
    """A CAP goes straight at its target until it is in range [16.4.3.6]."""
    way = paths.route(world, fighters.hex, target.hex) if fighters.mission == "cap" else []
    return way[-range - 1] if len(way) > range else ""


def _is_seen_closing(world: World, fighters: Marker, target: Marker) -> bool:
    """Whether interceptors from a base have come through the escorts' missile range detected [16.4.3.5]."""
    base = world.find(Unit, stack(world, fighters)[0].base)
    has_chased = fighters.mission == "interception" and not (base and where(world, base) == target.hex != "")
    is_late = fighters.detected_in == (fighters.hex if world.blind else target.hex) != ""
    return has_chased and fighters.seen and not is_late


@step("bvr-longer-range-first", rules=["16.5.1"])
def outrange(t: Table, flight: Id, raid: Id, terms: Terms) -> None:
    """Escorts with longer missiles fire first, from just beyond their attackers' range."""
    escorted = t.find(Marker, flight)
    attackers = t.find(Marker, raid)
    if not escorted or not attackers:
        return
    escorts = air_combat.aggressors(t, escorted)
    closing = [unit for unit in stack(t, attackers) if unit.type != "helicopter"]
    if attackers.seen and air_combat.bvr_reach(t, escorts) > terms["range"]:
        longer: Terms = {**terms, "drm": 0, "range": terms["range"] + 1}
        aims = zip(escorts, cycle(closing))
        able = {unit.id: target.id for unit, target in aims if air_combat.bvr_rating(t, unit, longer["range"])}
        t.then(air_combat.exchange, aims=able, terms=longer)


@step("interception-after-bvr", rules=["16.4.3.5", "16.4.3.6"])
def press_home(t: Table, flight: Id, raid: Id, terms: Terms) -> None:
    fighters = t.find(Marker, flight)
    target = t.find(Marker, raid)
    if not t.blind:
        t.then(close_in, flight=flight, raid=raid, terms=terms)
    elif not fighters or not target or all(unit.aborted for unit in stack(t, fighters)):
        t.then(break_off, flight=flight, raid=raid)
    elif fighters.mission == "cap" or fighters.hex == target.hex or not stack(t, fighters)[0].quarry:
        t.then(engage, flight=flight, raid=raid, terms=terms)


@step("interception-break-off", rules=["16.4.3.5"])
def break_off(t: Table, flight: Id, raid: Id, fought: bool = False) -> None:
    """A CAP goes back to its station and interceptors to their base. So does a fighter sweep that has fought."""
    fighters = t.find(Marker, flight)
    target = t.find(Marker, raid)
    if fighters and fighters.mission == "cap":
        cap.resume_station(t, fighters)
    elif fighters and fighters.mission == "interception" and is_lettered(fighters.hex) and not fighters.spent:
        landing.touch_down(t, fighters)  # A strategic CAP has flown no path, and flies none back [16.4.3.6].
    elif fighters and fighters.mission != "alert":
        t.then(landing.head_home, marker=flight)
    if fought and target and target.mission == "anti-air":
        t.then_as(target.side, landing.head_home, marker=raid)
    elif fought and target and strikers(t, target):
        t.tell(target.side, f"{target.name} may fly on.", "16.4.3.5", "board")
