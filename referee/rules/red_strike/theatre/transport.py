"""Theatre transport, and what air and sea assaults share: the transport counter and its cargo [11.4]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, hex_field
from referee.engine.forms.unit_fields import pick_many
from referee.engine.map import placement, terrain
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id
from referee.engine.words import listed, natural
from referee.rules import chores
from referee.rules.red_strike.battlefield import air_bases, allowances, command, weather
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit, in_play, own, stack
from referee.rules.red_strike.ground import movement
from referee.rules.red_strike.naval.ports import is_port, port_problem
from referee.rules.red_strike.politics.objectives import is_hostile
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import overrides


def airfield_in(world: World, side: str, hex: str) -> bool | None:
    """Whether `side` has a functioning air base or airport there. None where the map is not known."""
    bases = [base for base in world.select(Unit).having(lambda unit: unit.type == "base") if hex and base.hex == hex]
    if bases:
        return any(base.side == side and air_bases.is_open(base) for base in bases)
    return None if terrain.features(world, hex) is None else False


def require_supplied_base(t: Table, hex: str) -> None:
    """A transport is a mission like any other [11.4]."""
    cut_off = in_play(t, t.side).having(lambda unit: unit.type == "base" and unit.supply == "out")
    is_grounded = any(hex and base.hex == hex for base in cut_off)
    t.require(not is_grounded, f"The base in {hex} is out of supply, and launches no mission.", "8.2")


def _require_timely_start(t: Table, unit: Unit) -> None:
    """Troops begin the Movement Phase at a base or a port [11.4.1]. The one that they were driven from may be lost."""
    start = unit.repulsed_from
    if t.option("track_sequence") and terrain.features(t, start):
        was_served = is_port(t, start) or any(u.type == "base" and u.hex == start for u in t.all(Unit, unit.side))
        t.require(was_served, f"{unit.name} began this Movement Phase in {start}, with no base or port.", "11.4.1")


@step("forget-repulses", rules=["11.4.1"])
def forget_repulses(t: Table) -> None:
    for unit in list(t.select(Unit).having(lambda unit: unit.repulsed_from)):
        t.change(unit, repulsed_from="")


def troops_field(view: View, kind: str, suited: Sequence[str] = ()) -> Field:
    """Ground units that could be lifted, each with its cost."""
    turn = view.one(Turn).number
    troops = command.troops(view, view.viewer).having(lambda unit: not unit.aboard)

    def cost(unit: Unit) -> str:
        return " · ".join(filter(None, (f"{allowances.figure(allowances.lift_cost([unit]))} RE", unit.lift, unit.hex)))

    def aside(unit: Unit) -> str:
        if suited and unit.lift and unit.lift not in suited:
            return "Not suited to it"
        return "Moved already" if unit.moved_in == turn else ""

    def likely() -> list[Unit] | None:
        found = [unit for unit in troops if unit.lift in suited and unit.moved_in != turn]
        return found if len(found) == 1 else None

    help = allowances.left_text(view, kind)
    return pick_many("units", "Units", troops, note=cost, aside=aside, default=likely, help=help)


def meets_hidden_enemy(t: Table, hex: str, rule: str, troops: Sequence[Unit] = ()) -> bool:
    """Hidden units in the way are found. It is a result that stays in the log, since a refusal would be a free look."""
    if is_held := movement.find_hidden_enemy(t, hex, rule, troops):
        t.say(f"The enemy holds {hex}, so nobody is put down there.", rule, "result")
    return is_held


def _theatre_form(view: View, chosen: Values) -> Fields:
    to = hex_field(label="To a friendly air base, airport or port in")
    return [troops_field(view, "theatre"), to, *allowances.first_use(view, "theatre")]


@action(
    "theatre-transport",
    "Theatre transport",
    group="Transport",
    rules=["11.4.1"],
    form=_theatre_form,
    when=tracks_ground,
    verb="Move",
    help="Any distance, and it cannot be intercepted.",
)
def theatre_transport(t: Table, units: Sequence[Id], hex: str, each_turn: int | None = None) -> None:
    troops = t.each(Unit, units)
    movement.require_unmoved(t, troops, afresh=True)
    for unit in troops:
        _require_timely_start(t, unit)
    t.require(not is_hostile(t, t.side, hex), f"The enemy holds {hex}.", "11.4.1")
    placement.check(t, hex, troops, rule="11.4.1")
    for end in dict.fromkeys([*(unit.hex for unit in troops), hex]):
        is_served = airfield_in(t, t.side, end) or not port_problem(t, t.side, end)
        t.require(is_served, f"{end} has no working friendly air base, airport or port.", "11.4.1")
    for start in dict.fromkeys(unit.hex for unit in troops):
        if port_problem(t, t.side, start):
            require_supplied_base(t, start)
    allowances.draw(t, t.side, "theatre", allowances.lift_cost(troops), each_turn)
    overrides.keep_from_detecting(t, troops)
    if meets_hidden_enemy(t, hex, "11.4.1", troops):
        # The flight was made, so it is no free look.
        for unit in troops:
            t.change(unit, moved_in=t.one(Turn).number)
        return
    for unit in troops:
        t.tell(markers.knowers(t, unit), f"{unit.name} moves to {hex} by theatre transport.", "11.4.1", "board")
    movement.relocate(t, troops, hex)


def embark(
    t: Table, troops: Sequence[Unit], suited: Sequence[str], rule: str, each_turn: int | None, **counter: Any
) -> Unit:
    """Put troops aboard a new transport counter. To the enemy they are where they were until it is detected."""
    movement.require_unmoved(t, troops, afresh=True)
    t.require(not weather.bad(t), "No assault by air or sea can be launched in bad weather.", "30.14")
    if len({unit.hex for unit in troops}) > 1:
        raise Refusal("One transport takes units from one hex.", rule)
    for unit in troops:
        needed = f"Only {listed(suited, 'or')} troops qualify: if {unit.name} does, say so under Correct a unit."
        t.require(unit.lift in suited, needed, rule)
    names = listed(unit.name for unit in troops)
    carrier = t.add(Unit(side=t.side, role="transport", cargo=names, embarked_at=troops[0].hex, **counter))
    allowances.draw(t, t.side, _pool(carrier), allowances.lift_cost(troops), each_turn)
    overrides.keep_from_detecting(t, [carrier, *troops])
    for unit in troops:
        t.change(unit, aboard=carrier.id, embarked_at=unit.hex)
    return carrier


def _pool(carrier: Unit) -> str:
    return "sea" if carrier.is_naval else "air"


def cargo_of(world: World, carrier: Unit) -> list[Unit]:
    return sorted(
        (u for u in world.referring(Unit, carrier, "aboard") if not u.lost), key=lambda unit: natural(unit.name)
    )


def carriers(view: View, *, by_sea: bool) -> list[Unit]:
    holders = {unit.aboard for unit in own(view).having(lambda unit: unit.aboard)}
    transports = own(view).having(lambda unit: unit.role == "transport") if holders else ()
    return [unit for unit in transports if unit.id in holders and unit.is_naval == by_sea]


def _pass_hits_on(t: Table, carrier: Unit) -> None:
    """Every unit aboard takes each hit. In the air the first flips it [16.4.3.4]."""
    for each in cargo_of(t, carrier):
        take_hits(t, each, t.fresh(carrier).unreported, flips=carrier.is_air)
    t.change(carrier, unreported=0)


def unload(t: Table, carrier: Unit) -> list[Unit]:
    """Take the transport counter out of the game, and return the survivors of what it carried."""
    _pass_hits_on(t, carrier)
    troops = cargo_of(t, carrier)
    for unit in t.referring(Unit, carrier, "aboard"):
        t.change(unit, aboard=NONE)
    marker = t.find(Marker, carrier.marker)
    markers.leave(t, carrier)
    if troops:
        t.remove(carrier)
    else:
        # It stays as an eliminated unit, since the rest of the attack that destroyed it still names it.
        t.change(carrier, lost=True)
    if marker and not t.find(Marker, marker.id):
        chores.give(t, markers.onlookers(t, marker), f"Lift {marker.owned_name(t)}.")
    _release_escorts(t, carrier.side)
    return [t.fresh(unit) for unit in troops]


def _release_escorts(t: Table, side: str) -> None:
    """They fly home like any other mission, also those that turned back or never joined their transport."""
    for flight in t.all(Marker, side):
        if flight.mission == "transport" and not any(cargo_of(t, unit) for unit in stack(t, flight)):
            t.change(flight, mission="anti-air")


def put_down(t: Table, troops: Sequence[Unit], hex: str) -> None:
    """They may still move in this segment, on half their MPs [16.4.3.4, 17.10]."""
    movement.relocate(t, troops, hex)
    for unit in troops:
        t.change(unit, moved_in=-1, alighted=True)


@step("transport-is-hit", rules=["11.4.2", "16.4.3.4", "17.10"])
def transport_is_hit(t: Table, unit: Id, hits: int) -> None:
    carrier = t.find(Unit, unit)
    if not carrier or not (troops := cargo_of(t, carrier)):
        return
    allowances.lose(t, carrier.side, _pool(carrier), hits)
    carrier = t.change(carrier, unreported=carrier.unreported + hits)
    # In a blind game, hits that showed at once would tell its owner that it has been detected.
    is_open = carrier.is_detected and not t.blind
    if is_open or all(hits_left(each, flips=carrier.is_air) <= carrier.unreported for each in troops):
        _pass_hits_on(t, carrier)
        if not cargo_of(t, carrier):
            unload(t, carrier)


@step("transports-turn-back", rules=["11.4.2"])
def transports_turn_back(t: Table) -> None:
    """Troops that were not put down in their segment are back where they boarded."""
    for carrier in filter(None, (t.find(Unit, id) for id in dict.fromkeys(u.aboard for u in t.all(Unit) if u.aboard))):
        names = listed(unit.name for unit in unload(t, carrier))
        t.tell(carrier.side, f"{carrier.name} turns back with {names}.", "11.4.2", "notice")
