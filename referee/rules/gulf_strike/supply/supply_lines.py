"""Supply Lines as the players set them, and the End Stage's Hit for lack of one [Supply Networks]."""

from collections.abc import Sequence
from fractions import Fraction

from referee.engine.forms.fields import Fields, Values, choice
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.hits import hits_left, pass_on_from_base, take_hits
from referee.rules.gulf_strike.counters.nations import SOVIET_SOURCES, Nation
from referee.rules.gulf_strike.counters.pieces import CONTACT, IRAN, USSR
from referee.rules.gulf_strike.counters.printed import CITIES, SOURCES, playing
from referee.rules.gulf_strike.counters.selection import alive, based_at, cargo_of, hearers, in_play, names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.supply.source_hexes import SOVIET_HEXES
from referee.rules.gulf_strike.supply.supply_points import (
    LINE,
    RULE,
    Change,
    applies,
    are_traced,
    as_carried,
    combat_cost,
    depots_for,
    draw_on_depots,
    from_source,
    is_assured,
    is_supplied,
    is_yet_to_come,
)


def _line_form(view: View, chosen: Values) -> Fields:
    states = {
        "cut": "Cut: it reaches no Supply Source",
        "source": "Open: it reaches a Supply Source, perhaps through depots",
        "depots": "Open, but it expends depots before it draws on the source",
        "inside": "The unit is in a surrounded Supply Source",
    }
    if are_traced(view):
        states["traced"] = "As the app traces it"
    fields = [
        pick_many("units", "Units", [unit for unit in own(view) if unit.is_ground]),
        choice("line", "Supply Line", states, default="cut", help=f"A line is at most {LINE} armor MP long."),
        pick_many("depots", "Depots they may expend", [u for u in own(view) if u.type == "depot"], optional=True),
    ]
    if any(each.name == USSR for each in view.mine(Nation)):
        fields.append(
            choice("source", "Soviet Supply Source", SOVIET_SOURCES, optional=True, more=True, help="Else the nearest.")
        )
    return fields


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
    if line == "traced":
        for unit in t.each(Unit, units):
            t.change(unit, line="source", depots=(), source=source or "", line_set_in=0, is_traced=False)
        t.tell(hearers(t, t.each(Unit, units)), f"The app traces again for {names(t.each(Unit, units))}.", RULE)
        return
    now = clock.half_turn(t) if are_traced(t) else 0
    for unit in t.each(Unit, units):
        t.change(unit, line=line, depots=tuple(depots), source=source or "", line_set_in=now, is_traced=False)
    spare = f", with {names(t.each(Unit, depots))} in reach" if depots else ""
    t.tell(
        hearers(t, t.each(Unit, units)),
        f"Supply Line {'cut' if line == 'cut' else 'open'}{spare}: {names(t.each(Unit, units))}.",
        RULE,
    )


def _needs_supply(world: World, unit: Unit) -> bool:
    """Troops aboard a ship need none, even on a truck."""
    if is_yet_to_come(world, unit):
        return False
    truck = world.find(Unit, unit.base) if unit.aboard == "ground" else None
    return unit.is_ground and not (unit.lost or unit.away or (truck or unit).aboard)


@step("attrition", rules=["Ground Unit Supply"])
def hit_unsupplied_units(t: Table) -> None:
    """Points need only be available, so each unit is tested by itself."""
    for side in t.sides if applies(t) and t.option("track_ground") else ():
        units = [unit for unit in t.all(Unit, side) if _needs_supply(t, unit)]
        if doubtful := [unit.id for unit in units if not is_assured(t, as_carried(t, unit))]:
            t.then_as(side, go_without, unit=doubtful[0], others=doubtful[1:])


def _go_on(t: Table, others: Sequence[Id], change: Change) -> None:
    if others:
        t.then(go_without, unit=others[0], others=others[1:], change=change)


@step("go-without-supply", rules=["Ground Unit Supply"])
def go_without(t: Table, unit: Id, others: Sequence[Id] = (), change: Change | None = None) -> None:
    """The `others` follow, and may have the `change` from a depot that this one expends."""
    needy = as_carried(t, t.get(Unit, unit))
    change = dict(change or {})
    is_at_risk = not needy.lost and hits_left(needy) > 1
    if is_at_risk and not is_supplied(t, needy, change):
        _starve(t, needy)
    elif is_at_risk and not from_source(t, needy, points := combat_cost(t, needy)):
        depots = [depot.id for depot in depots_for(t, needy, points, change)]
        t.then(offer_depots, unit=unit, depots=depots, others=others, change=change)
        return
    _go_on(t, others, change)


@step("offer-depots", rules=["Ground Unit Supply"])
def offer_depots(
    t: Table, unit: Id, depots: Sequence[Id], others: Sequence[Id] = (), change: Change | None = None
) -> None:
    needy = t.get(Unit, unit)
    change = dict(change or {})
    spare = alive(t, depots)
    spend = choice("expend", "Depot", {"yes": f"Expend {names(spare)}", "no": "Take the Hit"}, default="yes")
    title = f"{needy.name} is out of supply"
    if not spare or t.ask(needy.side, title, spend, rule="Ground Unit Supply")["expend"] == "yes":
        draw_on_depots(t, t.each(Unit, depots), combat_cost(t, needy), change)
    else:
        _starve(t, needy)
    _go_on(t, others, change)


def _starve(t: Table, unit: Unit) -> None:
    """A load [Transport] or an air unit [Airbases] shares the Hit, if it would survive. A depot's lapses at once."""
    t.tell(hearers(t, [unit]), f"{unit.name} is out of supply.", "Ground Unit Supply")
    take_hits(t, unit, 1, passed_on=False)
    if unit.is_base:
        pass_on_from_base(t, unit, 1, [each for each in based_at(t, unit) if hits_left(each) > 1])
    for load in cargo_of(t, unit):
        if load.is_ground and hits_left(load) > 1:
            take_hits(t, load, 1)


def _beyond_reach(world: World, side: str) -> list[Unit]:
    """Those whose line is said to be open, but is too long even by road and through every depot."""
    road = world.cell("terrain", "road", "armor MP")
    pace = world.cell("formations", CONTACT, "terrain multiple")
    if not (road and pace):
        return []
    cost = Fraction(road.value) * Fraction(pace.value)
    far = []
    units = [unit for unit in in_play(world, side) if unit.hex and not geography.is_strategic(unit.hex)]
    sources = {name: {hex} for name, hex in SOURCES.items()}
    sources |= {IRAN: set(CITIES), USSR: set(CITIES if playing(world, 1) else SOVIET_HEXES)}
    for name, linked in sources.items():

        def is_near(hex: str, linked: set[str] = linked) -> bool:
            return any((world.distance(hex, each) or 0) * cost <= LINE for each in linked)

        depots = {unit.hex for unit in units if unit.type == "depot" and unit.nation == name}
        while relays := set(filter(is_near, depots - linked)):
            linked |= relays
        drawing = (u for u in units if u.is_ground and u.nation == name and u.line in ("source", "depots"))
        far += [unit for unit in drawing if not is_near(unit.hex)]
    return far


@step("check-supply-lines", rules=[RULE])
def check_lines(t: Table) -> None:
    """A game that is not a printed scenario may have its sources anywhere."""
    for side in t.sides if playing(t, 1, 2, 3, 4) and not are_traced(t) else ():
        if far := _beyond_reach(t, side):
            text = f"More than {LINE} armor MP from any source or linked depot: {names(far)}. Set their Supply Lines."
            t.tell(side, text, RULE, "notice")
