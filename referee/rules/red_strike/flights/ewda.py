"""Aircraft that are placed rather than flown: EWDA and stand-off jammers [16.2.1, 16.4.3.1, 30.17]."""

from referee.engine.forms.fields import Fields, Values, current, hex_field
from referee.engine.forms.unit_fields import pick
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id
from referee.rules.red_strike.battlefield import air_bases, command, control
from referee.rules.red_strike.counters.units import Unit, in_play, own, stack
from referee.rules.red_strike.flights import air_space, landing
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import overrides

E3A_RANGE = 10
JAMMING_RANGE = 10
JAMMING_COST = 2


def _within(world: World, a: str, b: str, reach: int) -> bool:
    apart = flight_cost(world, a, b)
    return apart is not None and apart <= reach


def e3a_near(world: World, hex: str) -> bool:
    sentries = (unit for unit in in_play(world, "nato") if unit.type == "ewda" and unit.is_model(r".*\be-?3"))
    return any(_within(world, unit.hex, hex, E3A_RANGE) for unit in sentries)


def jammer_near(world: World, side: str, hex: str) -> Unit | None:
    """The best of a side's stand-off jammers that covers the hex."""
    orbits = (m for m in world.all(Marker, side) if m.mission == "jam" and _within(world, m.hex, hex, JAMMING_RANGE))
    return max((u for m in orbits for u in stack(world, m)), key=lambda unit: unit.rating("ecm"), default=None)


def _carrier_under(world: World, unit: Unit) -> Id:
    ships = list(in_play(world, unit.side)) if unit.hex and unit.is_model(r".*\b(e-?2|hawkeye)") else []
    return next((ship.id for ship in ships if ship.is_naval and ship.is_base and where(world, ship) == unit.hex), NONE)


def _ewda_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "EWDA", [unit for unit in own(view) if unit.type == "ewda"], refresh=True)
    return [which, hex_field(help="An E-2 placed over its carrier moves with it.")]


@action(
    "place-ewda",
    "Place an EWDA",
    group="Air",
    rules=["16.4.3.1"],
    form=_ewda_form,
    now=always,
    undo="free",
    verb="Place",
)
def place_ewda(t: Table, unit: Id, hex: str) -> None:
    air_space.require_open(t, hex)
    placed = t.change(t.get(Unit, unit), hex=hex)
    t.change(placed, mother=_carrier_under(t, placed))
    overrides.keep_from_detecting(t, [placed])
    t.announce(f"{t.side_name(t.side)} places {placed.name} in {hex}.", "16.4.3.1", "board")


@step("hawkeyes-find-their-carriers")
def find_carriers(t: Table, extras: Values) -> None:
    for unit in in_play(t):
        if unit.type == "ewda":
            t.change(unit, mother=_carrier_under(t, unit))


@step("hawkeyes-follow", rules=["16.4.3.1"])
def follow_carrier(t: Table, marker: Id) -> None:
    if (fleet := t.find(Marker, marker)) and fleet.domain == "naval":
        for ship in stack(t, fleet):
            for hawkeye in t.referring(Unit, ship, "mother"):
                t.change(hawkeye, hex=fleet.hex)


def _jam_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Jammer", [unit for unit in own(view) if unit.role == "ew"], refresh=True)
    unit = view.find(Unit, current(which, chosen))
    is_aloft = bool(unit and unit.marker)
    help = f"A friendly hex. {JAMMING_COST} SP to go up, and then it stays."
    if is_aloft:
        help += " Leave it empty to land."
    return [which, hex_field(optional=is_aloft, help=help)]


@action(
    "place-jammer",
    "Place a stand-off jammer",
    group="Air",
    rules=["30.17"],
    form=_jam_form,
    when=lambda view: view.option("jamming"),
    undo="free",
    verb="Place",
)
def place_jammer(t: Table, unit: Id, hex: str) -> None:
    jammer = t.get(Unit, unit)
    orbit = t.find(Marker, jammer.marker)
    if orbit and not hex:
        landing.touch_down(t, orbit)
        return
    t.require(not is_lettered(hex), "A jammer orbits over the operational map.", "30.17")
    air_space.require_open(t, hex)
    is_held = not control.is_known(t) or control.Front(t, t.side).holder(hex) == t.side
    t.require(is_held and not command.seen_in(t, hex, t.enemy(t.side)), f"{hex} is not a friendly hex.", "30.17")
    if orbit and orbit.mission == "jam":
        orbit = markers.move(t, orbit, hex)
    else:
        if reason := air_bases.unfit(t, jammer, "offensive"):
            t.require(False, *reason)
        orbit = markers.new_marker(t, [t.change(jammer, task="jam")], "Air", hex, mission="jam")
        ledger.spend(t, t.side, JAMMING_COST, f"jamming by {jammer.name}", "30.17")
    t.tell(markers.onlookers(t, orbit), f"{t.side_name(t.side)} places {orbit.name} in {hex}.", style="board")
    t.say(f"{orbit.name} is {jammer.name}, jamming within {JAMMING_RANGE} hexes.", "30.17")
