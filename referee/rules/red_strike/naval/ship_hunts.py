"""Aircraft that intercept a ship as it moves, from a base or from CAP [16.4.3.6, 16.4.3.7]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, flag
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import is_active
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules.red_strike.air import bombing, strikes
from referee.rules.red_strike.battlefield import air_bases
from referee.rules.red_strike.battlefield.moving_ships import use_interception
from referee.rules.red_strike.counters.units import Unit, enemies, stack
from referee.rules.red_strike.flights import cap, fuel, holding_boxes, landing, missions
from referee.rules.strike import ledger, paths
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import scouting
from referee.rules.strike.orders import standing_orders

HUNT = standing_orders.Reaction(
    "hunt", "Aircraft intercept ships", lambda unit: unit.is_air and (unit.has("as") or unit.has("ss")), "no", most=2
)


def _ship_form(view: View, chosen: Values) -> Fields:
    ready = air_bases.ready(view, view.viewer, "interception").having(lambda u: u.has("as") or u.has("ss") or u.missile)
    help = f"One unit near its base strikes at once, and cannot be intercepted. {cap.COST.get(view.viewer)} SP ashore."
    is_strategic = ready.where(lambda unit: is_lettered(where(view, unit)))
    return [
        pick_many("units", "Aircraft", ready, high=missions.MAX_UNITS),
        pick(
            "target",
            "Ship that has just moved",
            enemies(view).having(lambda unit: unit.is_naval and not unit.in_port),
            refresh=True,
        ),
        *([flag("as_cap", "As CAP, on the strategic map", help=help)] if is_strategic else []),
        *holding_boxes.entry_field(view, ready),
        *missions.refuel_field(view),
        *missions.single_field(view, ready),
    ]


@action(
    "intercept-ship",
    "Intercept a ship by air",
    group="Air",
    rules=["16.4.3.7"],
    form=_ship_form,
    now=always,
    verb="Launch",
    help="The ship stops while you fly out and strike. A CAP in reach just strikes.",
)
def intercept_ship(
    t: Table,
    units: Sequence[Id],
    target: Id,
    refuel: bool = False,
    as_cap: bool = False,
    single: bool = False,
    entry: str = "",
) -> None:
    aircraft = t.each(Unit, units)
    ship = t.get(Unit, target)
    missions.require_concluded(t)
    t.require(len({unit.base for unit in aircraft}) == 1, "Interceptors come from one base.", "16.3.1")
    if refuel:
        missions.top_up(t, aircraft)
    if single:
        missions.go_singly(t, dict.fromkeys(units, "strike"))
    if as_cap:
        _strike_as_cap(t, t.each(Unit, units), ship)
        return
    holding_boxes.come_on(t, aircraft, entry)
    for unit in t.each(Unit, units):
        # With a missile it need not fly to the ship's hex [16.4.3.10].
        hex = holding_boxes.start(t, unit) if unit.missile else where(t, ship)
        missions.require_trip(t, unit, hex, t.find(Unit, unit.base))
    _send(t, units, ship)


def _strike_as_cap(t: Table, aircraft: Sequence[Unit], ship: Unit) -> None:
    """[16.4.3.6.1]"""
    if not aircraft[0].has(bombing.rating_against(ship)):
        raise Refusal(f"{aircraft[0].name} has no rating against {ship.name}.", "16.4.3.6")
    why = cap.bar(t, aircraft[0], where(t, ship), [ship])
    t.require(not why, why, "16.4.3.6")
    patrol = cap.fly_from_base(t, aircraft, where(t, ship))
    t.then(strikes.strike, mission=patrol.id, purpose="attack", target=ship.id, drm=0)
    t.then(cap.returns_to_base, marker=patrol.id)


def _send(t: Table, units: Sequence[Id], ship: Unit) -> Marker:
    use_interception(t, ship, "air")
    flight = missions.fly(
        t, dict.fromkeys(units, "strike"), "interception", "naval-interception", target=where(t, ship)
    )
    t.tell(
        markers.onlookers(t, flight),
        f"{flight.name} intercepts {ship.name}, which stops until it has struck.",
        "16.4.3.7",
    )
    t.then(scouting.look_around, marker=flight.id)
    return flight


def _prey(world: World, fleet: Marker, hunter: Unit) -> Unit | None:
    """The sturdiest detected ship that this aircraft can attack."""
    contacts = (ship for ship in stack(world, fleet) if ship.detected and "air" not in ship.intercepted_by)
    ships = [ship for ship in contacts if hunter.has(bombing.rating_against(ship))]
    return max(ships, key=lambda ship: ship.limit or 0, default=None)


def _hunters(world: World, fleet: Marker) -> list[Unit]:
    """A CAP in reach, or else the aircraft of the nearest base that have the range."""
    side = world.enemy(fleet.side)
    ships = stack(world, fleet)
    on_station = (unit for patrol in cap.patrols(world, side) for unit in stack(world, patrol))
    if patrols := [u for u in on_station if _prey(world, fleet, u) and not cap.bar(world, u, fleet.hex, ships)]:
        return patrols[:1]
    trips = []
    for unit in air_bases.ready(world, side, "interception"):
        home = where(world, unit)
        needed = paths.flight_mp(world, home, fleet.hex, home)
        has = fuel.allowance(world, unit, home)
        if _prey(world, fleet, unit) and needed is not None and (has is None or needed <= has):
            trips.append((needed, unit.base, unit.name, unit))
    trips.sort(key=lambda trip: trip[:3])
    return [unit for _, base, _, unit in trips if base == trips[0][1]]


@step("hunt-moving-ships", rules=["16.4.3.7"])
def intercept_on_orders(t: Table, marker: Id) -> None:
    """Ships that move in the enemy's segment are intercepting, and so cannot be intercepted [11.2]."""
    fleet = t.find(Marker, marker) if t.blind else None
    if not (fleet and fleet.domain == "naval" and fleet.seen and is_active(t, fleet.side)):
        return
    if not standing_orders.is_forbidden(t, t.enemy(fleet.side), HUNT):
        standing_orders.react(t, HUNT, _hunters(t, fleet), fleet, strike_moving_ship, limit=missions.MAX_UNITS)


@step("hunt-on-orders", rules=["16.4.3.7"])
def strike_moving_ship(t: Table, marker: Id, units: Sequence[Id]) -> None:
    """The ship waits while they fly out, strike and turn for home."""
    fleet = t.find(Marker, marker)
    hunters = [unit for unit in _hunters(t, fleet) if unit.id in units] if fleet else []
    if not fleet or not hunters or not (ship := _prey(t, fleet, hunters[0])):
        return
    flight = t.find(Marker, hunters[0].marker)
    if not flight and ledger.can_pay(t, t.side, sum(missions.price(t, u, missions.COST["strike"]) for u in hunters)):
        flight = _send(t, [unit.id for unit in hunters], ship)
    if flight:
        t.then(strikes.strike, mission=flight.id, purpose="attack", target=ship.id, drm=0)
    if flight and flight.mission != "cap":
        t.then(landing.head_home, marker=flight.id)
