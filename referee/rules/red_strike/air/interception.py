"""Sending a CAP, or fighters from a base, against a mission [16.4.3.5, 16.4.3.6, 26.2, 26.5]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, always
from referee.engine.play.table import Table
from referee.engine.state.commands import in_hand
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules.red_strike.air import air_combat, pursuit
from referee.rules.red_strike.air.air_combat import LONGEST_BVR, Terms
from referee.rules.red_strike.battlefield import adn, air_bases
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit, in_play, stack, strikers
from referee.rules.red_strike.detection import range_charts
from referee.rules.red_strike.flights import cap, landing, missions
from referee.rules.strike import paths
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import sensors

IMMUNE = (*missions.STATIONED, "interception", "alert")
"""Missions that cannot be intercepted."""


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
    if is_hunting or all(missions.from_large_carrier(world, unit) for unit in world.each(Unit, values["units"])):
        return ""
    return "In your own segment you intercept only aircraft that go for your ships, or from a large carrier."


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
    aloft = (u for u in in_play(t, t.side) if u.off_station or (u.task == "interception" and not u.homeward))
    active = any(in_hand(t, unit) for unit in aloft)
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


def opening_range(world: World, fighters: Sequence[Unit], raid: Marker) -> int:
    """The longest at which they could open with BVR missiles [16.5.1]."""
    if all(unit.type == "helicopter" for unit in stack(world, raid)):
        return 0
    reach = air_combat.bvr_reach(world, fighters)
    away = world.distance(where(world, fighters[0]), raid.hex)
    return reach if away is None or is_lettered(raid.hex) else min(reach, away)


def is_strategic_cap(world: World, fighters: Sequence[Unit], raid: Marker) -> bool:
    """[16.4.3.6.1]"""
    lead = fighters[0]
    is_alone = len(fighters) == 1 and not lead.marker
    raiders = stack(world, raid)
    is_open = not (cap.must_wait(world, lead.side, raiders) or cap.is_just_met(world, raid.hex, raiders))
    return is_alone and is_open and cap.reaches_from_base(world, lead, raid.hex)


def scramble(
    t: Table,
    fighters: Sequence[Unit],
    raid: Marker,
    terms: Terms,
    *,
    ordered: bool = False,
    as_cap: bool = True,
    aim_themselves: bool = False,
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
    t.tell(
        markers.onlookers(t, flight), f"{flight.owned_name(t)} intercepts {raid.known_as(t, flight.side)}.", "16.4.3.5"
    )
    if not t.blind:
        for unit in targets:
            t.change(unit, intercepted=True, openings=())
    is_flown = bool(flight.hex) and missions.is_routed(t, raid)
    for unit in fighters:
        t.change(unit, aims_itself=aim_themselves, routed=is_flown and not (t.blind or is_there))
    fast = not is_there and has_head_start(t, fighters, [unit for unit in targets if unit.is_detected])
    if is_there:
        t.then(pursuit.engage, flight=flight.id, raid=raid.id, terms=terms)
    elif t.blind or is_flown:
        t.change(flight, ordered=ordered)
        for unit in fighters:
            t.change(unit, quarry=raid.id, bvr_at=terms["range"])
        # A false contact waits on the umpire, and its pursuers must not.
        if raid.is_false and not raid.course:
            t.then(pursuit.chase, flight=flight.id, hexes=paths.MAX_HEXES)
        elif fast:
            t.then(pursuit.chase, flight=flight.id, hexes=1 if is_lettered(flight.hex) else pursuit.HEAD_START)
    else:
        t.then(pursuit.close_in, flight=flight.id, raid=raid.id, terms=terms, fast=fast)
