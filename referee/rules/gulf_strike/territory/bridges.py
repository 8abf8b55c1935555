"""Building and destroying bridges [Bridges]."""

from referee.engine.forms.fields import Fields, Values, choice, current, hex_field
from referee.engine.forms.unit_fields import pick
from referee.engine.map import terrain
from referee.engine.map.painting import RIVERS
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import listed
from referee.rules import chores
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.geography import HiddenBridge, Site
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.selection import ground_in, own, stacks
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.territory.going import PLAIN, RIVER, ROAD, Ground


def set_bridge(t: Table, a: str, b: str, stands: bool) -> None:
    for here, there in ((a, b), (b, a)):
        far_ends = [hex for hex in geography.site(t, here).bridges if hex != there]
        if stands:
            far_ends.append(there)
        geography.mark(t, here, bridges=tuple(far_ends))


def _learn(t: Table, side: str, ends: tuple[str, ...]) -> None:
    if all(each.ends != ends for each in t.all(HiddenBridge, side)):
        t.add(HiddenBridge(side=side, ends=ends))
        news = f"A bridge now joins {listed(ends)}."
        chores.give(t, side, f"Place a Bridge marker between {listed(ends)}.", "Bridges", news=news)


def find_hidden(t: Table, side: str) -> None:
    """A side finds a hidden bridge from either end, or from beside one. Its builder is not told."""
    for bridge in t.all(HiddenBridge, t.enemy(side)):
        near = (hex for end in bridge.ends for hex in geography.around(t, end))
        if not stacks(t, side).keys().isdisjoint(near):
            _learn(t, side, bridge.ends)


def _unready(world: World, side: str, values: Values) -> str:
    crew = world.find(Unit, values.get("unit"))
    return "Only engineers in Reconstitution build a bridge." if crew and crew.formation != "reconstitution" else ""


def _unheld(world: World, side: str, values: Values) -> str:
    ends = values["bridge"].split("/") if values else ()
    is_held = all(any(unit.is_assault for unit in ground_in(world, hex, side)) for hex in ends)
    return "" if is_held else "That takes an assault unit at each end."


RECONSTITUTING = Prerequisite(_unready, "Bridges")
BOTH_ENDS_HELD = Prerequisite(_unheld, "Bridges")


def _bridge_form(view: View, chosen: Values) -> Fields:
    engineers = [unit for unit in own(view) if unit.role == "engineer" and unit.hex]
    has_rivers = terrain.knows(view, "rivers")
    which = pick("unit", "Engineers", engineers, refresh=has_rivers)
    crew = view.find(Unit, current(which, chosen)) if has_rivers else None
    banks = (
        sorted(hex for hex, crossed in Ground(view, view.viewer).exits(crew.hex) if crossed == RIVER) if crew else []
    )
    help = f"Not yet bridged: {listed(banks)}." if banks else ""
    return [which, hex_field(label="Hex across the river", default=banks[0] if len(banks) == 1 else None, help=help)]


@action(
    "build-bridge",
    "Build a bridge",
    group="End Stage",
    rules=["Bridges"],
    form=_bridge_form,
    when=ground_war,
    undo="free",
    verb="Build",
)
def build_bridge(t: Table, unit: Id, hex: str) -> None:
    crew = t.get(Unit, unit)
    t.require(t.distance(crew.hex, hex) == 1, "Engineers bridge a hexside of their own hex.", "Bridges", public=True)
    t.require(geography.is_land(t, hex), f"{hex} is not land.", "Bridges", public=True)
    ground = Ground(t, crew.side)
    if ground.has_rivers:
        is_river = not terrain.between(t, crew.hex, hex).isdisjoint(RIVERS)
        t.require(is_river, f"No river runs between {crew.hex} and {hex}.", "Bridges", public=True)
        is_open = ground.hexside(crew.hex, hex) not in (PLAIN, ROAD)
        t.require(is_open or not is_river, "The river is bridged there already.", "Bridges", public=True)
    if not crew.is_public(t):
        _learn(t, crew.side, tuple(sorted((crew.hex, hex))))
        find_hidden(t, t.enemy(crew.side))
        return
    set_bridge(t, crew.hex, hex, True)
    news = f"A bridge now joins {crew.hex} and {hex}."
    chores.give(t, t.everyone, f"Place a Bridge marker between {crew.hex} and {hex}.", "Bridges", news=news)


def _demolish_form(view: View, chosen: Values) -> Fields:
    spans = (f"{site.name}/{hex}" for site in view.all(Site) for hex in site.bridges if site.name < hex)
    hidden = ("/".join(each.ends) for each in view.all(HiddenBridge))
    return [choice("bridge", "Bridge", {span: span for span in (*spans, *hidden)})]


@action(
    "destroy-bridge",
    "Destroy a bridge",
    group="End Stage",
    rules=["Bridges"],
    form=_demolish_form,
    when=ground_war,
    undo="free",
    verb="Destroy",
)
def destroy_bridge(t: Table, bridge: str) -> None:
    a, b = bridge.split("/")
    records = [each for each in t.all(HiddenBridge) if each.ends == (a, b)]
    for each in records:
        t.remove(each)
    told = t.everyone if b in geography.site(t, a).bridges else tuple(each.side for each in records)
    set_bridge(t, a, b, False)
    news = f"The bridge between {a} and {b} is gone."
    chores.give(t, told, f"Remove the Bridge marker between {a} and {b}.", "Bridges", news=news)
