"""Attacks that a mission makes on aircraft, and interceptions of ships [16.4.3.7, 16.4.3.8, 16.5]."""

from collections.abc import Sequence

from referee.engine.declare import action
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, current, number, pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during, in_phase, is_active
from referee.engine.world import View
from referee.rules.red_strike import air_bases, air_combat, fuel, interception, landing, missions
from referee.rules.red_strike.detection import search_in_reach
from referee.rules.red_strike.hits import combatants
from referee.rules.red_strike.units import Unit, enemies, stack
from referee.rules.strike import markers, scouting
from referee.rules.strike.units import Marker, where


def _sweeps(view: View) -> list[Marker]:
    flights = (marker for marker in missions.in_flight(view, view.viewer) if marker.mission not in interception.IMMUNE)
    return [m for m in flights if any(not unit.aborted for unit in air_combat.fighters(stack(view, m)))]


def _attack_form(view: View, chosen: Values) -> Fields:
    moving = markers.last_moved(_sweeps(view))
    which = pick("mission", "Mission", _sweeps(view), default=moving.id if moving else None)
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
        *interception.terms_fields(view, where(view, target), [target]),
    ]


@action(
    "air-attack",
    "Attack aircraft",
    group="Air",
    rules=["16.4.3.8", "16.5", "16.5.1", "16.2.1"],
    form=_attack_form,
    now=lambda view: any(marker.mission == "anti-air" for marker in _sweeps(view)),
    verb="Attack",
    help="Your fighters attack an EWDA or other detected aircraft.",
)
def air_attack(
    t: Table, mission: Id, target: Id, range: int = 0, e3a: bool = False, drm: int = 0, cover: str = "clear"
) -> None:
    flight, aim = t.get(Marker, mission), t.get(Unit, target)
    other, hex = t.find(Marker, aim.marker), where(t, aim)
    targets, apart = stack(t, other) if other else [aim], fuel.cost(t, flight.hex, hex)
    if t.blind and apart != range and not (apart == 0 and is_lettered(hex)):
        raise Refusal(f"{aim.name} is in {hex}, which is not at range {range} from {flight.name}.", "16.5")
    if range:
        interception.require_bvr(t, air_combat.fighters(stack(t, flight)), targets, range)
    elif hex:
        t.change(flight, hex=hex)
    t.tell(combatants(t), f"{aim.name} is attacked{f' in {hex}' * bool(hex)}.", "16.5")
    ids = [unit.id for unit in targets]
    t.then(search_in_reach, marker=mission, also=[] if range else ids)
    t.then(
        air_combat.air_combat,
        flight=mission,
        targets=ids,
        terms={"e3a": e3a, "drm": drm, "cover": cover, "range": range},
    )
    for marker in filter(None, (flight, other)):
        t.then(landing.regroup, marker=marker.id)


def _ship_form(view: View, chosen: Values) -> Fields:
    ready = air_bases.ready(view, view.viewer, "interception")
    return [
        pick_many(
            "units", "Aircraft", [u for u in ready if u.has("as") or u.has("ss") or u.missile], high=missions.MAX_UNITS
        ),
        pick(
            "target",
            "Ship that has just moved",
            [u for u in enemies(view) if u.is_naval and not u.in_port],
            refresh=True,
        ),
        *missions.refuel_field(view),
    ]


@action(
    "intercept-ship",
    "Intercept a ship by air",
    group="Air",
    rules=["16.4.3.7"],
    form=_ship_form,
    now=during("movement", active=False),
    verb="Launch",
    help="The ship stops while you fly out and strike. A CAP in reach just strikes.",
)
def intercept_ship(t: Table, units: Sequence[Id], target: Id, refuel: bool = False) -> None:
    aircraft, ship = t.each(Unit, units), t.get(Unit, target)
    is_time = in_phase(t, "movement") and is_active(t, ship.side)
    t.require(is_time, "Ships are intercepted in their own side's movement segment.", "16.4.3.7")
    t.require(len({unit.base for unit in aircraft}) == 1, "Interceptors come from one base.", "16.3.1")
    if refuel:
        missions.top_up(t, aircraft)
    for unit in aircraft:
        missions.require_range(t, unit, where(t, unit), *[where(t, ship)] * (not unit.missile), where(t, unit))
    flight = missions.fly(
        t, dict.fromkeys(units, "strike"), "interception", "naval-interception", target=where(t, ship)
    )
    t.tell(
        markers.onlookers(t, flight),
        f"{flight.name} intercepts {ship.name}, which stops until it has struck.",
        "16.4.3.7",
    )
    t.then(scouting.look_around, marker=flight.id)
