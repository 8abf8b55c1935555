"""Launching interceptors and Combat Air Patrol [Interception; Combat Air Patrol]."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play import timing
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during, is_active
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import natural
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import (
    air_bases,
    air_combat,
    endurance,
    ewda,
    flak,
    formation,
    landing,
    missions,
    reactions,
    refuelling,
    soviet_air_defense,
    strikes,
)
from referee.rules.gulf_strike.air.intercept_reach import (
    armed_against,
    cap_has_been,
    flies_cap,
    is_from_depot,
    is_surprised,
    launch_point,
    marker_of,
    may_be_on_cap,
    meeting_hex,
    on_cap,
    out_of_reach,
    stand_off,
    weapons,
)
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.selection import enemies, in_play, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.naval import naval_movement
from referee.rules.strike.air.interception import ask_if_caught
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import pickets, scouting

RULE = "Interception"
CAP = "Combat Air Patrol"


def _quarry(view: View) -> list[Marker | Unit]:
    flights = view.theirs(Marker).having(lambda marker: marker.domain == "air" and marker.seen)
    ships = enemies(view).having(lambda unit: unit.is_naval and unit.marker and not unit.in_port)
    found: list[Marker | Unit] = [*flights, *ships]
    ready = list(air_bases.ready(view, "interception")) if found else []
    return [target for target in found if any(armed_against([unit], target) for unit in ready)]


def _intercept_form(view: View, chosen: Values) -> Fields:
    quarry = _quarry(view)
    moving = markers.last_moved(each for each in quarry if isinstance(each, Marker))
    which = pick("target", "Target", quarry, default=moving.id if moving else None, refresh=True)
    if not (target := next((each for each in quarry if each.id == current(which, chosen)), None)):
        return [which]
    ready = air_bases.ready(view, "interception")
    able = [unit for unit in ready if armed_against([unit], target) or missions.is_jammer(unit)]
    hexes = {unit.id: meeting_hex(view, target, [unit]) for unit in able}
    why = {unit.id: out_of_reach(view, unit, hexes[unit.id], stand_off(view, [unit], target)) for unit in able}
    notes = {}
    for unit in sorted(able, key=lambda unit: bool(why[unit.id])):
        if why[unit.id]:
            notes[unit.id] = f"Out of reach: {why[unit.id]}"
        elif on_cap(view, unit, hexes[unit.id]):
            notes[unit.id] = f"CAP · {unit.ratings_text()}"
        else:
            notes[unit.id] = ""
    has_cap = any(on_cap(view, unit, hexes[unit.id]) for unit in able)
    help = "A carrier's air unit that goes alone flies CAP: it is placed, not flown." if has_cap else ""
    fields = [which, pick_many("units", "Interceptors", notes, help=help)]
    if has_cap:
        fields.append(flag("flown", "Even alone, it flies an Interception mission and not CAP", more=True))
    if any(may_be_on_cap(view, unit, hexes[unit.id]) for unit in able):
        label = "One unit flies CAP: the target is within 10 Operational Hexes, or 1 Strategic, of its carrier"
        fields.append(flag("cap", label, default=is_active(view, view.viewer)))
    if isinstance(target, Unit):
        options = {name: strikes.WEAPONS[name] for name in weapons(able, target)}
        fields.append(choice("rating", "Rating", options, default=next(iter(options)), hidden=len(options) == 1))
        homes = (where(view, unit) for unit in able)
        fields += next(filter(None, (detection.range_fields(view, home, where(view, target)) for home in homes)), [])
    return [*fields, *refuelling.fields(view, able)]


class _Sortie(NamedTuple):
    """An interception as its form gives it."""

    quarry: Marker | Unit
    fighters: list[Unit]
    hex: str
    is_cap: bool


def _sortie(world: World, values: Values) -> _Sortie | None:
    if not (quarry := world.find(Marker, values.get("target")) or world.find(Unit, values.get("target"))):
        return None
    fighters = world.each(Unit, values.get("units", ()))
    refuelled = refuelling.takers(values.get("units", ()), values.get("refuel", False), values.get("unrefuelled"))
    flown = values.get("flown", False)
    hex = meeting_hex(world, quarry, fighters, values.get("rating", ""), refuelled, flown=flown)
    is_cap = flies_cap(world, fighters, hex, declared=values.get("cap", False), flown=flown)
    return _Sortie(quarry, fighters, hex, is_cap)


def _guarded(world: World, side: str) -> list[Marker]:
    """The detected markers that are, have been or may be within the curtain of one of the side's carriers."""
    carriers = list(in_play(world, side).having(lambda unit: unit.is_heavy_carrier))
    return [
        marker
        for marker in (world.select(Marker, world.enemy(side)).having(lambda each: each.seen) if carriers else ())
        if any(
            geography.reaches(world, where(world, ship), h, air_bases.CAP_REACH) is not False
            for ship in carriers
            for h in detection.exposed_in(world, marker)
        )
    ]


def _not_cap(world: World, side: str, values: Values) -> str:
    sortie = _sortie(world, values)
    is_cap = sortie.is_cap if sortie else _guarded(world, side)
    return "" if is_cap else "Only CAP intercepts in your own segments."


def _not_a_flight(world: World, side: str, values: Values) -> str:
    sortie = _sortie(world, values)
    is_ship = sortie and isinstance(sortie.quarry, Unit)
    return "Ships are intercepted in the enemy's Movement Segments." if is_ship else ""


def _not_moved(world: World, side: str, values: Values) -> str:
    if not (sortie := _sortie(world, values)):
        return ""
    name = sortie.quarry.name
    marker = marker_of(world, sortie.quarry)
    if sortie.is_cap:
        is_met = cap_has_been(world, marker, sortie.hex)
        return f"CAP has met {name} in {sortie.hex}: it must move another hex first." if is_met else ""
    if any(is_surprised(world, unit, marker, sortie.hex, is_alone=False) for unit in sortie.fighters):
        return f"{name} is over their own base, and may attack before they take off."
    return "" if detection.has_moved(world, marker) else f"{name} has not moved in this Action Stage."


BY_CAP = Prerequisite(_not_cap, CAP)
AT_A_FLIGHT = Prerequisite(_not_a_flight, RULE)
TARGET_MOVED = Prerequisite(_not_moved, RULE)


def _has_work(view: View) -> bool:
    """A detected flight, or in the enemy's Movement Segment a ship that has moved or is within reach of CAP."""
    quarry = _quarry(view)
    if any(isinstance(target, Marker) for target in quarry):
        return True
    if not (quarry and during("movement", active=False)(view)):
        return False
    near = {marker.id for marker in _guarded(view, view.viewer)}
    ships = (target for target in quarry if isinstance(target, Unit))
    return any(ship.marker in near or naval_movement.may_have_moved(view, ship) for ship in ships)


@action(
    "intercept",
    "Intercept",
    group="Air",
    rules=[RULE, CAP, air_combat.RULE],
    form=_intercept_form,
    now=_has_work,
)
def intercept(
    t: Table,
    target: Id,
    units: Sequence[Id],
    rating: str = "",
    refuel: bool = False,
    unrefuelled: Sequence[Id] = (),
    cap: bool = False,
    range: int = 0,
    strategic: bool = False,
    flown: bool = False,
) -> None:
    quarry = t.find(Marker, target) or t.get(Unit, target)
    marker = marker_of(t, quarry)
    fighters = t.each(Unit, units)
    if not armed_against(fighters, quarry):
        raise Refusal("Pick at least one air unit that can attack it.")
    refuelled = refuelling.takers(units, refuel, unrefuelled)
    hex = meeting_hex(t, quarry, fighters, rating, refuelled, flown=flown)
    standoff = stand_off(t, fighters, quarry, rating)
    is_cap = flies_cap(t, fighters, hex, declared=cap, flown=flown)
    for unit in () if is_cap else fighters:
        require_reach(t, unit, hex, standoff, refuel=unit.id in refuelled)
    apart = [] if is_cap else detection.given_range(t, where(t, fighters[0]), hex, range, strategic)
    if apart and rating:
        is_in_reach = any(detection.can_hit(t, u, rating, hex, apart) is not False for u in fighters if u.has(rating))
        t.require(is_in_reach or not range, f"{quarry.name} is out of range.", strikes.RULE)

    def go(t: Table) -> None:
        nations.start_attack(t, fighters[0], stack(t, marker)[0] if isinstance(quarry, Marker) else quarry)
        t.change(marker, intercepted=not t.blind)
        send_up(t, quarry, fighters, rating, hex, is_cap=is_cap, refuelled=refuelled, apart=apart)

    missions.if_supplied(t, {unit.id: _task(quarry) for unit in fighters}, refuelled, go)


@step("send-picked-fighters", rules=[RULE])
def send_picked(t: Table, marker: Id, units: Sequence[Id]) -> None:
    if t.find(Marker, marker):
        timing.check(t, intercept.id, {"target": marker, "units": units})
        intercept.run(t, marker, units)


def require_reach(t: Table, unit: Unit, hex: str, standoff: int, *, refuel: bool) -> None:
    reason = out_of_reach(t, unit, hex, standoff, refuel=refuel, is_alone=False)
    t.require(not reason, f"{unit.name} cannot intercept: {reason}.", RULE)


def _task(quarry: Marker | Unit) -> str:
    return "anti-air" if isinstance(quarry, Marker) else "strike"


def send_up(
    t: Table,
    quarry: Marker | Unit,
    fighters: Sequence[Unit],
    rating: str,
    hex: str,
    *,
    is_cap: bool,
    refuelled: Sequence[Id] = (),
    apart: detection.Apart = (),
) -> None:
    marker = marker_of(t, quarry)
    task = _task(quarry)
    flight = missions.fly(t, {unit.id: task for unit in fighters}, "interception", task, refuelled=refuelled)
    told = (flight.side,) if marker.is_false else combatants(t)
    if is_cap:
        flak.note_attack(t, marker, fighters[0], hex)
    else:
        naval_movement.break_off(t, flight.side)
        flak.note_chase(t, marker, fighters)
    chases = f"{flight.owned_name(t)} intercepts"
    whence, rule = (" from CAP", CAP) if is_cap else ("", RULE)
    if isinstance(quarry, Marker):
        markers.tell_of(t, told, quarry, lambda name: f"{chases} {t.side_name(quarry.side)}'s {name}{whence}.", rule)
        t.then(close_in, flight=flight.id, raid=marker.id, is_cap=is_cap, hex=hex)
    else:
        t.tell(told, f"{chases} {quarry.name}{whence}.", rule)
        with detection.met_in(t, t.fresh(marker), hex) as fleet:
            standoff = 0 if is_cap else stand_off(t, fighters, quarry, rating)
            markers.move(t, flight, launch_point(t, flight.hex, fleet.hex, standoff))
            if not is_cap:
                nations.intrude(t, stack(t, flight), t.fresh(flight).hex)
                t.then(soviet_air_defense.fire_on_intruders, marker=flight.id)
                t.then_as(quarry.side, reactions.spot_interceptors, marker=flight.id)
            t.then_as(flight.side, look_about, flight=flight.id)
            strikes.go_in(t, t.fresh(flight), quarry, rating, apart, is_cap=is_cap)
    t.then(recover, flight=flight.id, hex=hex if isinstance(quarry, Marker) else "")


@step("interceptors-search", rules=[detection.RULE])
def look_about(t: Table, flight: Id, hex: str = "") -> None:
    """They are home before their owner could ask, so the app makes their attempts. `hex` is where they met a flight."""
    if not (fighters := t.find(Marker, flight)) or not fighters.hex:
        return
    there = t.change(fighters, hex=hex or fighters.hex)
    if t.blind:
        scouting.seek(t, stack(t, there), there.hex, pickets.afresh(t, t.enemy(t.side)))
    else:
        hidden = t.select(Marker, t.enemy(t.side)).having(lambda marker: marker.covered and marker.hex)
        for marker in sorted(hidden, key=lambda marker: natural(marker.name)):
            reactions.try_where_able(t, marker, stack(t, there))
    t.change(t.fresh(fighters), hex=fighters.hex)


def _onward_base(t: Table, unit: Unit, hex: str) -> Unit | None:
    """For one that has expended its depot. Its owner says, if the app knows of none in range."""
    known = endurance.onward_base(t, unit, hex)
    if known or not (others := endurance.unmeasured_bases(t, unit, hex)):
        return known
    field = pick("base", "At", others, help="Check the range on the board.")
    return t.get(Unit, field.default or t.ask(unit.side, f"Where does {unit.name} land?", field, rule=RULE)["base"])


@step("recover-interceptors", rules=[RULE])
def recover(t: Table, flight: Id, hex: str = "") -> None:
    """Their range was checked at take-off, so they are put back rather than flown. `hex` is where they met a flight."""
    if not (fighters := t.find(Marker, flight)):
        return
    for unit in stack(t, fighters):
        if is_from_depot(t, unit) and (other := _onward_base(t, unit, hex or fighters.hex)):
            t.change(unit, base=other.id)
            t.tell(unit.side, f"{unit.name} makes for {other.name}.", "Mobile Supply Points", "board")
    home = t.find(Unit, stack(t, fighters)[0].base)
    t.change(fighters, hex=where(t, home) if home else fighters.hex)
    t.then(landing.touch_down, marker=flight)


@step("interception-close-in", rules=[RULE])
def close_in(t: Table, flight: Id, raid: Id, is_cap: bool, hex: str = "") -> None:
    """`hex` is where the target is met, which may be one that it has passed."""
    fighters = t.find(Marker, flight)
    target = t.find(Marker, raid)
    if not (fighters and target):
        return
    if not (is_cap or t.blind or fighters.hex == (hex or target.hex) != ""):
        is_caught = ask_if_caught(
            t,
            f"Do your interceptors catch {target.name}?",
            rule=RULE,
            help="Move in turn, interceptors first: two Operational Hexes, or one Strategic Hex.",
            waiting=f"Interceptors are closing on {target.owned_name(t)}.",
            presumed=True,
        )
        if not is_caught:
            t.announce(f"{target.owned_name(t)} gets away.", RULE, "result")
            return
    markers.move(t, fighters, target.hex)
    if false_contacts.finds_nothing(t, target, fighters.name):
        return
    lookouts = [unit.id for unit in formation.present(t, target)]
    if is_cap:
        t.then_as(target.side, detection.try_to_detect, marker=flight, units=lookouts[:1], alone=True)
    else:
        nations.intrude(t, stack(t, fighters), hex or target.hex)
        soviet_air_defense.fly_through(t, fighters, [hex or target.hex])
        t.then_as(target.side, detection.try_to_detect, marker=flight, units=lookouts)
        t.then_as(target.side, reactions.spot_interceptors, marker=flight, hex=hex, raid=raid)
        ewda.drive_off_in(t, fighters, hex or target.hex)
    t.then_as(fighters.side, look_about, flight=flight, hex=hex)
    t.then(air_combat.dogfight, flight=flight, raid=raid, hex=hex)
