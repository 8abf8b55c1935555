"""Attacks that a mission makes on aircraft [16.4.3.8, 16.5]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, current, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules.red_strike.air import air_combat, air_reactions, anti_air, interception, pursuit, stand_off
from referee.rules.red_strike.air.air_combat import Terms
from referee.rules.red_strike.counters.units import Unit, enemies, stack
from referee.rules.red_strike.detection.detection_table import search_in_reach
from referee.rules.red_strike.flights import landing, missions
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker, where


def _can_fight(world: World, flight: Marker) -> bool:
    return bool(air_combat.aggressors(world, flight) or air_combat.willing_strikers(stack(world, flight)))


def _sweeps(view: View) -> list[Marker]:
    flights = (marker for marker in missions.in_flight(view, view.viewer) if marker.mission not in interception.IMMUNE)
    return [flight for flight in flights if _can_fight(view, flight)]


def _multirole_fields(view: View, flight: Marker | None) -> list[Field]:
    if not flight or not (able := air_combat.willing_strikers(stack(view, flight))):
        return []
    is_escorted = bool(air_combat.aggressors(view, flight))
    everyone = None if is_escorted else [unit.id for unit in able]
    fields = [pick_many("joining", "Multirole units that attack", able, optional=is_escorted, default=everyone)]
    if laden := [unit for unit in able if unit.task == "strike"]:
        help = "With its bombs a multirole unit fights at half AA. Without them it turns back."
        fields.append(pick_many("jettison", "Jettison ordnance and attack", laden, optional=True, help=help))
    return fields


def _attack_form(view: View, chosen: Values) -> Fields:
    which = pick("mission", "Mission", _sweeps(view), default=lambda: markers.last_moved(_sweeps(view)), refresh=True)
    aloft = [unit for unit in enemies(view) if unit.type == "ewda" or (unit.is_air and unit.marker)]
    aim = pick("target", "Target, with its stack", aloft, refresh=True)
    if not (target := view.find(Unit, current(aim, chosen))):
        return [which, aim]
    return [
        which,
        aim,
        number(
            "range", "Range", 0, air_combat.LONGEST_BVR, default=0, help="0 in its hex. From further off it is BVR."
        ),
        *_multirole_fields(view, view.find(Marker, current(which, chosen))),
        *interception.terms_fields(view, where(view, target), [target]),
    ]


@action(
    "air-attack",
    "Attack aircraft",
    group="Air",
    rules=["16.4.3.8", "16.5", "16.5.1", "16.2.1"],
    form=_attack_form,
    now=lambda view: any(marker.mission == "anti-air" for marker in _sweeps(view)),
    either_amends=True,
    verb="Attack",
    help="Your fighters attack an EWDA or other detected aircraft.",
)
def air_attack(
    t: Table,
    mission: Id,
    target: Id,
    range: int = 0,
    e3a: bool = False,
    drm: int = 0,
    cover: str = "clear",
    joining: Sequence[Id] = (),
    jettison: Sequence[Id] = (),
) -> None:
    flight = t.get(Marker, mission)
    joining = [*joining, *jettison]
    aim = t.get(Unit, target)
    other = t.find(Marker, aim.marker)
    hex = where(t, aim)
    targets = stack(t, other) if other else [aim]
    apart = flight_cost(t, flight.hex, hex)
    if t.blind and apart != range and not (apart == 0 and is_lettered(hex)):
        raise Refusal(f"{aim.name} is in {hex}, which is not at range {range} from {flight.name}.", "16.5")
    if range:
        interception.require_bvr(t, air_combat.aggressors(t, flight, joining), targets, range)
    else:
        has_fought = any(target in unit.fought for unit in stack(t, flight))
        t.require(not has_fought, f"{flight.name} has had its combat with {aim.name}.", "16.5")
        missions.set_out_for(t, flight, hex)
    terms: Terms = {"e3a": e3a, "drm": drm, "cover": cover, "range": range}
    t.then(close_with, mission=mission, target=target, terms=terms, joining=joining, jettison=jettison)


@step("sweep-closes", rules=["16.4.3.1", "16.4.3.8"])
def close_with(
    t: Table, mission: Id, target: Id, terms: Terms, joining: Sequence[Id] = (), jettison: Sequence[Id] = ()
) -> None:
    """It meets the defence like any other attack."""
    flight = t.find(Marker, mission)
    aim = t.find(Unit, target)
    if not flight or not aim:
        return
    if not terms["range"]:
        flight = missions.enter(t, flight, where(t, aim))
    air_reactions.before_attack(t, flight, f"is about to attack {aim.name}", is_air_air=True)
    t.then(open_fire, mission=mission, target=target, terms=terms, joining=joining, jettison=jettison)


@step("sweep-attacks", rules=["16.5"])
def open_fire(
    t: Table, mission: Id, target: Id, terms: Terms, joining: Sequence[Id] = (), jettison: Sequence[Id] = ()
) -> None:
    flight = t.find(Marker, mission)
    aim = t.find(Unit, target)
    if not aim:
        return
    attackers = air_combat.aggressors(t, flight, joining) if flight else []
    if not flight or not attackers or aim.lost or not (aim.marker or aim.type == "ewda"):
        t.say(f"The attack on {aim.name} is not made.", "14.2", "result")
        return
    if false_contacts.finds_nothing(t, aim, flight.name):
        air_combat.spend_bvr(t, flight, terms["range"], joining)
        return
    other = t.find(Marker, aim.marker)
    hex = where(t, aim)
    t.tell(combatants(t), f"{aim.name} is attacked{f' in {hex}' if hex else ''}.", "16.5")
    air_combat.jettison(t, [unit for unit in attackers if unit.id in jettison])
    ids = [unit.id for unit in stack(t, other)] if other else [target]
    for unit in () if terms["range"] else stack(t, flight):
        t.change(unit, fought=(*unit.fought, *(id for id in ids if t.get(Unit, id).is_detected)))
    if terms["range"]:
        t.then(stand_off.seek_firer, flight=mission, targets=ids, range=terms["range"])
    t.then(search_in_reach, marker=mission, also=[] if terms["range"] else ids)
    if other and is_lettered(hex) and (flight.hex == hex or not t.blind):
        t.then_as(other.side, pursuit.outrange, flight=other.id, raid=mission, terms=terms)
    t.then(air_combat.air_combat, flight=mission, targets=ids, terms=terms, joining=joining)
    for marker in filter(None, (flight, other)):
        t.then(landing.regroup, marker=marker.id)
    anti_air.after_attack(t, flight)
