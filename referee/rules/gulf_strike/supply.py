"""Supply Points by nation, Supply Lines and depots [Supply]. The players trace the lines, which need the whole map."""

from collections.abc import Sequence
from fractions import Fraction

from referee.engine.declare import action, step
from referee.engine.fields import Fields, Values, choice, pick_many
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during
from referee.engine.world import View, World
from referee.rules.gulf_strike import clock, geography, nations
from referee.rules.gulf_strike.clock import War
from referee.rules.gulf_strike.hits import room, wound
from referee.rules.gulf_strike.nations import SOVIET_SOURCES, Nation
from referee.rules.gulf_strike.printed import CITIES, SOURCES, playing
from referee.rules.gulf_strike.units import CONTACT, IRAN, US, USSR, Unit, alive, hearers, in_play, names, own
from referee.rules.strike import ledger, markers

RULE = "Supply Networks"
DEPOT = 4
LINE = 20
"""The longest Supply Line, in armor Movement Points."""
_SOVIET_HEXES = {"2301": "A", "3303": "B", "5211": "B", "7439": "C"}


def applies(world: World) -> bool:
    return not playing(world, 5)


def provider(unit: Unit) -> str:
    """British and French units draw on the US [Special Supply Rules]."""
    return US if unit.nation in ("Britain", "France") else unit.nation


def pool_for(world: World, unit: Unit) -> str:
    if unit.nation != USSR:
        return provider(unit)
    if unit.source or playing(world, 1) or not unit.hex or geography.is_strategic(unit.hex):
        return f"{USSR} {unit.source or 'D'}"
    return f"{USSR} {_SOVIET_HEXES[min(_SOVIET_HEXES, key=lambda hex: world.distance(hex, unit.hex) or 0)]}"


def reaches_source(world: World, unit: Unit) -> bool:
    """Only a unit in a surrounded source can draw on it, and no US unit while the Supply Head is away."""
    found = nations.nation(world, provider(unit), unit.side)
    state = found.source if found else "functioning"
    if provider(unit) == US and world.one(War).head_returns_in:
        return False
    if state == "surrounded":
        return unit.hex == SOURCES.get(unit.nation) or unit.line == "inside"
    return state == "functioning" and unit.line != "cut"


def from_source(world: World, unit: Unit, points: int) -> bool:
    if unit.nation == USSR and unit.hex and geography.is_strategic(unit.hex):
        return ledger.can_pay(world, unit.side, 1, pool_for(world, unit))
    return reaches_source(world, unit) and ledger.can_pay(world, unit.side, max(1, points), pool_for(world, unit))


def depots_for(world: World, unit: Unit, points: int) -> list[Unit]:
    """The depots it would expend for these points; none if those in its reach or its hex are too few."""
    beside = [each.id for each in in_play(world, unit.side) if each.type == "depot" and each.hex == unit.hex != ""]
    able = [
        d
        for d in alive(world, dict.fromkeys((*unit.depots, *beside)))
        if provider(d) == provider(unit) and not d.aboard
    ]
    needed = max(1, -(-points // DEPOT))
    return able[:needed] if len(able) >= needed else []


def is_exempt(world: World, unit: Unit) -> bool:
    free = unit.nation == "Israel" or nations.is_neutral(world, unit) or unit.beached_in == clock.turn(world)
    # A nation with no airbase or ground unit in the app has no pool there either.
    return free or not applies(world) or not nations.nation(world, provider(unit), unit.side)


def can_draw(world: World, unit: Unit, points: int) -> bool:
    return is_exempt(world, unit) or from_source(world, unit, points) or bool(depots_for(world, unit, points))


def expend(t: Table, depots: Sequence[Unit]) -> None:
    for depot in depots:
        t.announce(f"{depot.name} is expended: remove it.", RULE, "board")
        markers.eliminate(t, depot)


def draw(t: Table, unit: Unit, points: int, reason: str, rule: str) -> None:
    """Pay from the unit's source, or else with depots, whose excess is lost. A unit out of supply pays nothing."""
    if is_exempt(t, unit) or not points:
        return
    if from_source(t, unit, points):
        ledger.record(t, unit.side, -points, reason, rule, pool_for(t, unit))
    else:
        expend(t, depots_for(t, unit, points))


def combat_cost(t: Table, unit: Unit) -> int:
    """What one combat costs it in its present formation."""
    if not applies(t):
        return 0
    is_division = unit.is_assault and unit.size == "division"
    column = f"SP, {'armor' if unit.is_armor else 'other'} {'division' if is_division else 'unit'}"
    return int(t.chart("formations", unit.formation, column))


def is_supplied(t: Table, unit: Unit) -> bool:
    if is_exempt(t, unit) or not (reaches_source(t, unit) or depots_for(t, unit, 1) or from_source(t, unit, 1)):
        return is_exempt(t, unit)
    return can_draw(t, unit, combat_cost(t, unit))


def _line_form(view: View, chosen: Values) -> Fields:
    states = {
        "cut": "Cut: it reaches no Supply Source",
        "source": "Open: it reaches a Supply Source, perhaps through depots",
        "inside": "The unit is in a surrounded Supply Source",
    }
    fields = [
        pick_many("units", "Units", [unit for unit in own(view) if unit.is_ground]),
        choice("line", "Supply Line", states, default="cut", help=f"A line is at most {LINE} armor MP long."),
        pick_many("depots", "Depots they may expend", [u for u in own(view) if u.type == "depot"], optional=True),
    ]
    soviet = choice(
        "source", "Soviet Supply Source", SOVIET_SOURCES, optional=True, more=True, help="Else the nearest."
    )
    return [*fields, *[soviet] * any(each.name == USSR for each in view.mine(Nation))]


@action(
    "set-supply",
    "Set Supply Lines",
    group="Supply",
    rules=[RULE, "Ground Unit Supply"],
    form=_line_form,
    when=applies,
    now=during("end"),
    undo="free",
    umpire=True,
    verb="Save",
)
def set_supply(t: Table, units: Sequence[Id], line: str, depots: Sequence[Id], source: str | None = None) -> None:
    for unit in t.each(Unit, units):
        t.change(unit, line=line, depots=tuple(depots), source=source or "")
    spare = f", with {names(t.each(Unit, depots))} in reach" if depots else ""
    t.tell(
        hearers(t, t.each(Unit, units)),
        f"Supply Line {'cut' if line == 'cut' else 'open'}{spare}: {names(t.each(Unit, units))}.",
        RULE,
    )


@step("attrition", rules=["Ground Unit Supply"], on="leave:end")
def attrition(t: Table) -> None:
    """Points need only be available, so each unit is tested by itself."""
    for side in t.sides if applies(t) and t.option("track_ground") else ():
        units = [u for u in t.all(Unit, side) if u.is_ground and not (u.lost or u.away) and u.aboard in ("", "ground")]
        for unit in units:
            if not (is_exempt(t, unit) or room(unit) == 1 or _is_plainly_fed(t, unit)):
                t.then_as(side, go_without, unit=unit.id)


def _is_plainly_fed(world: World, unit: Unit) -> bool:
    """So that the chart is not asked for when no cell of it could matter."""
    dearest = world.game.charts["formations"].cell_field("SP, armor division").high
    return from_source(world, unit, dearest)


@step("go-without-supply", rules=["Ground Unit Supply"])
def go_without(t: Table, unit: Id) -> None:
    needy = t.get(Unit, unit)
    if is_supplied(t, needy):
        points = combat_cost(t, needy)
        if from_source(t, needy, points):
            return
        depots = depots_for(t, needy, points)
        spend = choice("expend", "Depot", {"yes": f"Expend {names(depots)}", "no": "Take the Hit"}, default="yes")
        if t.ask(needy.side, f"{needy.name} is out of supply", spend, rule="Ground Unit Supply")["expend"] == "yes":
            expend(t, depots)
            return
    t.tell(hearers(t, [needy]), f"{needy.name} is out of supply.", "Ground Unit Supply")
    wound(t, needy, 1)


def _beyond_reach(world: World, side: str) -> list[Unit]:
    """Those whose line is said to be open, but is too long even by road and through every depot."""
    road, pace = world.cell("terrain", "road", "armor MP"), world.cell("formations", CONTACT, "terrain multiple")
    if not (road and pace):
        return []
    cost, far = Fraction(road.value) * Fraction(pace.value), []
    units = [unit for unit in in_play(world, side) if unit.hex and not geography.is_strategic(unit.hex)]
    sources = {name: {hex} for name, hex in SOURCES.items()}
    sources |= {IRAN: set(CITIES), USSR: set(CITIES if playing(world, 1) else _SOVIET_HEXES)}
    for name, linked in sources.items():

        def is_near(hex: str, linked: set[str] = linked) -> bool:
            return any((world.distance(hex, each) or 0) * cost <= LINE for each in linked)

        depots = {unit.hex for unit in units if unit.type == "depot" and unit.nation == name}
        while relays := set(filter(is_near, depots - linked)):
            linked |= relays
        far += [u for u in units if u.is_ground and (u.nation, u.line) == (name, "source") and not is_near(u.hex)]
    return far


@step("check-supply-lines", rules=[RULE], on="enter:end")
def check_lines(t: Table) -> None:
    """A game that is not a printed scenario may have its sources anywhere."""
    for side in t.sides if playing(t, 1, 2, 3, 4) else ():
        if far := _beyond_reach(t, side):
            text = f"More than {LINE} armor MP from any source or linked depot: {names(far)}. Set their Supply Lines."
            t.tell(side, text, RULE, "notice")


@step("mend-supply-units", rules=["Hits"], on="enter:end")
def mend_supply_units(t: Table) -> None:
    for unit in t.all(Unit):
        if unit.is_supply and unit.hits and not unit.lost:
            t.change(unit, hits=0)
            t.tell(markers.knowers(t, unit), f"Remove the Hits from {unit.name}.", "Hits", "board")


def overrun(t: Table, hex: str, side: str) -> None:
    """What `side`'s ground units do to the enemy's supplies by entering a hex."""
    for depot in in_play(t, t.enemy(side)):
        if depot.is_supply and depot.hex == hex:
            t.announce(f"{depot.name} is overrun: remove it.", RULE, "board")
            markers.eliminate(t, depot)
    for nation in t.all(Nation):
        if SOURCES.get(nation.name) == hex and (nation.side != side or nation.source == "occupied"):
            nations.change_source(t, nation, "functioning" if nation.side == side else "occupied")
