"""Air strikes on ground and naval targets [Air-Ground Combat; Air-Naval Combat]."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from referee.engine.forms.fields import Fields, Values, choice, current, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, is_active
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules.gulf_strike import detection, events
from referee.rules.gulf_strike.air import anti_air, flak, formation, missions, reactions
from referee.rules.gulf_strike.air.intercept_reach import weapons
from referee.rules.gulf_strike.counters import clock, gunnery, nations
from referee.rules.gulf_strike.counters.hits import take_hits
from referee.rules.gulf_strike.counters.selection import alive, enemies, in_play, sighted, stack, strikers
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.detection import Apart
from referee.rules.gulf_strike.ground import bombardment
from referee.rules.gulf_strike.ground.combats import Combat, combat_of
from referee.rules.strike import results, track
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import where

RULE = "Air-Naval Combat"
WEAPONS = {"as": "ASM", "b": "Bombardment", "ss": "Sub-Surface"}


@procedure(
    "track",
    "Attack on the combat track",
    ["Ground-Air Combat", "Air-Air Combat", RULE, "Naval-Air Combat", "Naval-Naval Combat"],
    number("rating", "Combat rating"),
    number("ecm", "Target's ECM", default=0, help="For aircraft, the highest in the stack."),
    number("drm", "Die roll modifier", -20, 20, default=0),
    choice("target", "Target", ("air", "naval"), default="air"),
)
def track_roll(t: Table, rating: int, ecm: int, drm: int, target: str) -> dict[str, Any]:
    rule = "Air-Air Combat" if target == "air" else "Naval-Naval Combat"
    box, hits = track.fire(t, track.Shot("Rating", rating, "air-naval", rule, ecm, [(drm, "modifier")]))
    return {"box": box, "hits": hits}


def laden_flights(view: View) -> list[Marker]:
    return [marker for marker in missions.airborne(view, view.viewer) if strikers(view, marker)]


def reaches(world: World, units: Sequence[Unit], rating: str, hex: str, apart: detection.Apart = ()) -> bool:
    return any(detection.can_hit(world, unit, rating, hex, apart) is not False for unit in units if unit.has(rating))


def _strike_form(view: View, chosen: Values) -> Fields:
    flights = laden_flights(view)
    which = pick("marker", "Mission", flights, default=markers.last_moved(flights), refresh=True)
    if not (flight := view.find(Marker, current(which, chosen))):
        return [which]
    units = strikers(view, flight)
    targets = [u for u in enemies(view) if (u.is_naval or bombardment.is_target(view, u)) and weapons(units, u)]
    targets.sort(key=lambda unit: flight_cost(view, flight.hex, where(view, unit)) or 0)
    beneath = (unit for unit in targets if flight.hex and where(view, unit) == flight.hex)
    here = [unit.id for unit in beneath if not nations.objection(view, units[0], unit)]
    aim = pick("target", "Target", targets, default=here[0] if here else None, refresh=True)
    if not (target := view.find(Unit, current(aim, chosen))):
        return [which, aim]
    options = {name: WEAPONS[name] for name in weapons(units, target)}
    return [
        which,
        aim,
        choice("rating", "Rating", options, default=next(iter(options)), hidden=len(options) == 1),
        *([] if target.is_naval else bombardment.fields(view, target)),
        *([] if list(options) == ["b"] else detection.range_fields(view, flight.hex, where(view, target))),
        number("bonus", "Other change to the rating", -9, 9, default=0, amendable=True, more=True),
    ]


def _armed(world: World, units: Sequence[Unit], target: Unit, rating: str, apart: Apart) -> list[tuple[Unit, str]]:
    """Each unit that attacks, with its rating: the chosen one if it can, or else another that reaches the target."""
    armed = []
    hex = where(world, target)
    for unit in units:
        names = sorted(weapons([unit], target), key=lambda name: name != rating)
        armed += [(unit, n) for n in names if detection.can_hit(world, unit, n, hex, apart) is not False][:1]
    # None reaches it if the range check was overridden.
    return armed or [(unit, rating) for unit in units if unit.has(rating)]


def _shot(unit: Unit, target: Unit, rating: str, bonus: int) -> track.Shot:
    return track.Shot(
        f"{unit.name} attacks {target.name}: {WEAPONS[rating]}",
        unit.rating(rating) + bonus,
        "air-naval",
        RULE,
        target.rating("ecm"),
        subject=gunnery.subject(unit, [target]),
        defender=target.side,
    )


def _attack_ship(t: Table, armed: Sequence[tuple[Unit, str]], ship: Unit, bonus: int) -> None:
    """Each attack meets the ECM that the earlier Hits have left [Hits]."""
    track.gather(t, [_shot(unit, ship, rating, bonus) for unit, rating in armed], t.side)
    total = 0
    for unit, rating in armed:
        if not t.fresh(ship).lost:
            hits = track.fire(t, _shot(unit, t.fresh(ship), rating, bonus))[1]
            take_hits(t, ship, hits)
            total += hits
    if t.fresh(ship).hits == ship.hits:
        t.say(f"{ship.name} is unhurt.", RULE, "result")
    if armed:
        results.show_attack(t, "Air strike", [unit for unit, _ in armed], [ship], results.scored(total))


def _forecast(view: View, values: Values) -> Odds | None:
    flight = view.get(Marker, values["marker"])
    return odds(view, strikers(view, flight), flight.hex, values)


def odds(view: View, units: Sequence[Unit], hex: str, values: Values) -> Odds | None:
    """If every unit gets through to `hex`."""
    target = view.get(Unit, values["target"])
    given = values.get("range", 0), values.get("strategic", False)
    apart = detection.given_range(view, hex, where(view, target), *given)
    armed = _armed(view, units, target, values["rating"], apart)
    if target.is_naval:
        return formation.forecast(view, [_shot(unit, target, name, values["bonus"]) for unit, name in armed], [target])
    changes = bombardment.against(target, values.get("terrain", ""), values.get("lrrp", False), values["bonus"])
    return bombardment.forecast(view, [unit.rating("b") for unit, _ in armed], changes)


def _target_in(is_fit: Callable[[Combat | None, Unit], bool], reason: str, rule: str) -> Prerequisite:
    """That the target is in a declared combat of some kind, or in none."""

    def objection(world: World, side: str, values: Values) -> str:
        target = world.find(Unit, values.get("target"))
        return reason if target and clock.is_kept(world) and not is_fit(combat_of(world, target), target) else ""

    return Prerequisite(objection, rule)


def _is_on_the_beach(combat: Combat | None, unit: Unit) -> bool:
    """Troops that join a landing's attack by land stand in another hex."""
    return bool(combat and combat.landing and (unit.side != combat.side or unit.id in combat.boats()))


OUT_OF_COMBAT = _target_in(
    lambda combat, unit: not combat or _is_on_the_beach(combat, unit),
    "Units in a declared combat are struck in the Close Air Support Segments.",
    "Ground-Ground Combat",
)
IN_COMBAT = _target_in(
    lambda combat, unit: bool(combat),
    "Close Air Support strikes only units in a declared combat.",
    "Ground-Ground Combat",
)
ON_THE_BEACH = _target_in(
    _is_on_the_beach,
    "In this segment only the hex of an amphibious landing may be bombarded.",
    "Amphibious Landing",
)


def while_landing(world: World, side: str) -> bool:
    return any(combat.landing for combat in world.all(Combat))


def _is_timely(view: View) -> bool:
    flights = laden_flights(view)
    return any(missions.has_set_out(view, m) or any(where(view, u) == m.hex for u in enemies(view)) for m in flights)


@action(
    "strike",
    "Strike",
    group="Air",
    rules=[bombardment.RULE, RULE],
    form=_strike_form,
    forecast=_forecast,
    now=_is_timely,
    either_amends=True,
)
def strike(
    t: Table,
    marker: Id,
    target: Id,
    rating: str,
    bonus: int,
    terrain: str = "",
    lrrp: bool = False,
    range: int = 0,
    strategic: bool = False,
) -> None:
    flight = t.get(Marker, marker)
    aim = t.get(Unit, target)
    units = [unit for unit in strikers(t, flight) if unit.has(rating)]
    hex = where(t, aim)
    apart = detection.given_range(t, flight.hex, hex, range, strategic)
    is_in_reach = reaches(t, units, rating, hex, apart)
    origin = "there" if apart else flight.hex
    t.require(is_in_reach, f"{aim.name} is out of range from {origin}: move the mission first.", RULE)
    nations.require_at_war(t, units[0], aim)
    reactions.before_attack(t, flight, aim=hex)
    t.then(run_in, marker=marker, target=target, rating=rating, bonus=bonus, terrain=terrain, lrrp=lrrp, apart=apart)


@step("run-in", rules=[bombardment.RULE, RULE])
def run_in(
    t: Table, marker: Id, target: Id, rating: str, bonus: int, terrain: str, lrrp: bool, apart: Apart = ()
) -> None:
    """The strike is made only now that the enemy has had its chance."""
    flight = t.find(Marker, marker)
    if not flight or not alive(t, [target]):
        return
    if not (laden := strikers(t, flight)):
        t.tell(combatants(t), f"No air unit of {flight.name} gets through.", "Abort", "result")
        return
    aim = t.get(Unit, target)
    nations.open_fire(t, laden[0], aim)
    go_in(t, flight, aim, rating, apart, bonus=bonus, terrain=terrain, lrrp=lrrp)


def _lookouts(world: World, target: Unit) -> list[Unit]:
    """The known units that keep watch in the target's hex. A ship that is the target tries first."""
    there = (unit for unit in in_play(world, target.side) if where(world, unit) == where(world, target))
    watching = sighted(world, (unit for unit in there if unit.is_watching))
    return sorted(watching, key=lambda unit: not (unit.is_naval and unit.id == target.id))


def go_in(
    t: Table, flight: Marker, target: Unit, rating: str, apart: Apart, *, is_cap: bool = False, **values: Any
) -> None:
    """The target's hex tries to detect the strike, and fires before it if it has, or else after it."""
    hex = where(t, target)
    lookouts = [unit.id for unit in ([target] if is_cap or not hex else _lookouts(t, target))]
    if not target.is_false:
        t.then_as(target.side, detection.try_to_detect, marker=flight.id, units=lookouts, alone=is_cap, apart=apart)
        t.then(anti_air.defend, marker=flight.id, hex=hex, target=target.id, apart=apart)
    t.then(release, marker=flight.id, target=target.id, rating=rating, is_cap=is_cap, apart=apart, **values)


@step("release-ordnance", rules=[bombardment.RULE, RULE])
def release(
    t: Table,
    marker: Id,
    target: Id,
    rating: str,
    bonus: int = 0,
    terrain: str = "",
    lrrp: bool = False,
    is_cap: bool = False,
    apart: Apart = (),
) -> None:
    if not (flight := t.find(Marker, marker)) or not alive(t, [target]):
        return
    aim = t.get(Unit, target)
    laden = strikers(t, flight)
    armed = _armed(t, laden, aim, rating, apart)
    units = [unit for unit, _ in armed]
    for unit in laden:
        t.change(unit, task="done")
    if units and false_contacts.finds_nothing(t, aim, flight.name):
        return
    with t.among(combatants(t)):
        if not units:
            t.say(f"No air unit of {flight.name} gets through.", "Abort", "result")
            return
        markers.reveal(t, stack(t, flight), detection.RULE)
        t.say(f"{flight.name} strikes at {aim.name}.", RULE if aim.is_naval else bombardment.RULE)
        flak.note_strike(t, flight)
        if aim.is_naval:
            _attack_ship(t, armed, aim, bonus)
        else:
            is_support = in_phase(t, "combat") and is_active(t, flight.side)  # [Ground-Ground Combat]
            with _chasers_aloft(t, flight, aim):
                bombardment.deliver(t, units, aim, terrain, lrrp, bonus, support=is_support)
    if not (flight.seen or is_cap):  # CAP is back on its carrier at once [Combat Air Patrol].
        t.then(anti_air.defend, marker=marker, hex=where(t, aim), target=target, apart=apart)
    if t.blind and units[0].mode != "interception":
        t.trigger(events.struck, marker=marker, hex=where(t, aim), was_seen=flight.seen)


@contextmanager
def _chasers_aloft(t: Table, flight: Marker, target: Unit) -> Iterator[None]:
    """Interceptors come home with the strike, and escape its bombs [Air Interception Combat Procedure]."""
    for unit in flak.chasers(t, flight):
        if unit.base == target.id:
            t.change(unit, circling=True)
    yield
    if target.type == "base":
        t.then(stop_circling)


@step("stop-circling")
def stop_circling(t: Table) -> None:
    for unit in list(t.select(Unit).having(lambda unit: unit.circling)):
        t.change(unit, circling=False)
