"""Moving ships, at a table and blind, and the steps of an interception [11.3, 17.4]."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, choices, current, hex_field, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.map import placement, terrain
from referee.engine.play import timing
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import listed, slug
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import hexmarks, land
from referee.rules.red_strike.counters.units import Unit, stack
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.naval import mines
from referee.rules.red_strike.naval.activations import (
    Chase,
    activate,
    binding_chase,
    call_off,
    chase_of,
    has_moved,
    is_slowed,
    mp_left,
)
from referee.rules.strike import events as strike_events
from referee.rules.strike import paths
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters import units as strike
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import sensors, sightings

CANAL = ("3222", "3122", "3121", "3020", "2920")
CANAL_MP = 2
VOYAGE = 30
"""The hexes that an amphibious transport may sail [17.10]."""
NO_ZONE = "Elsewhere"
_TOGETHER = "A stack stays together during an interception."


def fleets(view: View) -> Selection[Marker]:
    return view.mine(Marker).having(lambda marker: marker.domain == "naval")


def _has_canal(world: World) -> bool:
    """A scenario's own map may be of somewhere else. It has the canal if that joins two waters over land."""
    if not terrain.has_own_map(world):
        return True
    east, *inland, west = (terrain.features(world, hex) or frozenset() for hex in CANAL)
    return all(mouth & {"sea", "coast"} for mouth in (east, west)) and all("land" in each for each in inland)


def _in_canal(world: World, marker: Marker, *hexes: str) -> bool:
    """NATO has the Nord-Ostsee-Kanal [11.3.1]."""
    return marker.side == "nato" and all(hex in CANAL for hex in hexes) and _has_canal(world)


def least_cost(world: World, marker: Marker, end: str) -> int:
    """No route can cost less. The players know the one that was taken."""
    start = marker.hex
    if _in_canal(world, marker, start, end):
        return CANAL_MP * abs(CANAL.index(start) - CANAL.index(end))
    if start and end and is_lettered(start) != is_lettered(end):
        span = bands.span(world, start, end)
        if not span:
            return bands.MAP_CHANGE
        is_edge = any(end in edges for edges in bands.crossings(world).values())
        return span.range if is_edge or is_lettered(end) else span.range + _coastal_extra(world, end)
    apart = world.distance(start, end) or 0
    if is_lettered(end):
        return apart * bands.STRATEGIC_HEX
    return apart + _coastal_extra(world, end) if apart else 0


def _coastal_extra(world: World, hex: str) -> int:
    return paths.COASTAL_MP - 1 if "coast" in (terrain.features(world, hex) or ()) else 0


def require_not_stopped(t: Table, ships: Sequence[Unit]) -> None:
    """Ships wait for the aircraft that intercept them. In a blind game they know only of detected ones [16.4.3.7]."""
    known = (each for each in missions.in_flight(t, t.enemy(ships[0].side)) if each.seen or not t.blind)
    stopped = {ship.id for flight in known for ship in missions.ships_intercepted(t, flight)}
    for ship in ships:
        t.require(ship.id not in stopped, f"{ship.name} stops until its interceptors have struck.", "16.4.3.7")


def _get_under_way(t: Table, units: Sequence[Unit], hexes: Sequence[str], mp: int) -> None:
    require_not_stopped(t, units)
    for ship in (ship for ship in units if ship.role == "transport"):
        sailed = bands.flight_cost(t, ship.embarked_at, *ship.voyage, *hexes) or 0
        t.require(sailed <= VOYAGE, f"A transport sails {VOYAGE} hexes in all, and this makes {sailed}.", "17.10")
    activate(t, units, mp)
    starts = {t.fresh(ship).began_in for ship in units} - {""}
    t.require(len(starts) <= 1, "Only ships that began in one hex move together.", "11.3")
    ids = {unit.id for unit in units}
    for ship in map(t.fresh, units):
        bound = (t.find(Unit, ship.escorting), *t.referring(Unit, ship, "escorting"))
        behind = next((each for each in bound if each and not each.lost and each.id not in ids), None)
        t.require(not behind, f"{ship.name} shares an activation, so it must stay with that stack.", "30.25")
        t.change(ship, lay_still=False, fired_unseen=False, intercepted_by=())
        hexmarks.lift_recon(t, ship)


@step("log-voyage", rules=["17.10"])
def log_voyage(t: Table, marker: Id) -> None:
    if (fleet := t.find(Marker, marker)) and fleet.domain == "naval":
        for ship in (ship for ship in stack(t, fleet) if ship.role == "transport"):
            t.change(ship, voyage=(*ship.voyage, fleet.hex))


def _depart(t: Table, marker: Marker, hexes: Sequence[str]) -> None:
    """Ships on a path are bound by the timetable's row for moving ships."""
    if found := timing.objection(t, marker.side, "sail", {"marker": marker.id}):
        t.require(False, found.reason, found.rule)
    fleet = stack(t, marker)
    if chase := binding_chase(t, marker):
        _take_step(t, chase, marker, hexes)
    elif any(ship.sailed for ship in fleet):
        chased = (each for each in t.select(Marker, marker.side) if each.hex == marker.hex and binding_chase(t, each))
        t.require(not (t.all(Chase) and any(chased)), _TOGETHER, "17.4")
    _get_under_way(t, fleet, hexes, 0)
    mines.meet_mines(t, fleet)  # [17.7.2]


def _left(world: World, marker: Marker, going: Sequence[strike.Unit] = ()) -> int | None:
    """A stack has the MPs of its slowest ship."""
    fleet = world.each(Unit, (unit.id for unit in going)) or stack(world, marker)
    return min((left for ship in fleet if (left := mp_left(world, ship)) is not None), default=None)


def _cost(world: World, marker: Marker, here: str, there: str) -> int:
    return CANAL_MP if _in_canal(world, marker, here, there) else paths.usual_cost(world, marker, here, there)


def _review(world: World, marker: Marker, going: Sequence[strike.Unit], plot: paths.Plot) -> paths.Plot:
    """No ship crosses a blocked hexside [11.3], unless by the canal."""
    for here, there in pairwise((marker.hex, *plot.hexes)) if land.is_mapped(world) else ():
        if "blocked" in terrain.between(world, here, there) and not _in_canal(world, marker, here, there):
            return replace(plot, problem=f"The hexside between {here} and {there} is blocked.", may_be_overruled=True)
    return plot


SHIPS = paths.Mobility(domain="naval", cost=_cost, left=_left, depart=_depart, is_channel=_in_canal, review=_review)


@step("shorten-course", rules=["30.22"])
def shorten_course(t: Table, unit: Id, hits: int) -> None:
    """A stack that is slowed on its path goes only as far as its MPs now take it."""
    ship = t.find(Unit, unit)
    fleet = t.find(Marker, ship.marker) if ship and ship.is_naval and is_slowed(t, ship) else None
    if not fleet or not fleet.course or (left := _left(t, fleet)) is None:
        return
    costs = accumulate(_cost(t, fleet, *leg) for leg in pairwise((fleet.hex, *fleet.course)))
    course = fleet.course[: sum(cost <= left for cost in costs)]
    if course != fleet.course:
        t.change(fleet, course=course)
        t.tell(fleet.side, f"{fleet.name} is slowed, and gets no farther than {(fleet.hex, *course)[-1]}.", "30.22")


def _sail_form(view: View, chosen: Values) -> Fields:
    ready = fleets(view).where(lambda marker: not all(has_moved(view, ship) for ship in stack(view, marker)))
    chased = ready.where(lambda marker: chase_of(view, marker)).first if view.all(Chase) else None
    which = pick(
        "marker",
        "Marker",
        fleets(view).by(lambda marker: marker not in ready),
        aside=lambda marker: "" if marker in ready else "Moved already",
        default=chased,
        refresh=True,
    )
    marker = view.find(Marker, current(which, chosen))
    if not marker:
        return [which]
    under = stack(view, marker)
    beside = [u for m in fleets(view) if m.id != marker.id and m.hex and m.hex == marker.hex for u in stack(view, m)]
    able = [ship.id for ship in under if not has_moved(view, ship)] or [ship.id for ship in under]
    to = hex_field(label="To hex", optional=True, refresh=True)
    left = _left(view, marker)
    help = "Sea 1, coast 5, canal 2, strategic hex 10." + (f" The stack has {left} left." if left is not None else "")
    fields = [which]
    if len(under) + len(beside) > 1:
        fields.append(pick_many("units", "Ships", [*under, *beside], default=able))
    fields += [
        to,
        number("mp", "MP spent", 0, 999, optional=True, more=True, help=f"{help} Left empty, the least it can be."),
    ]
    return [*fields, *_zone_fields(view, under[0], current(to, chosen) or "")]


def _zone_fields(view: View, ship: Unit, to: str) -> Fields:
    """Sea zones are asked about only once the enemy has mined one."""
    mined = {field.name: field.name for field in view.theirs(mines.Minefield) if field.level}
    if not mined:
        return []

    def among_mined(zone: str) -> str:
        return next((name for name in mined if slug(name) == slug(zone)), "")

    start = among_mined(mines.zone_of(view, ship))
    end = among_mined(terrain.zone(view, to) or ("" if is_lettered(to) else start))
    passed = choices(
        "through", "Mined zones it starts in or crosses", mined, optional=True, default=[start] if start else []
    )
    return [passed, choice("ends_in", "It ends in", mined | {NO_ZONE: "No mined zone"}, default=end or NO_ZONE)]


@action(
    "sail",
    "Move ships",
    group="Naval",
    rules=["11.3", "17.4", "17.7.2"],
    form=_sail_form,
    when=lambda view: not view.blind,
    now=lambda view: not missions.is_busy(view) or bool(view.all(Chase)),
    verb="Move",
    help="Each ship takes an activation, and moves in one segment of a game turn.",
)
def sail(
    t: Table,
    marker: Id,
    hex: str,
    mp: int | None,
    units: Sequence[Id] = (),
    through: Sequence[str] = (),
    ends_in: str = NO_ZONE,
) -> None:
    moving = t.get(Marker, marker)
    units = units or [ship.id for ship in stack(t, moving)]
    fleet = t.each(Unit, units)
    if not _in_canal(t, moving, hex):
        placement.check(t, hex, fleet, rule="11.3")
    least = least_cost(t, moving, hex)
    cost = least if mp is None else mp
    t.require(cost >= least, f"No way to {hex} costs less than {least} MP.", "11.3")
    _get_under_way(t, fleet, [hex], cost)
    chase = chase_of(t, moving)
    name = moving.name
    if set(units) != {ship.id for ship in stack(t, moving)}:
        if chase or any(chase_of(t, t.get(Marker, ship.marker)) for ship in fleet):
            raise Refusal(_TOGETHER, "17.4")
        moving = regroup(t, moving, fleet)
    split = f", from {name}," if moving.name != name else ""
    t.announce(f"{moving.owned_name(t)}{split} moves{f' to {hex}' if hex else ''}.", "11.3")
    if chase:
        _take_step(t, chase, moving, paths.route(t, moving.hex, hex))
    markers.move(t, moving, hex or moving.hex)
    sensors.note_spending(t, moving, cost)  # [13.2]
    if not hex:
        sightings.unvouch(t, moving)
    if hex not in ("", moving.hex):
        t.trigger(strike_events.entered_hex, marker=moving.id)
    end = terrain.zone(t, hex) if ends_in == NO_ZONE else ends_in
    # The zone it is in comes first, or leaving and coming back would count as a second entry.
    start = slug(mines.zone_of(t, fleet[0]))
    crossed = sorted((zone for zone in through if slug(zone) != slug(end)), key=lambda zone: slug(zone) != start)
    for zone in (*crossed, end):
        t.then(mines.enter_zone, units=units, zone=zone)
    if not chase:
        t.trigger(events.sailed, marker=moving.id)


def regroup(t: Table, marker: Marker, fleet: Sequence[Unit]) -> Marker:
    """Put exactly these ships under one marker: this one, if none of its own stays behind."""
    if {ship.id for ship in stack(t, marker)} <= {ship.id for ship in fleet}:
        return markers.join(t, [ship for ship in fleet if ship.marker != marker.id], marker)
    parted = markers.new_marker(t, fleet, "Naval", marker.hex, spent=marker.spent)
    sensors.hand_on_attempts(t, marker, parted)  # [13.2]
    return parted


def _gather_form(view: View, chosen: Values) -> Fields:
    still = [marker for marker in fleets(view) if marker.hex and not marker.spent and not chase_of(view, marker)]
    beside = {lead.id: [m for m in still if m.hex == lead.hex and m.id != lead.id] for lead in still}
    which = pick("marker", "Marker", [lead for lead in still if beside[lead.id]], refresh=True)
    others = beside.get(current(which, chosen), [])
    if not others:
        return [which]
    return [which, pick_many("others", "Joined by", others, default=[m.id for m in others])]


@action(
    "form-stack",
    "Put ships under one marker",
    group="Naval",
    rules=["11.3", "17.9"],
    form=_gather_form,
    when=lambda view: view.blind,
    verb="Join",
    help="Ships that begin in one hex can move together.",
)
def form_stack(t: Table, marker: Id, others: Sequence[Id]) -> None:
    joining = [ship for other in t.each(Marker, others) for ship in stack(t, other)]
    lead = markers.join(t, joining, t.get(Marker, marker))
    t.say(f"{lead.name} is now {listed(ship.name for ship in stack(t, lead))}.", "11.3")


def _await_quarry(t: Table, hunter: Marker, quarry: Marker) -> None:
    """The question lapses once the quarry has taken its step."""
    t.ask(
        quarry.side,
        f"{hunter.name} would move again. Does {quarry.name} take its step first?",
        choice("pass", "Answer", {"pass": "It stays where it is"}),
        rule="17.4",
        help="To take the step or to attack, use the buttons.",
        waiting=f"{quarry.name} may take its step.",
        allows=("sail", "naval-attack", "missile-strike"),
    )


def _take_step(t: Table, chase: Chase, moving: Marker, hexes: Sequence[str]) -> None:
    """The target stands still until the interceptor is detected; then they take turns."""
    hunter = t.find(Marker, chase.hunter)
    quarry = t.find(Marker, chase.quarry)
    if not hunter or not quarry:
        t.remove(chase)
        return
    stride = 1 if any(map(is_lettered, hexes)) else 2
    reason = "In an interception each step is at most 2 hexes, or 1 strategic hex."
    t.require(len(hexes) <= stride, reason, "17.4", public=True)
    reason = "The same hex is the last chance to attack. If neither does, the interceptor breaks off."
    t.require(not hexes or hunter.hex != quarry.hex, reason, "17.4", public=True)
    if moving.id == quarry.id:
        is_due = hunter.seen and chase.next == quarry.id
        other = hunter.contact_name
        t.require(is_due, f"{quarry.name} waits for {other} to move, and to be detected.", "17.4", public=True)
    elif hunter.seen and chase.next == quarry.id and not t.blind and not t.settings.solo:
        _await_quarry(t, hunter, quarry)
    t.change(chase, next=quarry.id if moving.id == hunter.id else hunter.id)
    if t.blind:
        return
    if moving.id == quarry.id:
        t.announce(f"{hunter.name} moves next, or attacks.", "17.4")
    elif hunter.seen:
        t.announce(f"{quarry.name} may take a step, or attack.", "17.4")
    else:
        t.announce(f"{quarry.name} stays where it is unless {hunter.name} is detected.", "17.4")


@step("alert-quarry", rules=["17.4"])
def alert_quarry(t: Table, marker: Id) -> None:
    """In a blind game the quarry learns of an interceptor that it has detected. A pause would tell the interceptor."""
    chase = next((each for each in t.all(Chase) if each.hunter == marker), None) if t.blind else None
    hunter = t.find(Marker, marker)
    if chase and hunter and hunter.seen and (quarry := t.find(Marker, chase.quarry)):
        t.change(chase, is_known=not quarry.is_false)
        text = f"Contact {hunter.contact_name} intercepts {quarry.name}, which may take a step of 2 hexes, or attack."
        if not (chase.is_known and hunter.course):
            t.tell(markers.onlookers(t, quarry), text, "17.4", "notice")


@step("end-chases", rules=["17.4"])
def end_chases(t: Table) -> None:
    for chase in t.all(Chase):
        call_off(t, chase)
