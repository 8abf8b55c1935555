"""Ground units and ships firing at aircraft [Ground-Air Combat; Naval-Air Combat]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, current, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id
from referee.engine.words import listed
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import flak, formation, missions
from referee.rules.gulf_strike.counters import geography, gunnery, nations
from referee.rules.gulf_strike.counters.selection import in_play, names, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.strike import results, track
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import where
from referee.rules.strike.orders import standing_orders

RULE = "Ground-Air Combat"


def rating(world: World, unit: Unit) -> int:
    aa = unit.rating("aa")
    return max(min(aa, 1), aa - unit.hits) if unit.role == "air-defense" and world.option("arm") else aa


def _is_crowded(world: World, side: str, hex: str) -> bool:
    """Whether the side's own aircraft bar its guns. One that set out against the rules counts for nothing yet."""
    there = (flight for flight in missions.airborne(world, side) if flight.hex == hex != "")
    return any(not unit.overruled for flight in there for unit in stack(world, flight))


def guns(world: World, flight: Marker) -> dict[Id, bool | None]:
    """The units that may fire at it now, each with whether it is known to be in range."""
    side = world.enemy(flight.side)
    past = flak.record(world, flight)
    found: dict[Id, bool | None] = {}
    ships_fire = flak.ships_fire(world)
    for unit in () if _is_crowded(world, side, flight.hex) else in_play(world, side):
        if not (unit.is_ground or (ships_fire and unit.is_naval and not unit.is_submerged)) or not rating(world, unit):
            continue
        has_fired = unit.id in past.shots.get(flight.hex, ()) or (unit.is_naval and unit.id in past.fired)
        in_range = detection.can_hit(world, unit, "aa", flight.hex)
        if not has_fired and in_range is not False and not nations.objection(world, unit, stack(world, flight)[0]):
            found[unit.id] = in_range
    return found


def shots_open(world: World, flight: Marker) -> dict[Id, list[str]]:
    """The units that may fire at it, each with the hexes of its path in which it may, the likeliest first."""
    found: dict[Id, list[str]] = {}
    for hex in detection.exposed_in(world, flight):
        for id, is_sure in guns(world, flight.changed({"hex": hex})).items():
            # Where the range is not known, one shot is offered and the players judge it.
            if is_sure or id not in found:
                found.setdefault(id, []).append(hex)
    return found


def _shot(world: World, flight: Marker, unit: Unit, targets: Sequence[Unit], ecm: int, drm: int) -> track.Shot:
    return track.Shot(
        f"{unit.name} fires at {names(targets)}: AA",
        rating(world, unit),
        "air-naval",
        RULE,
        ecm,
        [(drm, "other")],
        private=gunnery.chart_keeper(world, unit),
        subject=gunnery.subject(unit, targets),
        defender=flight.side,
    )


def _shots(world: World, flight: Marker, units: Sequence[Unit], drm: int) -> list[track.Shot]:
    """As the flight now is."""
    targets = formation.present(world, flight)
    return [_shot(world, flight, unit, targets, formation.best_ecm(targets), drm) for unit in units]


def _volley(t: Table, flight: Marker, firing: Sequence[Unit], drm: int) -> int:
    targets = formation.present(t, flight)
    named = [unit for unit in firing if not gunnery.is_unnamed(t, unit)]

    def shoot(unit: Unit, ecm: int) -> int:
        with gunnery.firing(t, unit):
            return track.fire(t, _shot(t, flight, unit, targets, ecm, drm), unit.side)[1]

    with t.among(combatants(t)):
        track.gather(t, _shots(t, flight, named, drm), firing[0].side)
    return formation.take_fire(t, [*named, *(unit for unit in firing if unit not in named)], targets, shoot)


@step("open-anti-air-fire", rules=[RULE])
def fire(t: Table, marker: Id, units: Sequence[Id], drm: int = 0, hex: str = "") -> None:
    """`hex` is one that the flight has passed, if they do not fire at it where it is."""
    if not (flight := t.find(Marker, marker)):
        return
    flight = flight.changed({"hex": hex or flight.hex})
    able = guns(t, flight)
    if not (firing := [unit for unit in t.each(Unit, units) if unit.id in able]):
        return
    if false_contacts.finds_nothing(t, flight, listed(unit.name for unit in firing)):
        return
    targets = stack(t, flight)
    nations.open_fire(t, firing[0], targets[0])
    for unit in firing:
        flak.note_attack(t, flight, unit, flight.hex)
    t.then(roll_fire, marker=marker, units=[unit.id for unit in firing], drm=drm, hex=flight.hex)
    if flight.hex != t.fresh(flight).hex:
        t.then(formation.leave_aborted_behind, marker=marker)
    if batteries := [unit for unit in firing if unit.is_ground]:
        _note_ground_fire(t, t.fresh(flight), batteries, flight.hex)


def _note_ground_fire(t: Table, flight: Marker, batteries: Sequence[Unit], hex: str) -> None:
    """Where it came from [Paradrop Procedure], and whether it met the flight in its present hex [Interdiction]."""
    # The flight's owner can read this, and must not learn where a hidden gun is.
    sites = {where(t, unit) or "?" for unit in batteries if not unit.is_hidden(t) or where(t, unit) == hex}
    t.change(flight, flak_in=" ".join(sorted({*flight.flak_in.split(), *sites})))
    if hex == flight.hex:
        in_range = any(detection.can_hit(t, unit, "aa", hex) for unit in batteries)
        is_sure = hex and (in_range or len(detection.exposed_in(t, flight)) == 1 or flight.fired_on_in == hex)
        t.change(t.fresh(flight), fired_on_in=hex if is_sure else f"{hex}?")


@step("roll-anti-air-fire", rules=[RULE])
def roll_fire(t: Table, marker: Id, units: Sequence[Id], drm: int, hex: str) -> None:
    flight = t.find(Marker, marker)
    firing = t.each(Unit, units)
    if not flight:
        return
    called = list(dict.fromkeys(gunnery.called(t, unit) for unit in firing))
    is_any_unnamed = any(gunnery.is_unnamed(t, unit) for unit in firing)
    markers.tell_of(t, combatants(t), flight, lambda name: f"Anti-air fire at {name}: {listed(called)}.", RULE)
    if not (hits := _volley(t, flight, firing, drm)):
        place = f" in {hex}" if hex else ""
        t.tell(combatants(t), f"The anti-air fire at {flight.name}{place} misses.", RULE, "result")
    # An unnamed gun's working is its own, so all that is heard is whether they all missed.
    outcome = "It hits" if hits and is_any_unnamed else results.scored(hits)
    is_placed = not hits or (hex == flight.hex and not t.blind)
    with t.among(combatants(t)):
        results.show_anti_air(t, called, flight, outcome, hex if is_placed else "")


def _fire_form(view: View, chosen: Values) -> Fields:
    seen = (marker for marker in view.theirs(Marker) if marker.domain == "air" and marker.seen)
    flights = [marker for marker in seen if shots_open(view, marker) or flak.may_rearm(view, marker)]
    moving = markers.last_moved(flights)
    which = pick("marker", "Target", flights, default=moving.id if moving else None, refresh=True)
    if not (flight := view.find(Marker, current(which, chosen))):
        return [which]
    notes = {}
    sure = []
    for id, (hex, *_) in shots_open(view, flight).items():
        notes[id] = "" if hex == flight.hex else f"As it passes {hex}"
        if detection.can_hit(view, view.get(Unit, id), "aa", hex):
            sure.append(id)
        else:
            notes[id] = "Check the range on the board"
    notes |= {ship.id: "Only if the flight has left its range and come back" for ship in flak.may_rearm(view, flight)}
    return [
        which,
        pick_many("units", "Firing", notes, default=sure or None),
        number("drm", "Other modifier to the die", -9, 9, default=0, amendable=True, more=True),
    ]


def _forecast(view: View, values: Values) -> Odds | None:
    flight = view.get(Marker, values["marker"])
    firing = sorted(view.each(Unit, values["units"]), key=lambda unit: gunnery.is_unnamed(view, unit))
    return formation.forecast(view, _shots(view, flight, firing, values["drm"]), formation.present(view, flight))


@action(
    "anti-air",
    "Anti-air fire",
    group="Air",
    rules=[RULE, "Naval-Air Combat", "Anti-Radiation Missiles"],
    form=_fire_form,
    forecast=_forecast,
    now=during("movement", "combat"),
    either_amends=True,
    verb="Fire",
)
def anti_air(t: Table, marker: Id, units: Sequence[Id], drm: int) -> None:
    if not (flight := t.find(Marker, marker)):
        return
    flak.rearm(t, flight, [ship for ship in flak.may_rearm(t, flight) if ship.id in units])
    able = shots_open(t, flight)
    for hex in reversed(detection.exposed_in(t, flight)):
        if firing := [id for id in units if id in able and able[id][0] == hex]:
            t.then(fire, marker=marker, units=firing, drm=drm, hex=hex)


def holds_fire(world: World, gun: Unit) -> bool:
    """Whether it leaves even a strike on its own hex to its player."""
    return nations.holds_fire(world, gun, standing_orders.SHIP_DEFENSE if gun.is_naval else standing_orders.ANTI_AIR)


def _may_lurk(t: Table, flight: Marker) -> bool:
    """Whether an undetected naval marker could have it in range. Its owner is asked even if it hides no gun."""
    fleets = (each for each in t.all(Marker, t.enemy(flight.side)) if each.covered and each.domain == "naval")
    farthest = detection.farthest_flak(t)
    return any(geography.reaches(t, fleet.hex, flight.hex, farthest) is not False for fleet in fleets)


@step("defend-target", rules=[RULE])
def defend(t: Table, marker: Id, hex: str, target: Id = NONE, apart: detection.Apart = ()) -> None:
    """The defenders of a hex fire at a detected strike unasked, since it costs them nothing, or as their orders say."""
    flight = t.find(Marker, marker)
    if not flight or not flight.seen:
        return
    able = guns(t, flight)
    there = [unit for unit in t.each(Unit, able) if unit.id == target or where(t, unit) == hex != ""]
    able |= {unit.id: detection.can_hit(t, unit, "aa", flight.hex, apart) for unit in there}
    # Interceptors come and go within one action, so the guns of other hexes have no other chance at them.
    is_fleeting = stack(t, flight)[0].mode == "interception"
    ready = (u for u in t.each(Unit, able) if able[u.id] and (u.is_detected or (is_fleeting and t.blind)))
    beside = {u.id for u in ready if is_fleeting or (hex and where(t, u) == hex)}
    near = [unit for unit in t.each(Unit, able) if unit.id == target or unit.id in beside]
    # From beyond an unknown range, a missile strike is left to the defender to fire on or not.
    is_overhead = not apart and flight.hex in ("", hex)
    near = [unit for unit in near if (able[unit.id] or is_overhead) and not holds_fire(t, unit)]
    if near:
        ids = [unit.id for unit in near]
        t.then_as(t.enemy(flight.side), choose_defenders, marker=marker, units=ids, target=target)
    unplaced = [unit for unit in t.each(Unit, able) if unit not in there and not (flight.hex and where(t, unit))]
    unsure = [unit for unit in (*there, *unplaced) if able[unit.id] is None and unit not in near]
    unsure = [unit for unit in unsure if unit.is_detected and not holds_fire(t, unit)]
    unseen = [unit for unit in t.each(Unit, able) if not unit.is_detected]
    if is_fleeting and not t.blind and (unsure or (unseen if t.settings.solo else _may_lurk(t, flight))):
        t.then_as(t.enemy(flight.side), judge_range, marker=marker, units=[unit.id for unit in (*unsure, *unseen)])


@step("judge-anti-air-range", rules=[RULE])
def judge_range(t: Table, marker: Id, units: Sequence[Id]) -> None:
    """For guns whose range the chart lacks, or whose hex the app does, and for undetected ships."""
    if not (flight := t.find(Marker, marker)):
        return
    firing = t.ask(
        t.side,
        f"Who has {flight.name} in range?",
        pick_many("units", "Firing", t.each(Unit, units), optional=True),
        rule=RULE,
        help=f"It attacks from {flight.hex or 'a distance'}. Check the range on the board.",
        waiting=f"{t.side_name(t.side)} may fire at {flight.name}.",
    )["units"]
    if firing:
        t.then(fire, marker=marker, units=firing)


@step("choose-defenders", rules=[RULE])
def choose_defenders(t: Table, marker: Id, units: Sequence[Id], target: Id) -> None:
    if not (flight := t.find(Marker, marker)):
        return
    near = t.each(Unit, units)
    ordered = standing_orders.defenders(t, flight, near, [target] if target else [], RULE) if t.blind else near
    if ordered:
        t.then(fire, marker=marker, units=[unit.id for unit in ordered])


@step("come-into-hex", rules=[RULE])
def come_into_hex(t: Table, marker: Id) -> None:
    if moved := t.find(Marker, marker):
        flak.reload(t, moved, [moved.hex])
        if moved.domain == "air":
            formation.leave_aborted_behind.run(t, marker)


@step("pass-the-guns", rules=[RULE])
def pass_the_guns(t: Table, marker: Id, struck: str = "") -> None:
    """The known guns of the hex that it has `struck` have had their chance."""
    flight = t.find(Marker, marker)
    if not flight or flight.domain != "air" or not flight.seen:
        return
    able = t.each(Unit, (id for id, is_sure in guns(t, flight).items() if is_sure)) if t.blind else []
    able = [unit for unit in able if not (unit.is_detected and where(t, unit) == struck)]
    for reaction in (standing_orders.ANTI_AIR, standing_orders.SHIP_ANTI_AIR):
        ready = [unit for unit in able if reaction.applies(unit) and not nations.holds_fire(t, unit, reaction)]
        standing_orders.react(t, reaction, ready, flight, fire)


@step("fire-after-strike", rules=[RULE])
def fire_after_strike(t: Table, marker: Id, hex: str, was_seen: bool) -> None:
    """Guns in range fire before a strike that gave itself away leaves its hex [Air-Ground Combat]."""
    if not was_seen:
        pass_the_guns.run(t, marker, hex)


@step("forget-flak")
def forget_flak(t: Table) -> None:
    for each in t.all(flak.Flak):
        t.remove(each)
