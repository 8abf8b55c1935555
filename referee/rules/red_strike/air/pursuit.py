"""Interceptors in the air: the chase, the meeting and the way back [16.4.3.5, 16.4.3.6, 16.5.1, 26.5]."""

from referee.engine.hexes import is_lettered
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import NONE, Id
from referee.rules.red_strike.air import air_combat, anti_air, batteries, stand_off
from referee.rules.red_strike.air.air_combat import Terms
from referee.rules.red_strike.counters.units import Unit, stack, strikers
from referee.rules.red_strike.detection.detection_table import search_in_reach
from referee.rules.red_strike.flights import air_space, cap, fuel, landing, missions
from referee.rules.strike import events as strike_events
from referee.rules.strike import paths
from referee.rules.strike.air.interception import MEET, ask_if_caught
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.bands import STRATEGIC_HEX, flight_cost
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import scouting
from referee.rules.strike.orders import standing_orders

HEAD_START = 10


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
    """The app flies the interceptors of a routed mission straight at it, a hex at a time."""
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
        way = paths.flight(t, fighters.hex, target.hex)
        left = fuel.left(t, fighters)
        home = t.find(Unit, units[0].base)
        is_open = way and way[0] not in air_space.closed(t)  # [1.4.1.2]
        there_and_back = (
            paths.flight_mp(t, fighters.hex, way[0], where(t, home) if home else way[0]) if is_open else None
        )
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
    is_together = not range or (is_lettered(target.hex) and not _fires_across(fighters, target, range))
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
    for unit in () if range else stack(t, fighters):
        t.change(unit, quarry=NONE)  # The fight ends the chase, even of a mission that it turns back [16.4.3.5].
    if missions.is_routed(t, target):
        how = " from beyond visual range" if range else ""
        markers.tell_of(t, combatants(t), target, lambda name: f"{name} is attacked in {target.hex}{how}.", "16.4.3.5")
    if not is_together:
        t.then(stand_off.seek_firer, flight=flight, targets=enemies, range=range)
    t.then(search_in_reach, marker=flight, also=enemies if is_together else [])
    if is_lettered(target.hex) or _is_seen_closing(t, fighters, target):
        t.then_as(target.side, outrange, flight=raid, raid=flight, terms=terms)
    t.then(air_combat.air_combat, flight=flight, targets=enemies, terms=terms)
    # Only the players know where a chase that they have moved has taken its interceptors.
    if _is_cap(t, fighters, target) or missions.is_routed(t, fighters):
        anti_air.after_attack(t, fighters)
    if _is_cap(t, fighters, target):
        t.then(fire_at_cap, flight=flight)
    t.then(landing.regroup, marker=raid)
    if range:
        t.then(landing.regroup, marker=flight)
        t.then(press_home, flight=flight, raid=raid, terms={**terms, "range": 0})
    else:
        t.then(break_off, flight=flight, raid=raid, fought=True)


@step("fire-at-cap", rules=["15.7", "16.4.3.6"])
def fire_at_cap(t: Table, flight: Id) -> None:
    """It flies no path back, so the guns cannot wait to be asked."""
    if (patrol := t.find(Marker, flight)) and not batteries.is_barred(t, t.enemy(patrol.side), patrol.hex):
        t.then(anti_air.defend_target, raid=flight, targets=[])


def _is_cap(world: World, fighters: Marker, target: Marker) -> bool:
    """From an AO hex, or from a base on the strategic map."""
    return fighters.mission == "cap" or stack(world, fighters)[0].met == target.id


def _fires_across(fighters: Marker, target: Marker, range: int) -> bool:
    """An F-14's longest range is that of the next strategic hex [16.5.1]."""
    return range == STRATEGIC_HEX and fighters.hex != target.hex


def _firing_hex(world: World, fighters: Marker, target: Marker, range: int) -> str:
    """A CAP goes straight at its target until it is in range [16.4.3.6]."""
    way = paths.flight(world, fighters.hex, target.hex) if _is_cap(world, fighters, target) else []
    apart = 1 if is_lettered(target.hex) else range
    return way[-apart - 1] if len(way) > apart else ""


def _is_seen_closing(world: World, fighters: Marker, target: Marker) -> bool:
    """Whether interceptors from a base have come through the escorts' missile range detected [16.4.3.5]."""
    base = world.find(Unit, stack(world, fighters)[0].base)
    has_chased = fighters.mission == "interception" and not (base and where(world, base) == target.hex != "")
    is_late = fighters.detected_in == (fighters.hex if missions.is_routed(world, fighters) else target.hex) != ""
    return has_chased and fighters.seen and not is_late


@step("bvr-longer-range-first", rules=["16.5.1"])
def outrange(t: Table, flight: Id, raid: Id, terms: Terms) -> None:
    """Escorts with longer missiles fire first, from just beyond their attackers' range."""
    escorted = t.find(Marker, flight)
    attackers = t.find(Marker, raid)
    if not escorted or not attackers:
        return
    longer: Terms = {**terms, "drm": 0, "range": terms["range"] + 1}
    escorts = [unit for unit in air_combat.aggressors(t, escorted) if air_combat.bvr_rating(t, unit, longer["range"])]
    closing = [unit for unit in stack(t, attackers) if unit.type != "helicopter"]
    if attackers.seen and escorts and closing:
        t.then(air_combat.exchange, aims=air_combat.allocate(t, escorts, closing), terms=longer)
        t.then(landing.regroup, marker=raid)


@step("interception-after-bvr", rules=["16.4.3.5", "16.4.3.6"])
def press_home(t: Table, flight: Id, raid: Id, terms: Terms) -> None:
    fighters = t.find(Marker, flight)
    target = t.find(Marker, raid)
    if not (t.blind or (target and missions.is_routed(t, target))):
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
    elif fought and target and any(not unit.routed for unit in strikers(t, target)):
        t.tell(target.side, f"{target.name} may fly on.", "16.4.3.5", "board")
